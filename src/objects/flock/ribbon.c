#include "objects/flock/ribbon.h"

Ribbon ribbon_of(const FlockParams *params, World *world) {
  const double taper = 0.25; /* The share of the length that thinning adds. */
  const Object *path = world_follow(world, params->path, ROLE_PATH);
  double whole = path ? path->type->path.length(path) : 0;
  return (Ribbon){params, path, fmin(params->ribbon_length, whole),
                  params->ribbon_length < whole ? taper : 0};
}

/* A straight line from -1 to 1, blended with a ninth power that draws the two ends out. */
static double distance_of(const Ribbon *ribbon, double share, double *stretch) {
  double x = 2 * share - 1, x4 = x * x * x * x, power = ribbon->taper * x4 * x4;
  *stretch = 1 + 9 * power / (1 - ribbon->taper);
  return ribbon->length * (x * (1 - ribbon->taper + power) - 1) / 2;
}

Ball ribbon_place(const Ribbon *ribbon, double share, Vec3 *tangent) {
  const FlockParams *params = ribbon->params;
  if (!ribbon->path) return (Ball){params->center, params->radius};
  double stretch = 1, distance = params->travel + distance_of(ribbon, share, &stretch);
  return (Ball){ribbon->path->type->path.at(ribbon->path, distance, tangent),
                params->radius / stretch};
}

void ribbon_lay_out(const Ribbon *ribbon, Vec3 anchor, BoidStation stations[BOID_STATIONS + 1]) {
  const double step = 1.0 / BOID_STATIONS;
  for (int i = 0; i <= BOID_STATIONS; i++) {
    Ball place = ribbon_place(ribbon, i * step, NULL);
    Vec3 at = vec3_sub(place.center, anchor);
    double unused = 0, gap = distance_of(ribbon, (i + 1) * step, &unused) -
                             distance_of(ribbon, i * step, &unused);
    /* Rounding would swamp the direction across a tiny gap. */
    stations[i] = (BoidStation){
        {(float)at.x, (float)at.y, (float)at.z}, (float)greater(gap, 1e-3), (float)place.radius};
  }
}
