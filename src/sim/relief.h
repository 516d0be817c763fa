/* The shape of a ground: a sloping plane, then a heightmap, then hills, basins and flats, and
 * fractal noise over them all. Every part has an exact slope. */
#pragma once

#include "base/vector.h"
#include "sim/noise.h"

typedef struct GroundPoint {
  double height, slope_x, slope_z;
} GroundPoint;

typedef enum LandformKind { LANDFORM_HILL, LANDFORM_BASIN, LANDFORM_FLAT } LandformKind;

typedef struct Landform {
  LandformKind kind;
  double x, z, radius, height;
  double core;  /* The share of the radius that is at the full height; NaN for the kind's own. */
  double crags; /* The share of a hill's or a basin's height that gullies may take away. */
} Landform;

typedef struct Heightmap {
  const float *samples; /* NULL for none. White is 65535. The first row is toward -z. */
  int columns, rows;
  Vec2 center, size;
  double height;       /* Of white. */
  double below, above; /* How far samples go under black and over white, as shares of white. */
} Heightmap;

typedef struct Relief {
  double level, amplitude;
  Vec2 slope;
  Fractal noise;
  Heightmap map;
  const Landform *landforms;
  int landform_count;
} Relief;

GroundPoint relief_at(const Relief *relief, double x, double z);
/* Bounds on the height, as (low, high), anywhere within `reach` along each axis. */
Vec2 relief_range(const Relief *relief, double x, double z, double reach);
/* A bound on the slope there, in any direction. */
double relief_steepest(const Relief *relief, double x, double z, double reach);
