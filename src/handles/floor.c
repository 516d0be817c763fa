#include "handles/floor.h"

#include "world/cast.h"

Floor floor_under(World *world, Vec3 point) {
  const double deepest_draft = 0.5;
  return (Floor){.world = world, .level = point.y + deepest_draft};
}

double floor_height(const Floor *floor, double x, double z) {
  if (!floor->world) return ground_height(floor->only, x, z, floor->level);
  double height = -INFINITY;
  ARRAY_EACH (each, &floor->world->objects) {
    const WaterInterface *water = &(*each)->type->water;
    if (!(*each)->type->ground.at && !water->level) continue;
    object_ready(floor->world, *each);
    if (!water->level)
      height = fmax(height, ground_height(*each, x, z, 0));
    else if (water->level(*each) <= floor->level && water->inside(*each, x, z) >= 0)
      height = fmax(height, water->level(*each));
  }
  return isfinite(height) ? height : 0;
}

static double height_at(const void *floor, double x, double z) { return floor_height(floor, x, z); }

bool floor_meet(const Floor *floor, Ray ray, double clearance, double range, Vec3 *point) {
  Ray lowered = {vec3_step(ray.origin, VEC3_UP, -clearance), ray.direction};
  double distance = cast_at_heights((Heights){height_at, floor}, lowered, range, &(double){0});
  if (isfinite(distance)) *point = vec3_step(ray.origin, ray.direction, distance);
  return isfinite(distance);
}
