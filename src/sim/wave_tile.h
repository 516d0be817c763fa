/* Cycloid waves that repeat over a square, each moved to the nearest that fits it. */
#pragma once

#include "sim/waves.h"

typedef struct WaveTile {
  double side;
  WaveTerm terms[MOST_WAVES];
  int count;
} WaveTile;

/* The smallest side that the waves fit with next to no change, or else the one that they fit best.
 * `usual` goes before all others if they fit it. */
double wave_tile_side(const WaveTerm *terms, int count, double usual);
/* Waves that are far longer than the side are left out. Returns the greatest change to the wave
 * vector of one that is kept, as a share of its length. */
double wave_tile_fit(WaveTile *tile, const WaveTerm *terms, int count, double side);

/* A particle of the surface, less its place at rest, and how that place changes along x and z. */
typedef struct TilePoint {
  Vec3 moved, along_x, along_z;
} TilePoint;

TilePoint wave_tile_at(const WaveTile *tile, Vec2 rest, double time);
/* Adds a wave to a point, given the cosine and the sine of its phase there. */
static inline void tile_point_add(TilePoint *point, const WaveTerm *term, double cosine,
                                  double sine) {
  Vec3 back = {-term->sideways * term->dx, 0, -term->sideways * term->dz},
       turn = {back.x * cosine, -term->amplitude * sine, back.z * cosine};
  point->moved =
      vec3_add(point->moved, (Vec3){back.x * sine, term->amplitude * cosine, back.z * sine});
  point->along_x = vec3_step(point->along_x, turn, term->k * term->dx);
  point->along_z = vec3_step(point->along_z, turn, term->k * term->dz);
}

#define TILE_POINT_AT_REST ((TilePoint){{0, 0, 0}, {1, 0, 0}, {0, 0, 1}})

static inline Vec3 tile_point_normal(TilePoint point) {
  return vec3_unit(vec3_cross(point.along_z, point.along_x), VEC3_UP);
}
