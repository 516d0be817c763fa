/* Heave, pitch and roll are each a damped spring, which pulls toward the plane that best fits the
 * water at the hull's stations. Waves much shorter than the hull cancel in that fit.
 *
 * A hull of depth T and beam B carries about 0.4 B of water with it for each unit of its area, so
 * it heaves at ω² = g / (T + 0.4 B). A long hull pitches at about the same rate, and rolls slower.
 */
#include "world/floating.h"

#include "base/random.h"

#include <string.h>

static const double GRAVITY = 9.81, ADDED_DEPTH = 0.4;
static const double QUICKEST = 30;        /* rad/s; a tick is too long for a quicker spring. */
static const double HEAVE_DAMPING = 0.35; /* Of the critical. */
/* Shares of the rate of heave, and dampings: for tilting along a long hull, and for across it. */
static const double ALONG_RATE = 0.9, ALONG_DAMPING = 0.6, ACROSS_RATE = 0.65, ACROSS_DAMPING = 0.4;
/* A hull is never further from the surface than this share of its size. Its flare and its weight
 * make the spring STIFFENING times stiffer by then. */
static const double SLACK = 0.15, STIFFENING = 2;
static const double STEEPEST = 1.2;     /* Radians of tilt. */
static const double SHARPEST_TURN = 45; /* Degrees in a tick; more is a jump. */
static const double SLAM_LIFE = 0.25;   /* s */

/* The water under a hull, as heights over its level. */
typedef struct Sounding {
  double plane[MOTIONS], heights[MOST_STATIONS];
} Sounding;

static void sound(Sounding *sounding, const Waterplane *plane, const Object *water, Pose place) {
  Vec3 ahead = vec3_toward(place.heading, 0);
  double level = water->type->water.level(water);
  memset(sounding->plane, 0, sizeof sounding->plane);
  for (int i = 0; i < plane->count; i++) {
    const Station *station = &plane->stations[i];
    double x = place.position.x + station->at.x * ahead.x - station->at.y * ahead.z,
           z = place.position.z + station->at.x * ahead.z + station->at.y * ahead.x;
    sounding->heights[i] = water->type->water.height(water, x, z, water->world->time) - level;
    for (int motion = 0; motion < MOTIONS; motion++)
      sounding->plane[motion] += station->shares[motion] * sounding->heights[i];
  }
  for (int motion = PITCH; motion <= ROLL; motion++)
    sounding->plane[motion] = clamp(atan(sounding->plane[motion]), -STEEPEST, STEEPEST);
}

/* How far a place on the hull is over its rest. */
static double lift_at(const Afloat *afloat, Vec2 slopes, Vec2 at) {
  return afloat->values[HEAVE] + slopes.x * (at.x - afloat->plane.center.x) +
         slopes.y * (at.y - afloat->plane.center.y);
}

static Vec2 slopes_of(const Afloat *afloat) {
  return (Vec2){tan(afloat->values[PITCH]), tan(afloat->values[ROLL])};
}

/* Keeps the sounding, to find rates from. With any `seconds` since the last, it finds the slam. */
static void remember(Afloat *afloat, const Sounding *sounding, double seconds) {
  Vec2 slopes = slopes_of(afloat);
  memcpy(afloat->water, sounding->plane, sizeof afloat->water);
  if (seconds > 0) afloat->slam *= exp(-seconds / SLAM_LIFE);
  for (int i = 0; i < afloat->plane.count; i++) {
    Vec2 at = afloat->plane.stations[i].at;
    float immersion = (float)(sounding->heights[i] - lift_at(afloat, slopes, at));
    double speed = seconds > 0 ? (immersion - afloat->immersions[i]) / seconds : 0;
    if (speed > afloat->slam)
      afloat->slam = speed, afloat->slammed = (Vec3){at.x, sounding->heights[i], at.y};
    afloat->immersions[i] = immersion;
  }
}

static double slack_of(const Waterplane *plane) {
  Vec2 size = imprint_size(&plane->imprint);
  return SLACK * sqrt(size.x * size.y);
}

/* Tells whether it had to move it. */
static bool keep_near(Afloat *afloat, double surface) {
  double slack = slack_of(&afloat->plane), was = afloat->values[HEAVE];
  afloat->values[HEAVE] = clamp(was, surface - slack, surface + slack);
  return afloat->values[HEAVE] != was;
}

static void heave(Afloat *afloat, double surface, double omega, double seconds) {
  double rising = (surface - afloat->water[HEAVE]) / seconds, *rate = &afloat->rates[HEAVE];
  double under = afloat->water[HEAVE] - afloat->values[HEAVE],
         share = under / slack_of(&afloat->plane);
  if (!afloat->is_moving) *rate = rising;
  double push = omega * omega * under * (1 + (STIFFENING - 1) * share * share) +
                2 * HEAVE_DAMPING * omega * (rising - *rate);
  *rate += greater(push, -GRAVITY) * seconds; /* Water cannot pull. */
  afloat->values[HEAVE] += *rate * seconds;
  if (keep_near(afloat, surface)) *rate = rising;
}

