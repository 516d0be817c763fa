/* All of a generated sea but its chop: the cascades, and over a sea bed the surf.
 *
 * It is a height over each place, so no weather can fold it. Crests are sharpened by reading each
 * cascade where its shift says that the water has come from, the longest first; that is right to
 * the second order for a cycloid. No repeat shows, because each cascade is read at a different
 * offset in each of many winding stripes, which blend so as to keep its variance (after Heitz and
 * Neyret 2018).
 *
 * shaders/water/ocean.glsl has the same functions. Heights are from the water's level. */
#pragma once

#include "sim/cascade.h"
#include "sim/surf.h"

/* The first cascade has the chop's wavelengths. It only stands in for them in the picture, where
 * their tile would show. */
enum { FIRST_FELT_CASCADE = 1, LAST_FOAMING_CASCADE = 2 };

typedef struct Ocean {
  Spectrum spectrum, stepped; /* As it is now, and as it was at the latest step. */
  Cascade cascades[CASCADES];
  Surf surf;
  uint64_t bed_shape;         /* 0 without a bed. */
  double reach;               /* No crest is higher than this, and no trough deeper. */
  double deviation;           /* Of the height, in deep water. */
  double breaks_at;           /* The squeeze at which a crest breaks, over `squeeze`. */
  double squeeze;             /* The greatest deviation of any cascade's. */
  double sharpness[CASCADES]; /* What each one's shift is multiplied by to sharpen its crests. */
} Ocean;

/* `period` is the scene's, or 0. */
Ocean *ocean_create(uint64_t seed, double period);
void ocean_destroy(Ocean *ocean);
/* A large change, or any with `at_once`, shows at once. A small one comes in over a few ticks.
 * `bed_shape` changes whenever the depths do, unless by a tide. */
void ocean_set(Ocean *ocean, const Spectrum *spectrum, uint64_t bed_shape, double level,
               double time, bool at_once);
void ocean_step(Ocean *ocean, double time);

/* These may be called from several threads at once, for one time. `chop` is the chop's height,
 * which dies away on a shore. */
double ocean_height(const Ocean *ocean, const Seabed *bed, Vec2 place, double time, double chop);
Vec3 ocean_flow(const Ocean *ocean, const Seabed *bed, Vec3 point, double time);
/* How far the cascades have moved the water at a point from where it rests. */
Vec3 ocean_orbit(const Ocean *ocean, Vec3 point, double time);

/* Foam is left where a cascade holds a squeeze of over `from`, and `gain` of it for each unit more.
 */
typedef struct Trail {
  float from, gain;
} Trail;

static inline Trail ocean_trail(const Ocean *ocean) {
  const float faintest = 0.8F, per_deviation = 0.4F;
  return (Trail){(float)ocean->breaks_at - faintest,
                 ocean->spectrum.whitecaps > 0 ? per_deviation : 0};
}

/* A cascade hands its waves to the surf where this times the depth is about 1: where they feel the
 * bed, or would touch it. */
static inline double ocean_depth_scale(const Cascade *cascade) {
  return lesser(cascade->mean_k, 0.2 / sqrt(cascade->variance + 1e-12));
}

/* The chop dies away in water that is shallower than this. */
static inline double ocean_chop_depth(const Ocean *ocean) {
  return 8 * sqrt(ocean->cascades[0].variance) + 1e-3;
}

/* A stripe's number at a place in tiles is the ramp, plus each wind's reach times a wave of its
 * turns. */
typedef struct Stripes {
  Vec2 ramp, winds[2];
  double reaches[2];
  Vec2 step; /* How much further into the tile each stripe is read than the one before. */
} Stripes;

extern const Stripes STRIPES;
