#include "objects/flock/surge.h"

#define LANES 4
#define LANES_TARGET
#include "sim/lanes.h"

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
  enum { LAYER = SURGE_ACROSS * SURGE_ACROSS, POINTS = SURGE_UP * LAYER };
  _Static_assert(POINTS % WIDEST_KERNEL == 0, "as a FlowBatch must be");
  float at[3][POINTS], flows[3][POINTS];
  for (int i = 0; i < POINTS; i++) {
    int x = i % SURGE_ACROSS, y = i / LAYER, z = i / SURGE_ACROSS % SURGE_ACROSS;
    at[0][i] = (float)(x * apart.x), at[1][i] = (float)(y * apart.y),
    at[2][i] = (float)(z * apart.z);
  }
  water->type->water.flows(
      water, time,
      &(FlowBatch){low, {at[0], at[1], at[2]}, {flows[0], flows[1], flows[2]}, POINTS});
  surge->moves = false;
  for (int i = 0; i < POINTS; i++) {
    Vec3 flow = vec3_sub((Vec3){flows[0][i], flows[1][i], flows[2][i]}, current);
    surge->moves |= vec3_length(flow) > slightest;
    put_vec4(surge->moved[i / LAYER][i / SURGE_ACROSS % SURGE_ACROSS][i % SURGE_ACROSS],
             vec3_scale(flow, TICK_SECONDS), -vec3_length(flow) * TICK_SECONDS);
  }
}

void surge_follow(Surge *surge, const Object *water, Ball extent, Vec3 anchor, const World *world) {
  const int ticks_apart = 6;
  if (!water) surge->moves = false, surge->ticks_left = 0;
  if (!water || (--surge->ticks_left > 0 && vec3_distance(anchor, surge->anchor) == 0)) return;
  surge->ticks_left = ticks_apart, surge->anchor = anchor;
  sample(surge, water, extent, anchor, world->time);
}

static Lanes blend(Lanes from, Lanes to, float share) { return from + (to - from) * share; }

/* Where some members are along one axis, in the points' spacing. */
static Lanes place_along(const Surge *surge, int axis, Lanes position) {
  return lanes_clamp((position - surge->low[axis]) * surge->per_metre[axis], 0,
                     (float)(axis == 1 ? SURGE_UP : SURGE_ACROSS) - 1.001F);
}

/* Each of the three loops has no branch, and the processor overlaps its rounds. */
void surge_carry(const Surge *surge, Boids *boids, int begin, int end) {
  enum { TO_X = 4, TO_Z = TO_X * SURGE_ACROSS, TO_Y = TO_Z * SURGE_ACROSS }; /* Floats. */
  static const int strides[3] = {TO_X, TO_Y, TO_Z};
  if (!surge->moves) return;
  float *const *field = boids->now.field, share[3][BOID_BLOCK];
  int32_t first[BOID_BLOCK];
  Lanes moved[BOID_BLOCK];
  const int count = (end - begin + LANES - 1) / LANES * LANES;
  for (int i = 0; i < count; i += LANES) {
    Lanes offset = {0};
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
      Lanes at = place_along(surge, axis, lanes_load(field[BOID_X + axis] + begin + i)),
            fraction = lanes_fraction(at);
      lanes_store(share[axis] + i, fraction);
      offset += (at - fraction) * (float)strides[axis];
    }
    lanes_store(first + i, (Lanes) __builtin_convertvector(offset, Mask));
  }
  for (int i = 0; i < count; i++) {
    const float *corner = (const float *)surge->moved + first[i];
    Lanes rows[4];
#pragma GCC unroll 4
    for (int row = 0; row < 4; row++) {
      int at = row / 2 * TO_Y + row % 2 * TO_Z;
      rows[row] = blend(lanes_load(corner + at), lanes_load(corner + at + TO_X), share[0][i]);
    }
    moved[i] = blend(blend(rows[0], rows[1], share[2][i]), blend(rows[2], rows[3], share[2][i]),
                     share[1][i]);
  }
  for (int i = 0; i < count; i += LANES) {
    lanes_transpose(moved + i);
#pragma GCC unroll 4
    for (int part = 0; part < 4; part++) {
      float *to = field[part < 3 ? BOID_X + part : BOID_LEEWAY] + begin + i;
      lanes_store(to, lanes_load(to) + moved[i + part]);
    }
  }
}