/* `slenderness` is the hull's length in the direction of the tilt over its width. */
static void tilt(Afloat *afloat, int motion, double slenderness, double omega, double seconds) {
  double along = smoothstep(0.5, 2.5, slenderness), *rate = &afloat->rates[motion];
  omega *= mix(ACROSS_RATE, ALONG_RATE, along);
  *rate += seconds * (omega * omega * (afloat->water[motion] - afloat->values[motion]) -
                      2 * mix(ACROSS_DAMPING, ALONG_DAMPING, along) * omega * *rate);
  afloat->values[motion] = clamp(afloat->values[motion] + *rate * seconds, -STEEPEST, STEEPEST);
}

static void swing(Afloat *afloat, const Sounding *sounding, double seconds) {
  Vec2 size = imprint_size(&afloat->plane.imprint);
  double omega = lesser(
      sqrt(GRAVITY / (afloat->plane.depth + ADDED_DEPTH * lesser(size.x, size.y))), QUICKEST);
  heave(afloat, sounding->plane[HEAVE], omega, seconds);
  tilt(afloat, PITCH, size.x / size.y, omega, seconds);
  tilt(afloat, ROLL, size.y / size.x, omega, seconds);
  afloat->is_moving = true;
}

/* It has left behind the water that it was on. */
static bool has_jumped(const Afloat *afloat, Pose to) {
  const double least = 1; /* m */
  Vec2 size = imprint_size(&afloat->plane.imprint);
  Vec3 way = vec3_sub(to.position, afloat->place.position);
  return hypot(way.x, way.z) > greater(greater(size.x, size.y) / 2, least) ||
         fabs(remainder(to.heading - afloat->place.heading, 360)) > SHARPEST_TURN;
}

void floating_follow(Afloat *afloat, const Floating *floating, World *world, const Floater *floater,
                     double seconds) {
  const Object *water = world_follow(world, floating->water, ROLE_WATER);
  Pose place = {floater->position, .heading = floater->heading};
  if (!water || water->type->water.inside(water, place.position.x, place.position.z) < 0) {
    afloat->is_in_water = false;
    return;
  }
  int stations = afloat->plane.count;
  waterplane_fit(&afloat->plane, floater->mesh, floater->placement, floating->draft);
  Sounding sounding;
  sound(&sounding, &afloat->plane, water, place);
  if (!afloat->is_in_water || world->tick == 0 || has_jumped(afloat, place)) {
    memset(afloat, 0, offsetof(Afloat, plane));
    memcpy(afloat->values, sounding.plane, sizeof afloat->values);
    remember(afloat, &sounding, 0);
    afloat->is_in_water = true, afloat->place = place;
  } else if (seconds > 0) {
    swing(afloat, &sounding, seconds);
    remember(afloat, &sounding, seconds);
    afloat->place = place;
  } else if (keep_near(afloat, sounding.plane[HEAVE]) || stations != afloat->plane.count) {
    remember(afloat, &sounding, 0); /* An edit is no wave, and must not throw it. */
  }
  Vec2 slopes = slopes_of(afloat);
  Vec3 ahead = vec3_toward(place.heading, 0);
  afloat->height =
      water->type->water.level(water) - floating->draft + lift_at(afloat, slopes, (Vec2){0, 0});
  afloat->normal = vec3_unit(
      (Vec3){slopes.y * ahead.z - slopes.x * ahead.x, 1, -slopes.x * ahead.z - slopes.y * ahead.x},
      VEC3_UP);
}

Hull floating_hull(const Afloat *afloat, const Floating *floating) {
  if (!afloat->is_in_water) return (Hull){0};
  Vec3 ahead = vec3_toward(afloat->place.heading, 0), at = afloat->slammed;
  double level = afloat->height + floating->draft - lift_at(afloat, slopes_of(afloat), (Vec2){0});
  return (Hull){floating->water,
                floating->wake,
                floating->draft,
                &afloat->plane.imprint,
                afloat->slam,
                {afloat->place.position.x + at.x * ahead.x - at.z * ahead.z, level + at.y,
                 afloat->place.position.z + at.x * ahead.z + at.z * ahead.x}};
}

uint64_t floating_hash(const Afloat *afloat, uint64_t hash) {
  if (!afloat->is_in_water) return hash;
  return hash_bytes(hash_bytes(hash, afloat->values, sizeof afloat->values), afloat->rates,
                    sizeof afloat->rates);
}

bool method_slam(MethodCall *call) {
  Pose pose = object_pose(call->world, call->object);
  Hull hull = call->object->type->body.hull(call->object);
  call->results[0] = hull.slam;
  return method_return(call, 1, hull.imprint ? hull.slammed : pose.position);
}
