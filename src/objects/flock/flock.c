#include "objects/flock/flock.h"

#include "base/random.h"
#include "objects/flock/flock_methods.h"
#include "objects/flock/flock_params.h"

enum { MOST_MEMBERS_AVOIDED = 16 };
static const double SURFACE_MARGIN = 0.3; /* m under the deepest trough that members steer for. */
static const double SKIN = 0.02; /* m from the ground and the surface where they are stopped. */

static Conflict check(const void *fields) {
  const FlockParams *params = fields;
  if (params->min_speed <= params->max_speed) return (Conflict){0};
  return (Conflict){"min_speed", "max_speed", "\"min_speed\" must not be more than \"max_speed\""};
}

static size_t footprint(const void *params) {
  return (size_t)((const FlockParams *)params)->count * BOID_BYTES;
}

static void *load(Object *object, World *world, Report *report) {
  return look_load(&(Appearance){.file = ((const FlockParams *)object->params)->file}, object,
                   world, report);
}

static void clear(void *state) { boids_free(&((Flock *)state)->boids); }

/* The space that members may be in. */
typedef struct Habitat {
  const FlockParams *params;
  const Object *ground, *water;
  Vec3 anchor;
  double time, trough;
} Habitat;

static Habitat habitat_of(const Object *object, World *world) {
  const FlockParams *params = object->params;
  Habitat habitat = {params,
                     world_follow(world, params->ground, ROLE_GROUND),
                     world_follow(world, params->water, ROLE_WATER),
                     ((const Flock *)object->state)->anchor,
                     world->time,
                     INFINITY};
  if (habitat.water) habitat.trough = habitat.water->type->water.range(habitat.water).x;
  return habitat;
}

typedef struct Limits {
  double bottom, top;    /* Never to be crossed. */
  double floor, ceiling; /* To steer between. */
  double room;           /* How far inside the water's bounds. */
} Limits;

/* Exact heights cost far more than bounds on them, and are only needed close up. */
static Limits limits_at(const Habitat *habitat, Vec3 at) {
  const double unconcerned = 2; /* m from a limit */
  Limits limits = {-1e30, 1e30, -1e30, fmin(habitat->trough - SURFACE_MARGIN, 1e30), 1e30};
  if (habitat->ground) {
    Vec2 band = habitat->params->altitude,
         ground = habitat->ground->type->ground.range(habitat->ground, at.x, at.z, 0);
    if (at.y < ground.y + band.x + unconcerned || at.y > ground.x + band.y - unconcerned)
      ground.x = ground.y = ground_height(habitat->ground, at.x, at.z, 0);
    limits.bottom = ground.y + SKIN;
    limits.floor = ground.y + band.x;
    limits.ceiling = fmin(limits.ceiling, ground.x + band.y);
  }
  if (habitat->water && fmax(at.y, limits.bottom) > habitat->trough - SKIN)
    limits.top =
        habitat->water->type->water.height(habitat->water, at.x, at.z, habitat->time) - SKIN;
  if (habitat->water) limits.room = habitat->water->type->water.inside(habitat->water, at.x, at.z);
  return limits;
}

static void put(BoidArrays *arrays, BoidField first, int index, Vec3 vector) {
  arrays->field[first][index] = (float)vector.x;
  arrays->field[first + 1][index] = (float)vector.y;
  arrays->field[first + 2][index] = (float)vector.z;
}

static bool is_swimmable(Limits limits) { return limits.bottom <= limits.top && limits.room > 0; }

static void swing_toward(Boids *boids, int index, Vec3 direction) {
  const double turn = 0.15; /* Radians a tick. */
  Vec3 velocity = boid_vector(&boids->now, BOID_VX, (size_t)index),
       level = vec3_unit((Vec3){direction.x, 0, direction.z}, (Vec3){0});
  double speed = vec3_length(velocity);
  put(&boids->now, BOID_VX, index,
      vec3_scale(vec3_unit(vec3_step(velocity, level, turn * speed), level), speed));
}

/* Near the water's bounds a member swings inward, and in the shallows toward lower ground. */
static void keep_afloat(const Habitat *habitat, Boids *boids, int index, Vec3 at, Limits limits) {
  const double wall_margin = 0.4, step = 0.01; /* m */
  const Object *water = habitat->water;
  if (limits.room < wall_margin)
    swing_toward(boids, index,
                 (Vec3){water->type->water.inside(water, at.x + step, at.z) - limits.room, 0,
                        water->type->water.inside(water, at.x, at.z + step) - limits.room});
  else if (habitat->ground && limits.bottom > habitat->trough - SURFACE_MARGIN)
    swing_toward(boids, index,
                 ground_normal(habitat->ground->type->ground.at(habitat->ground, at.x, at.z)));
}

