/* Where things that are strewn over a ground may stand: the parameters and the tests that scatters
 * and trees share. Both divide the ground into square cells, each with one thing or none. */
#pragma once

#include "world/world.h"

enum { MOST_CIRCLES = 256, MOST_PLACED = 4096 };

typedef struct Circle {
  double x, z, radius;
} Circle;

typedef struct Siting {
  Vec2 heights, slopes;
  double coverage, patch_size;
  RecordList patches, clearings; /* Of Circle. */
} Siting;

extern const ParamTable CIRCLE_FIELDS;

/* For a struct with a field `siting`. */
#define SITING_ROWS(Struct)                                                                        \
  PARAM_AT(Struct, siting.heights, "heights", .initial = "[-1e9, 1e9]", ANY_POSITION,              \
           .slider_min = -30, .slider_max = 30, .check = param_check_ascending,                    \
           .group = "Where they are",                                                              \
           .doc = "[low, high]: they are only where the ground is between these heights."),        \
      PARAM_AT(Struct, siting.slopes, "slopes", .initial = "[0, 90]", .min = 0, .max = 90,         \
               .unit = "°", .check = param_check_ascending,                                        \
               .doc = "[least, greatest]: they are only where the ground is this steep."),         \
      PARAM_AT(                                                                                    \
          Struct, siting.coverage, "coverage", .initial = "1", FRACTION,                           \
          .doc = "Below 1, they are in random groups that cover about this share of the ground.")
#define SITING_CIRCLE_ROWS(Struct)                                                                 \
  PARAM_AT(Struct, siting.patches, "patches", .initial = "null", .fields = &CIRCLE_FIELDS,         \
           .most = MOST_CIRCLES, .is_added = true,                                                 \
           .doc = "If given, they are only inside these circles."),                                \
      PARAM_AT(Struct, siting.clearings, "clearings", .initial = "[]", .fields = &CIRCLE_FIELDS,   \
               .most = MOST_CIRCLES, .is_added = true, .doc = "Circles that they keep out of.")

/* From 0 at the edge of a random group to 1 well inside it. Negative outside the groups or the
 * patches, and in a clearing. */
double siting_depth(const Siting *siting, uint64_t seed, double x, double z);
bool siting_suits(const Siting *siting, GroundPoint ground);
/* The heights at which things may stand within `reach` along each axis, as (low, high). Low is over
 * high if there is surely none. `ground` may be NULL. */
Vec2 siting_range(const Siting *siting, const Object *ground, double x, double z, double reach);

/* A stretch of a ray with a width, seen from above; with no length, a circle. */
typedef struct Swath {
  Ray ray;
  double length, radius;
} Swath;

static inline Swath swath_round(Vec3 center, double radius) {
  return (Swath){{center, VEC3_UP}, 0, radius};
}

/* Whether a circle reaches into it. */
bool swath_meets(const Swath *swath, double x, double z, double radius);

/* The cells of a scatter or a wood. */
typedef struct Cells {
  const Siting *siting;
  const Object *ground; /* With NULL, things may be at any height. */
  double side;          /* Infinite where there are none. */
  double reach;         /* Of the largest thing, from its place on the ground. */
  void (*visit)(void *context, int64_t column, int64_t row);
  void *context;
} Cells;

/* Visits each cell of the square round a point. */
void cells_round(Cells cells, Vec3 center, double radius);
/* The same for all whose things may reach into the circle, up to 32 cells each way: a tick asks. */
void cells_reaching(Cells cells, Vec3 center, double radius);
/* Visits those whose things the swath may meet, from its start, and some twice. A visit may shorten
 * it. It gives up after 2,000 cells' length or 200,000 visits, and returns the work that it did. */
double cells_along(Cells cells, const Swath *swath);
/* For a method whose third argument is a radius to list `things` within. It refuses one that is too
 * large, and otherwise charges for it. */
bool cells_allow_listing(MethodCall *call, double side, int placed, const char *things);
