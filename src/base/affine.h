/* Moves, turns, scales and shears, in double precision. */
#pragma once

#include "base/vector.h"

/* Where the three axes and the origin go. */
typedef struct Affine {
  Vec3 x, y, z, origin;
} Affine;

#define AFFINE_IDENTITY ((Affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline Vec3 affine_vector(Affine a, Vec3 v) {
  return vec3_step(vec3_step(vec3_scale(a.x, v.x), a.y, v.y), a.z, v.z);
}

static inline Vec3 affine_point(Affine a, Vec3 p) {
  return vec3_add(affine_vector(a, p), a.origin);
}

/* `inner` first, and then `outer`. */
static inline Affine affine_product(Affine outer, Affine inner) {
  Affine both = {affine_vector(outer, inner.x), affine_vector(outer, inner.y),
                 affine_vector(outer, inner.z), affine_point(outer, inner.origin)};
  return both;
}

/* a + b × weight, as a skin blends its joints. */
static inline Affine affine_step(Affine a, Affine b, double weight) {
  Affine sum = {vec3_step(a.x, b.x, weight), vec3_step(a.y, b.y, weight),
                vec3_step(a.z, b.z, weight), vec3_step(a.origin, b.origin, weight)};
  return sum;
}

/* Below 0 for one that mirrors. */
static inline double affine_volume(Affine a) { return vec3_dot(a.x, vec3_cross(a.y, a.z)); }

/* Its volume must not be 0. */
static inline Affine affine_inverse(Affine a) {
  double scale = 1 / affine_volume(a);
  Vec3 x = vec3_scale(vec3_cross(a.y, a.z), scale), y = vec3_scale(vec3_cross(a.z, a.x), scale),
       z = vec3_scale(vec3_cross(a.x, a.y), scale);
  Affine inverse = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {0, 0, 0}};
  inverse.origin = vec3_scale(affine_vector(inverse, a.origin), -1);
  return inverse;
}

/* Where a surface's normal goes, at any length. */
static inline Vec3 affine_normal(Affine a, Vec3 n) {
  Affine cofactors = {vec3_cross(a.y, a.z), vec3_cross(a.z, a.x), vec3_cross(a.x, a.y), a.origin};
  return vec3_scale(affine_vector(cofactors, n), affine_volume(a) < 0 ? -1 : 1);
}

/* Makes it a unit quaternion. One of no length does not turn. */
static inline void normalize_rotation(double rotation[4]) {
  double squared = 0;
  for (int i = 0; i < 4; i++) squared += rotation[i] * rotation[i];
  double length = sqrt(squared);
  for (int i = 0; i < 4; i++)
    rotation[i] = length > 1e-12 && length < INFINITY ? rotation[i] / length : i == 3;
}

/* Scales, turns by the unit quaternion x, y, z, w, and then moves. */
static inline Affine affine_compose(Vec3 translation, const double rotation[4], Vec3 scale) {
  double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
  Vec3 across = {1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
       up = {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
       along = {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)};
  Affine whole = {vec3_scale(across, scale.x), vec3_scale(up, scale.y), vec3_scale(along, scale.z),
                  translation};
  return whole;
}
