/* A smooth curve through points, for other objects to ride. */
#pragma once

#include "sim/spline.h"
#include "world/type.h"

typedef enum Knots { KNOTS_UNIFORM, KNOTS_CENTRIPETAL, KNOTS_CHORD } Knots;

typedef struct PathParams {
  PointList points;
  bool closed;
  Knots knots;
  double show_marks;
} PathParams;

typedef struct Path {
  Spline spline;
  uint64_t built_from; /* A hash of the parameters that shape it. */
} Path;

extern const ObjectType path_type;
