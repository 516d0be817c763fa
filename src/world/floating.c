#include "world/floating.h"

static const double HEAVE_LAG = 0.08, TILT_LAG = 0.2; /* s */
/* A hull with a smaller radius than this rocks faster, as a shorter pendulum swings. */
static const double QUICK_RADIUS = 0.25; /* m */
/* However fast the surface moves, a hull is left behind by no more than this share of its radius.
 */
static const double FURTHEST_BEHIND = 0.25;

void floating_follow(Swell *swell, const Floating *floating, World *world, Vec3 at, double radius,
                     double seconds) {
  const Object *water = world_follow(world, floating->water, ROLE_WATER);
  if (!water || water->type->water.inside(water, at.x, at.z) < 0) {
    *swell = (Swell){0};
    return;
  }
  bool afresh = !swell->is_under || world->tick == 0;
  double rest = water->type->water.level(water) - floating->draft;
  swell->height += rest - swell->rest; /* An edit of either shows at once, even while paused. */
  swell->rest = rest;
  double heights[4];
  for (int i = 0; i < 4; i++) {
    Vec3 point = vec3_step(at, vec3_toward(90 * i, 0), radius);
    heights[i] = water->type->water.height(water, point.x, point.z, world->time);
  }
  double height = (heights[0] + heights[1] + heights[2] + heights[3]) / 4 - floating->draft;
  Vec3 normal =
      vec3_unit((Vec3){heights[2] - heights[0], 2 * radius, heights[3] - heights[1]}, VEC3_UP);
  if (afresh) {
    *swell = (Swell){true, rest, height, normal};
    return;
  }
  double slack = FURTHEST_BEHIND * radius, lag = TILT_LAG * sqrt(fmin(radius / QUICK_RADIUS, 1));
  swell->height = clamp(mix(swell->height, height, ease_share(seconds, HEAVE_LAG)), height - slack,
                        height + slack);
  if (seconds > 0)
    swell->normal = vec3_unit(vec3_mix(swell->normal, normal, ease_share(seconds, lag)), VEC3_UP);
}
