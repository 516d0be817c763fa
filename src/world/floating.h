/* Riding a water's surface: the parameters and the motion that floating types share. */
#pragma once

#include "world/waterplane.h"
#include "world/world.h"

typedef struct Floating {
  Ref water;
  double draft, wake;
} Floating;

/* For a struct with a field `floating`. */
#define FLOATING_ROWS(Struct)                                                                      \
  PARAM_AT(Struct, floating.water, "water", .initial = "null", .roles = ROLE_WATER,                \
           .group = "Floating", .joins = JOINS_AFLOAT,                                             \
           .doc = "A water to float on. It then heaves, pitches and rolls as a hull of its "       \
                  "size and shape would."),                                                        \
      PARAM_AT(Struct, floating.draft, "draft", .initial = "0", .min = -1e4, .max = 1e4,           \
               .slider_min = -1, .slider_max = 1, .unit = "m", .when = "water",                    \
               .doc = "How far under the surface its position is when afloat."),                   \
      PARAM_AT(                                                                                    \
          Struct, floating.wake, "wake", .initial = "0.08", .min = 0, .max = 100,                  \
          .slider_max = 0.5, .unit = "m", .when = "water",                                         \
          .doc = "The height of the wave that it pushes through the water's ripples as it moves.")

enum { HEAVE, PITCH, ROLL, MOTIONS };

/* A body's motion on its water. All-zero is out of the water. */
typedef struct Afloat {
  bool is_in_water;
  bool is_moving; /* Until its first tick it has no rates. */
  double height;  /* Of its position. */
  Vec3 normal;
  /* The center of its waterplane over where that is at rest, and how far its bow and its right side
   * are raised, in radians. `water` is where the surface under it would put them. */
  double values[MOTIONS], rates[MOTIONS], water[MOTIONS];
  Pose place;   /* Where it last felt the water. */
  double slam;  /* In m/s: how fast the water is climbing the hull, or lately was. */
  Vec3 slammed; /* Where, as a station's place is given, and with the water's height. */
  float immersions[MOST_STATIONS];
  Waterplane plane;
} Afloat;

/* What floats. The last two are as for waterplane_fit. */
typedef struct Floater {
  Vec3 position;
  double heading;
  const Mesh *mesh;
  Affine placement;
} Floater;

/* Moves it on by `seconds`. With 0 it only keeps it near the surface. */
void floating_follow(Afloat *afloat, const Floating *floating, World *world, const Floater *floater,
                     double seconds);
/* For BodyInterface.hull. */
Hull floating_hull(const Afloat *afloat, const Floating *floating);
uint64_t floating_hash(const Afloat *afloat, uint64_t hash);

bool method_slam(MethodCall *call);
#define SLAM_METHOD                                                                                \
  {                                                                                                \
    "slam",                                                                                        \
        "How fast the water is climbing its hull where that is fastest, in m/s, and the place. A " \
        "peak dies away in a second. It is 0 out of the water.",                                   \
        method_slam, .results = {                                                                  \
          "speed",                                                                                 \
          "x",                                                                                     \
          "y",                                                                                     \
          "z"                                                                                      \
        }                                                                                          \
  }
