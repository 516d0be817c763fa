/* What a ray meets first: a ground, a water's surface, a mesh, a rock or a trunk. */
#pragma once

#include "world/world.h"

typedef struct Hit {
  Object *object; /* NULL for nothing. */
  double distance;
  double work; /* About how many heights and triangles were looked at. */
} Hit;

/* `ray.direction` must be of unit length. Grounds and waters are found by marching, in steps of at
 * least 5 cm or 0.2% of the distance, so a ray can pass through a ridge that is thinner than that.
 */
Hit world_cast(World *world, Ray ray, double range);

typedef struct Heights {
  double (*at)(const void *context, double x, double z);
  const void *context;
} Heights;

/* How far along the ray it crosses any surface of heights, by that march, or infinity. */
double cast_at_heights(Heights heights, Ray ray, double range, double *work);
