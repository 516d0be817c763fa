#include "handles/picking.h"

static bool is_backdrop(const Object *object) {
  return !object || object->type->ground.at || object->type->water.height;
}

static Seen look(Renderer *renderer, World *world, Shot shot, const Sight *sight, Vec2 pixel) {
  enum { REACH = 4, SIDE = 2 * REACH + 1, MIDDLE = SIDE * SIDE / 2 };
  Seen seen[SIDE * SIDE] = {0};
  /* The frame's own drawing reports the same faults. */
  Report report = {0};
  if (renderer_draw(renderer, world, shot, &report))
    renderer_probe(renderer,
                   (TexelBox){.x = clamp_int((int)pixel.x, 0, sight->view.width - 1) - REACH,
                              .y = clamp_int((int)pixel.y, 0, sight->view.height - 1) - REACH,
                              .width = SIDE,
                              .height = SIDE},
                   seen, &report);
  report_clear(&report);
  int best = MIDDLE, least = SIDE * SIDE;
  for (int i = 0; i < SIDE * SIDE; i++) {
    int x = i % SIDE - REACH, y = i / SIDE - REACH;
    if (!is_backdrop(seen[i].object) && x * x + y * y < least) best = i, least = x * x + y * y;
  }
  return seen[best];
}

Pick picking_find(Renderer *renderer, World *world, Shot shot, const Sight *sight, Vec2 pixel,
                  const Object *passed) {
  const double deepest_seen = 8; /* m along the view */
  shot.ids = IDS_ALL, shot.outlined = NULL, shot.left_out = passed;
  Seen seen = look(renderer, world, shot, sight, pixel);
  if (!passed && seen.object && seen.object->type->water.height) {
    shot.left_out = seen.object;
    Seen behind = look(renderer, world, shot, sight, pixel);
    if (!is_backdrop(behind.object) && behind.ahead < seen.ahead + deepest_seen) seen = behind;
  }
  Pick pick = {.has_point = seen.object && isfinite(seen.ahead)};
  Ray ray = sight_ray(sight, pixel);
  if (pick.has_point)
    pick.point = vec3_step(ray.origin, ray.direction,
                           seen.ahead / vec3_dot(ray.direction, sight->view.axes.x));
  const Object *cover = pick.has_point && seen.object->type->ground.at
                            ? renderer_cover_at(renderer, seen.object, pick.point,
                                                vec3_distance(pick.point, ray.origin))
                            : NULL;
  if (cover && cover != passed) seen.object = cover;
  ARRAY_EACH (each, &world->objects) {
    if (seen.object ? *each == seen.object : (*each)->type->is_sky) pick.object = *each;
  }
  return pick;
}
