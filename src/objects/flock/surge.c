#include "objects/flock/surge.h"

static const int POINTS[3] = {SURGE_ACROSS, SURGE_UP, SURGE_ACROSS};

static void sample(Surge *surge, const Object *water, Ball extent, Vec3 anchor, double time) {
  const double slightest = 1e-3; /* m/s */
  double radius = extent.radius + 0.5, level = water->type->water.level(water),
         top = fmin(extent.center.y + radius, level);
  Vec3 low = {extent.center.x - radius, fmin(extent.center.y, top) - radius,
              extent.center.z - radius},
       apart = {2 * radius / (SURGE_ACROSS - 1), (top - low.y) / (SURGE_UP - 1),
                2 * radius / (SURGE_ACROSS - 1)},
       current =
           water->type->flow.velocity(water, (Vec3){low.x, level - WORLD_EXTENT, low.z}, time);
  put_vec3(surge->low, vec3_sub(low, anchor));
  put_vec3(surge->per_metre, (Vec3){1 / apart.x, 1 / apart.y, 1 / apart.z});
  surge->moves = false;
  for (int y = 0; y < SURGE_UP; y++)
    for (int z = 0; z < SURGE_ACROSS; z++)
      for (int x = 0; x < SURGE_ACROSS; x++) {
        Vec3 at = vec3_add(low, (Vec3){x * apart.x, y * apart.y, z * apart.z}),
             flow = vec3_sub(water->type->flow.velocity(water, at, time), current);
        surge->moves |= vec3_length(flow) > slightest;
        put_vec3(surge->moved[y][z][x], vec3_scale(flow, TICK_SECONDS));
        surge->moved[y][z][x][3] = (float)(vec3_length(flow) * TICK_SECONDS);
      }
}

void surge_follow(Surge *surge, const Object *water, Ball extent, Vec3 anchor, const World *world) {
  const int ticks_apart = 6;
  if (!water) surge->moves = false, surge->ticks_left = 0;
  if (!water || (--surge->ticks_left > 0 && vec3_distance(anchor, surge->anchor) == 0)) return;
  surge->ticks_left = ticks_apart, surge->anchor = anchor;
  sample(surge, water, extent, anchor, world->time);
}

typedef float Four __attribute__((vector_size(16), aligned(4), may_alias));

static Four blend(Four from, Four to, float share) { return from + (to - from) * share; }

void surge_carry(const Surge *surge, Boids *boids, int begin, int end) {
  float *const *field = boids->now.field;
  for (int i = begin; surge->moves && i < end; i++) {
    int cell[3];
    float share[3];
    for (int axis = 0; axis < 3; axis++) {
      float at = (field[BOID_X + axis][i] - surge->low[axis]) * surge->per_metre[axis],
            last = (float)POINTS[axis] - 1.001F;
      at = at > 0 ? (at < last ? at : last) : 0;
      cell[axis] = (int)at, share[axis] = at - (float)cell[axis];
    }
    Four rows[4];
    for (int row = 0; row < 4; row++) {
      const Four *pair = (const Four *)&surge->moved[cell[1] + row / 2][cell[2] + row % 2][cell[0]];
      rows[row] = blend(pair[0], pair[1], share[0]);
    }
    Four moved =
        blend(blend(rows[0], rows[1], share[2]), blend(rows[2], rows[3], share[2]), share[1]);
    for (int axis = 0; axis < 3; axis++) field[BOID_X + axis][i] += moved[axis];
    field[BOID_LEEWAY][i] -= moved[3];
  }
}
