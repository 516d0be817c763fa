#include "handles/steering.h"

#include "base/box.h"

static const double DEGREES_PER_DRAG = 140;

Vec3 steering_pivot(World *world, const Sight *sight, Vec2 pixel) {
  const double least_range = 20 /* m */, range_in_heights = 6;
  Ray ray = sight_ray(sight, pixel);
  Floor floor = floor_under(world, ray.origin);
  double height = fabs(ray.origin.y - floor_height(&floor, ray.origin.x, ray.origin.z)),
         range = least_range + range_in_heights * height;
  Vec3 pivot = vec3_step(ray.origin, ray.direction, range);
  floor_meet(&floor, ray, 0, range, &pivot);
  return pivot;
}

void steering_look(Pose *pose, Vec2 way) {
  pose->heading += way.x * DEGREES_PER_DRAG;
  pose->pitch = clamp(pose->pitch - way.y * DEGREES_PER_DRAG, -90, 90);
}

void steering_orbit(Pose *pose, Vec3 pivot, Vec2 way) {
  Axes old = pose_axes(*pose);
  Vec3 off = vec3_sub(pose->position, pivot),
       local = {vec3_dot(off, old.x), vec3_dot(off, old.y), vec3_dot(off, old.z)};
  steering_look(pose, way);
  pose->position = vec3_add(pivot, axes_apply(pose_axes(*pose), local));
}

void steering_pan(Pose *pose, const Sight *sight, Vec3 pivot, Vec2 way) {
  double metres = sight_metres(sight, pivot) / sight->scale * sight->view.height;
  pose->position =
      vec3_step(pose->position, axes_apply(pose_axes(*pose), (Vec3){0, way.y, -way.x}), metres);
}

/* Its steps never get so short that it cannot pass through a water's surface. */
void steering_dolly(Pose *pose, Vec3 pivot, double notches) {
  const double share_of_a_notch = 0.15, least_distance = 4;
  Vec3 way = vec3_sub(pivot, pose->position);
  pose->position = vec3_step(pose->position, vec3_unit(way, pose_axes(*pose).x),
                             fmax(vec3_length(way), least_distance) *
                                 (1 - exp(-share_of_a_notch * clamp(notches, -20, 20))));
}

void steering_keep_over_ground(Pose *pose, World *world) {
  const double clearance = 0.3;
  Vec3 *eye = &pose->position;
  ARRAY_EACH (each, &world->objects) {
    if (!(*each)->type->ground.at) continue;
    object_ready(world, *each);
    eye->y = fmax(eye->y, ground_height(*each, eye->x, eye->z, 0) + clearance);
  }
}

/* A mesh's size is in no row, so rays from all round measure it. */
static Box box_of_mesh(Object *object, Vec3 origin, double reach) {
  const double far = 1000 * reach;
  Box box = BOX_EMPTY;
  for (int i = 0; i < 27; i++) {
    const int steps[3] = {i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
    Vec3 out = vec3_unit((Vec3){steps[0], steps[1], steps[2]}, VEC3_UP);
    Ray ray = {vec3_step(origin, out, far), vec3_scale(out, -1)};
    double distance = object->type->body.hit(object, ray, &(double){0});
    if (isfinite(distance)) box = box_with(box, vec3_step(ray.origin, ray.direction, distance));
  }
  return box;
}

static Box box_of(const Thing *thing) {
  /* What stands on the ground rises from its place. */
  bool stands = thing->rows[HANDLE_SCALE] && !thing_is_free(thing);
  double reach = thing_reach(thing) / (stands ? 2 : 1);
  Vec3 middle = vec3_step(thing->pose.position, VEC3_UP, stands ? reach : 0);
  return box_grown((Box){middle, middle}, reach / sqrt(3));
}

static Box bounds(Object *object, const Thing *thing) {
  const ParamTable *table = &object->type->params;
  if (thing->name.param[0]) return box_of(thing);
  Box box = object->type->body.hit
                ? box_of_mesh(object, object->now.position, fmax(thing_reach(thing), 1))
                : BOX_EMPTY;
  if (box.low.x <= box.high.x) return box_with(box, thing->pose.position);
  if (thing_has_place(thing)) box = box_of(thing);
  for (const Param *row = table->rows; row < table->rows + table->count; row++)
    for (int i = 0, count = thing_count_parts(object, row); i < count; i++) {
      Thing part = thing_read(object, row, i, (Vec3){0});
      box = box_union(box, box_of(&part));
    }
  return box;
}

void steering_frame(Pose *pose, const Sight *sight, double width, Object *object,
                    const Thing *thing) {
  const double margin = 1.3, pointlike = 2 /* m */, boundless = 6 /* m */, shallowest = -20;
  const View *view = &sight->view;
  if (thing_is_in_sky(thing)) {
    Vec3 toward = vec3_toward(thing->pose.heading, thing->pose.pitch);
    pose->heading = vec3_heading(toward), pose->pitch = vec3_pitch(toward);
    return;
  }
  Box box = bounds(object, thing);
  if (box.low.x > box.high.x) {
    Vec3 at = object->type->body.position ? object->now.position : thing->pose.position;
    box = box_grown((Box){at, at}, boundless);
  }
  double radius = box_radius(box) > 0 ? box_radius(box) : pointlike,
         half_angle = atan(fmin(width, view->height) / 2 * view->pixel),
         distance = margin * radius / sin(half_angle);
  pose->pitch = fmin(pose->pitch, shallowest);
  Vec3 local = {1, 0, (view->width - width) / 2 * view->pixel};
  pose->position = vec3_step(box_middle(box), axes_apply(pose_axes(*pose), local), -distance);
}
