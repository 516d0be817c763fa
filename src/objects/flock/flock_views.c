#include "objects/flock/flock_views.h"

#include "objects/flock/flock.h"
#include "render/lines.h"

static void draw_grid(const Frame *frame, const Flock *flock) {
  const Boids *boids = &flock->boids;
  double cell = boids->grid.cell;
  Vec3 drawn = {NAN, NAN, NAN};
  for (int i = 0; i < boids->count; i++) {
    Vec3 at = vec3_scale(boid_vector(&boids->before, BOID_X, (size_t)i), 1 / cell);
    Vec3 low = vec3_step(flock->anchor, (Vec3){floor(at.x), floor(at.y), floor(at.z)}, cell);
    if (vec3_distance(low, drawn) == 0) continue;
    drawn = low;
    lines_add_box(frame, low, vec3_add(low, (Vec3){cell, cell, cell}), (Color){0.6, 0.9, 0.9});
  }
}

static Vec3 place_of(const Frame *frame, const Flock *flock, size_t index) {
  return vec3_add(flock->anchor,
                  vec3_mix(boid_vector(&flock->boids.before, BOID_X, index),
                           boid_vector(&flock->boids.now, BOID_X, index), frame->blend));
}

static void draw_member(const Frame *frame, const Object *object, size_t index) {
  const Flock *flock = object->state;
  const Boids *boids = &flock->boids;
  Vec3 own = boid_vector(&boids->before, BOID_X, index), at = place_of(frame, flock, index),
       urges[BOID_RULES];
  double reach = fminf(boids->before.field[BOID_REACH][index], boids->grid.cell);
  for (size_t other = 0; other < (size_t)boids->count; other++)
    if (vec3_distance(own, boid_vector(&boids->before, BOID_X, other)) < reach)
      lines_add(frame, at, place_of(frame, flock, other), LINE_WHITE);

  const Color colors[BOID_RULES] = {LINE_RED, LINE_GREEN, LINE_YELLOW};
  BoidRules rules = flock_rules(object);
  boids_explain(boids, &rules, (int)index, urges);
  for (int rule = 0; rule < BOID_RULES; rule++)
    lines_add_arrow(frame, at, urges[rule], colors[rule]);
}

void flock_views_draw(const Frame *frame, const Object *object) {
  const FlockParams *params = object->params;
  const Flock *flock = object->state;
  if (!flock->boids.is_sorted) return;
  if (params->show_grid) draw_grid(frame, flock);
  if (params->show_member > 0 && params->show_member <= flock->boids.count)
    draw_member(frame, object, flock->boids.index_of[params->show_member - 1]);
}
