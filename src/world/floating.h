/* Riding a water's surface: the parameters and the motion that floating types share. */
#pragma once

#include "world/world.h"

typedef struct Floating {
  Ref water;
  double draft, wake;
} Floating;

/* For a struct with a field `floating`. */
#define FLOATING_ROWS(Struct)                                                                      \
  PARAM_AT(Struct, floating.water, "water", .initial = "null", .roles = ROLE_WATER,                \
           .doc = "A water to float on. It then rises, falls and tilts with the surface."),        \
      PARAM_AT(Struct, floating.draft, "draft", .initial = "0", .min = -1e4, .max = 1e4,           \
               .slider_min = -1, .slider_max = 1, .unit = "m",                                     \
               .doc = "How far under the surface its position is when afloat."),                   \
      PARAM_AT(                                                                                    \
          Struct, floating.wake, "wake", .initial = "0.08", .min = 0, .max = 100,                  \
          .slider_max = 0.5, .unit = "m",                                                          \
          .doc = "The height of the wave that it pushes through the water's ripples as it moves.")

/* The surface under a hull, smoothed over its size and over time. All-zero is out of the water. */
typedef struct Swell {
  bool is_under;
  double rest, height; /* Of the floating thing's position: on calm water, and now. */
  Vec3 normal;
} Swell;

/* Moves `swell` toward the surface round `at` for `seconds`. With 0 it only keeps it near. */
void floating_follow(Swell *swell, const Floating *floating, World *world, Vec3 at, double radius,
                     double seconds);
