/* A smooth curve through points, for other objects to ride. */
#pragma once

#include "scene/type.h"

typedef enum Knots { KNOTS_UNIFORM, KNOTS_CENTRIPETAL, KNOTS_CHORD } Knots;

typedef struct PathParams {
  PointList points;
  bool closed;
  Knots knots;
  double show_marks;
} PathParams;

/* Its state is a Spline. */
extern const ObjectType path_type;