static void confine(void *context, Boids *boids, int begin, int end) {
  const Habitat *habitat = context;
  for (int i = begin; i < end; i++) {
    Vec3 at = vec3_add(habitat->anchor, boid_vector(&boids->now, BOID_X, (size_t)i));
    Limits limits = limits_at(habitat, at);
    keep_afloat(habitat, boids, i, at, limits);
    if (!is_swimmable(limits)) {
      /* It may not swim out of the water, though one that is stranded may struggle back. */
      Vec3 from = vec3_add(habitat->anchor, boid_vector(&boids->before, BOID_X, (size_t)i));
      Limits there = limits_at(habitat, from);
      if (limits.room <= 0 ? there.room > limits.room : there.bottom < limits.bottom)
        at = from, limits = there;
    }
    at.y = fmax(fmin(at.y, limits.top), limits.bottom);
    put(&boids->now, BOID_X, i, vec3_sub(at, habitat->anchor));
    boids->now.field[BOID_FLOOR][i] = (float)(limits.floor - habitat->anchor.y);
    boids->now.field[BOID_CEILING][i] = (float)(limits.ceiling - habitat->anchor.y);
  }
}

static Vec3 random_direction(Random *random) {
  double heading = random_between(random, 0, 360);
  return vec3_toward(heading, degrees(asin(random_between(random, -1, 1))));
}

/* Even over the part of the ball that the habitat allows, if it is not too small a part to find. */
static Vec3 starting_place(const Habitat *habitat, Random *random) {
  const FlockParams *params = habitat->params;
  for (int tries = 1;; tries++) {
    Vec3 direction = random_direction(random);
    Vec3 at = vec3_step(params->center, direction, params->radius * cbrt(random_unit(random)));
    Limits limits = limits_at(habitat, at);
    if (at.y >= limits.bottom && at.y <= limits.top && limits.room > 0) return at;
    if (tries < 24 || (tries < 96 && !is_swimmable(limits))) continue;
    at.y = at.y < limits.bottom ? limits.floor : limits.ceiling;
    limits = limits_at(habitat, at);
    at.y = fmax(fmin(at.y, limits.top), limits.bottom);
    return at;
  }
}

static void find_means(Flock *flock, const FlockParams *params) {
  flock->centroid = flock->boids.count ? vec3_add(flock->anchor, boids_mean(&flock->boids, BOID_X))
                                       : params->center;
  flock->velocity = boids_mean(&flock->boids, BOID_VX);
}

static void sync(Object *object, World *world) {
  const FlockParams *params = object->params;
  Flock *flock = object->state;
  if (object->is_built && flock->boids.count == params->count && params->count > 0) return;
  if (flock->boids.count == 0) flock->anchor = params->center;
  flock->boids.seed = (uint32_t)object->seed;
  boids_truncate(&flock->boids, params->count);

  Habitat habitat = habitat_of(object, world);
  double reach = fmin(params->radius * cbrt(params->neighbors / fmax(params->count, 1)),
                      fmax(params->sight, params->spacing));
  while (flock->boids.count < params->count) {
    Random random = {hash_add(object->seed, (uint64_t)flock->boids.count)};
    Vec3 at = starting_place(&habitat, &random), heading = random_direction(&random);
    double speed = mix(params->min_speed, params->max_speed, random_between(&random, 0.2, 0.6));
    boids_add(&flock->boids, vec3_sub(at, flock->anchor), vec3_scale(heading, speed),
              (float)fmax(reach, 1e-3));
  }
  find_means(flock, params);
}

static void put_floats(float to[3], Vec3 from) {
  to[0] = (float)from.x, to[1] = (float)from.y, to[2] = (float)from.z;
}

static void gather_threats(const Object *object, World *world, BoidRules *rules) {
  const FlockParams *params = object->params;
  for (int i = 0; i < params->avoid.count; i++) {
    const Object *threat = world_follow(world, params->avoid.items[i], ROLE_BODY);
    if (!threat || threat == object) continue;
    Vec3 points[MOST_MEMBERS_AVOIDED] = {threat->now.position};
    int count = threat->type->body.parts
                    ? threat->type->body.parts(threat, points, MOST_MEMBERS_AVOIDED)
                    : 1;
    for (int j = 0; j < count && rules->threat_count < BOID_MOST_THREATS; j++)
      put_floats(rules->threats[rules->threat_count++],
                 vec3_sub(points[j], ((const Flock *)object->state)->anchor));
  }
}

