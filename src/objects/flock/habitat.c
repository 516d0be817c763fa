#include "objects/flock/habitat.h"

#include "objects/flock/dodge.h"

#define LANES 4
#define LANES_TARGET
#include "sim/lanes.h"

enum { MOST_BALLS_SEEN = 32 };
static const double SKIN = 0.02; /* m from whatever stops a member. */

static void bound_ground(Habitat *habitat, Ball region, double look) {
  const Object *ground = habitat->ground;
  const GroundInterface *of_ground = &ground->type->ground;
  Vec2 range = of_ground->range(ground, region.center.x, region.center.z, region.radius),
       altitude = habitat->params->altitude;
  habitat->steepest = of_ground->steepest(ground, region.center.x, region.center.z, region.radius);
  habitat->highest = range.y;
  if (range.y < dodge_shallows(habitat))
    habitat->aloft = (Vec2){range.y + altitude.x + look, range.x + altitude.y - look};
  habitat->shape = hash_add(habitat->shape, of_ground->shape(ground));
}

Habitat habitat_of(Object *object, World *world, Ball extent) {
  const FlockParams *params = object->params;
  Flock *flock = object->state;
  const Object *ground = world_follow(world, params->ground, ROLE_GROUND),
               *water = world_follow(world, params->water, ROLE_WATER);
  double look = dodge_look(params, params->max_speed);
  Ball region = {extent.center, extent.radius + look};
  obstacles_gather(&flock->obstacles, world, params->avoid, region);
  Habitat habitat = {.params = params,
                     .ground = ground,
                     .water = water,
                     .obstacles = &flock->obstacles,
                     .anchor = flock->anchor,
                     .time = world->time,
                     .trough = INFINITY,
                     .shape = flock->obstacles.hash};
  if (water) {
    habitat.trough = water->type->water.range(water).x;
    habitat.shape = hash_add(habitat.shape, water->type->water.outline(water));
  }
  if (ground) bound_ground(&habitat, region, look);
  return habitat;
}

bool habitat_is_open(const Habitat *habitat) {
  return !habitat->ground && !habitat->water && !habitat->obstacles->count;
}

typedef struct Site {
  Vec3 at;
  GroundPoint ground;
  double bottom, top; /* Never to be crossed. */
  double room;        /* How far inside the water's bounds. */
} Site;

/* The site at a point, or failing that the nearest that is straight over or under it. */
static Site site_near(const Habitat *habitat, Vec3 at) {
  const Object *ground = habitat->ground, *water = habitat->water;
  Site site = {at, {-1e30, 0, 0}, -1e30, 1e30, 1e30};
  if (at.y > habitat->aloft.x && at.y < lesser(habitat->aloft.y, habitat->trough - SKIN))
    site.ground.height = habitat->highest;
  else if (ground)
    site.ground = ground->type->ground.at(ground, at.x, at.z);
  site.bottom = site.ground.height + SKIN;
  if (water) site.room = water->type->water.inside(water, at.x, at.z);
  if (water && greater(at.y, site.bottom) > habitat->trough - SKIN)
    site.top = water->type->water.height(water, at.x, at.z, habitat->time) - SKIN;
  site.at.y = greater(lesser(at.y, site.top), site.bottom);
  return site;
}

static bool is_swimmable(const Site *site) { return site->bottom <= site->top && site->room > 0; }

/* The ball that a point is deepest in, or NULL. */
static const Ball *ball_round(const Habitat *habitat, Vec3 at) {
  const Ball *ball = NULL;
  obstacles_near(habitat->obstacles, (Ball){at, SKIN / 2}, &ball, 1);
  return ball;
}

/* For one that a rock has appeared on, or that a script has put inside one. It leaves on the level,
 * and in one direction, so that it cannot be passed back and forth between two. */
static Site dig_out(const Habitat *habitat, Site site, const Ball *ball) {
  const int most_balls = 64;
  Vec3 way =
      vec3_unit((Vec3){site.at.x - ball->center.x, 0, site.at.z - ball->center.z}, (Vec3){1, 0, 0});
  for (int i = 0; ball && i < most_balls; i++, ball = ball_round(habitat, site.at)) {
    Vec3 away = vec3_sub(site.at, ball->center);
    double along = vec3_dot(away, way), radius = ball->radius + SKIN;
    site = site_near(
        habitat, vec3_step(site.at, way,
                           sqrt(along * along + radius * radius - vec3_dot(away, away)) - along));
  }
  return site;
}

