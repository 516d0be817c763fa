/* The C² cubic spline through a list of points, addressed by arc length. Building is linear in the
 * number of points, and a query is a binary search and a few Newton steps. */
#pragma once

#include "base/memory.h"
#include "base/vector.h"

#include <stdbool.h>

/* a + b t + c t² + d t³, for t from 0 to 1. */
typedef struct Cubic {
  Vec3 a, b, c, d;
} Cubic;

/* A stretch of one cubic, short enough for one quadrature rule to measure any part of it. It ends
 * where the next one starts. */
typedef struct SplinePiece {
  double distance;
  float from; /* The t at its start, which comes from halving, and so is exact. */
  int cubic;
} SplinePiece;

typedef struct Spline {
  Cubic *cubics;
  ARRAY(SplinePiece) pieces;
  double length;
  bool closed;
} Spline;

/* Whether there are two different points, which is what a spline needs. */
bool spline_has_extent(const Vec3 *points, int count);
/* Knots are spaced by the distance between points raised to `exponent`. Ends are natural, or
 * periodic when closed. A point repeated in a row counts once. */
void spline_build(Spline *spline, const Vec3 *points, int count, bool closed, double exponent);
void spline_free(Spline *spline);
/* `distance` wraps on a closed spline, and is clamped on an open one. `tangent` may be NULL. */
Vec3 spline_at(const Spline *spline, double distance, Vec3 *tangent);
/* The distance along it of its nearest point to `point`. Of passes that are about as near, it takes
 * the one that is closest to lying `from_start` along it, or `from_end` before its end. */
double spline_nearest(const Spline *spline, Vec3 point, double from_start, double from_end);