BoidRules flock_rules(const Object *object) {
  const FlockParams *params = object->params;
  return (BoidRules){.dt = (float)TICK_SECONDS,
                     .sight = (float)params->sight,
                     .spacing = (float)params->spacing,
                     .neighbors = params->neighbors,
                     .school = params->school,
                     .separation = (float)(params->separation * params->flocking),
                     .alignment = (float)(params->alignment * params->flocking),
                     .cohesion = (float)(params->cohesion * params->flocking),
                     .wander = (float)params->wander,
                     .leveling = (float)params->leveling,
                     .min_speed = (float)params->min_speed,
                     .max_speed = (float)params->max_speed,
                     .turn_rate = (float)(params->turn_rate * PI / 180),
                     .body_length = (float)params->length,
                     .radius = (float)params->radius,
                     .avoid_radius = (float)params->avoid_radius};
}

static void spend_lures(Flock *flock, BoidRules *rules) {
  for (Lure *lure = flock->lures; lure < flock->lures + BOID_MOST_LURES; lure++) {
    if (lure->ticks_left <= 0) continue;
    lure->ticks_left--;
    put_floats(rules->lures[rules->lure_count], vec3_sub(lure->at, flock->anchor));
    rules->lures[rules->lure_count++][3] = (float)lure->radius;
  }
}

static void step(Object *object, World *world) {
  const double furthest_from_anchor = 256; /* m; floats are still good to 0.03 mm there. */
  FlockParams *params = object->params;
  Flock *flock = object->state;
  const Object *leader = world_follow(world, params->follow, ROLE_BODY);
  if (leader)
    params->center = vec3_mix(params->center, leader->now.position,
                              ease_share(TICK_SECONDS, params->follow_lag));
  if (vec3_distance(flock->centroid, flock->anchor) > furthest_from_anchor) {
    boids_shift(&flock->boids, vec3_sub(flock->anchor, flock->centroid));
    flock->anchor = flock->centroid;
  }

  Habitat habitat = habitat_of(object, world);
  BoidRules rules = flock_rules(object);
  rules.confine = habitat.ground || habitat.water ? confine : NULL;
  rules.context = &habitat;
  spend_lures(flock, &rules);
  put_floats(rules.center, vec3_sub(params->center, flock->anchor));
  gather_threats(object, world, &rules);
  boids_step(&flock->boids, &rules, boid_kernel_fastest(), world->host->jobs);
  find_means(flock, params);
}

static uint64_t hash(const void *state, uint64_t seed) {
  const Flock *flock = state;
  seed = hash_bytes(seed, flock->lures, sizeof flock->lures);
  return boids_hash(&flock->boids, hash_bytes(seed, &flock->anchor, sizeof flock->anchor));
}

static Vec3 position(const Object *object) { return ((const Flock *)object->state)->centroid; }
static double crush_radius(const Object *object) {
  return ((const FlockParams *)object->params)->crush_radius;
}

static int parts(const Object *object, Vec3 *points, int most) {
  const Flock *flock = object->state;
  if (flock->boids.count > most) return 1;
  for (int i = 0; i < flock->boids.count; i++)
    points[i] = vec3_add(flock->anchor, boid_vector(&flock->boids.now, BOID_X, (size_t)i));
  return flock->boids.count;
}

static void orient(Object *object, World *world, Pose *pose) {
  (void)world;
  Vec3 velocity = ((const Flock *)object->state)->velocity;
  pose->heading = vec3_heading(velocity), pose->pitch = vec3_pitch(velocity);
}

const ObjectType flock_type = {
    .name = "flock",
    .doc = "Boids. As something to look at or follow, a flock is at the middle of its members.",
    .params = PARAM_TABLE(FlockParams, FLOCK_PARAMS),
    METHODS(FLOCK_METHODS),
    .state_size = sizeof(Flock),
    .seeded = true,
    .check = check,
    .footprint = footprint,
    .load = load,
    .unload = look_unload,
    .sync = sync,
    .step = step,
    .clear = clear,
    .hash = hash,
    .body = {.position = position, .orient = orient, .crush_radius = crush_radius, .parts = parts},
};