/* Where a member that set out from `from` for `to` ends up. It slides along what it touches. */
static Site arrive(const Habitat *habitat, Vec3 from, Vec3 to) {
  const int most_slides = 3;
  Site site = site_near(habitat, to);
  const Ball *ball = ball_round(habitat, site.at);
  for (int i = 0; ball && i < most_slides; i++, ball = ball_round(habitat, site.at))
    site = site_near(habitat,
                     vec3_step(ball->center, vec3_unit(vec3_sub(site.at, ball->center), VEC3_UP),
                               ball->radius + SKIN));
  if (!ball && is_swimmable(&site)) return site;

  Site start = site_near(habitat, from);
  if (ball_round(habitat, start.at)) return ball ? dig_out(habitat, site, ball) : site;
  /* It may not swim out of the water, though one that is stranded may struggle back. */
  bool is_worse = site.room <= 0 ? start.room > site.room : start.bottom < site.bottom;
  return ball || is_worse ? start : site;
}

Vec3 habitat_random_place(const Habitat *habitat, Ball ball, Random *random) {
  for (int tries = 1;; tries++) {
    Vec3 direction = random_direction(random);
    Vec3 at = vec3_step(ball.center, direction, ball.radius * cbrt(random_unit(random)));
    Site site = site_near(habitat, at);
    bool is_free = is_swimmable(&site) && !ball_round(habitat, site.at);
    if (is_free && site.at.y == at.y) return at;
    if (tries < 24 || (tries < 96 && !is_free)) continue;
    Vec2 band = dodge_band(habitat, site.ground.height);
    if (site.at.y != at.y) at.y = at.y < site.at.y ? band.x : band.y;
    return arrive(habitat, at, at).at;
  }
}

static void put(BoidArrays *arrays, BoidField first, int index, Vec3 vector) {
  arrays->field[first][index] = (float)vector.x;
  arrays->field[first + 1][index] = (float)vector.y;
  arrays->field[first + 2][index] = (float)vector.z;
}

static void look_round(const Habitat *habitat, Boids *boids, int index) {
  const double wary = 0.1, at_ease = 0.2; /* Seconds until the next look. */
  size_t i = (size_t)index;
  Site site = arrive(habitat, vec3_add(habitat->anchor, boid_vector(&boids->before, BOID_X, i)),
                     vec3_add(habitat->anchor, boid_vector(&boids->now, BOID_X, i)));
  Vec3 velocity = boid_vector(&boids->now, BOID_VX, i);
  double speed = vec3_length(velocity);
  const Ball *balls[MOST_BALLS_SEEN];
  Outlook outlook = {.at = site.at,
                     .heading = vec3_unit(velocity, (Vec3){1, 0, 0}),
                     .speed = speed,
                     .look = dodge_look(habitat->params, speed),
                     .yaw_rate = boids->now.field[BOID_BANK][i],
                     .ground = site.ground,
                     .room = site.room,
                     .balls = balls};
  outlook.ball_count =
      obstacles_near(habitat->obstacles, (Ball){site.at, outlook.look}, balls, MOST_BALLS_SEEN);
  Vec3 dodge = dodge_urge(habitat, &outlook);

  /* The tail's phase is as good as random, and keeps members from all looking in the same tick. */
  double leeway = speed * (vec3_dot(dodge, dodge) > 0 ? wary : at_ease) *
                  mix(0.8, 1.2, boids->now.field[BOID_STROKE][i]);
  leeway = lesser(lesser(leeway, site.room - SKIN),
                  (site.at.y - site.bottom) / sqrt(1 + habitat->steepest * habitat->steepest));
  for (int b = 0; b < outlook.ball_count; b++)
    leeway = lesser(leeway, ball_distance(balls[b], site.at) - SKIN);
  put(&boids->now, BOID_X, index, vec3_sub(site.at, habitat->anchor));
  put(&boids->now, BOID_DODGE_X, index, dodge);
  boids->now.field[BOID_LEEWAY][i] = (float)leeway;
}

/* The surface moves, so leeway does not cover it. */
void habitat_confine(void *context, Boids *boids, int begin, int end) {
  const Habitat *habitat = context;
  if (habitat->surge) surge_carry(habitat->surge, boids, begin, end);
  const float *leeway = boids->now.field[BOID_LEEWAY], *y = boids->now.field[BOID_Y];
  const float top = (float)(habitat->trough - SKIN - habitat->anchor.y);
  uint32_t due[BOID_BLOCK + LANES], *last = due;
  for (int i = begin; i < end; i += LANES)
    last = lanes_append_indices(last, (uint32_t)i,
                                ((lanes_load(leeway + i) <= 0) | (lanes_load(y + i) > top)) &
                                    (lanes_rank() + i < end));
  for (const uint32_t *index = due; index < last; index++) look_round(habitat, boids, (int)*index);
}
