#include "objects/flock/flock.h"

#include "base/random.h"
#include "objects/flock/flock_exhibit.h"
#include "objects/flock/flock_methods.h"
#include "objects/flock/flock_params.h"
#include "objects/flock/habitat.h"
#include "objects/flock/ribbon.h"
#include "world/playback.h"

enum { MOST_MEMBERS_AVOIDED = 16 };
static const double TIGHTEST_TURN = 0.3; /* Its radius, in a fish's lengths. */

static Conflict check(const void *fields) {
  const FlockParams *params = fields;
  if (params->min_speed <= params->max_speed) return (Conflict){0};
  return (Conflict){"min_speed", "max_speed", "\"min_speed\" must not be more than \"max_speed\""};
}

static size_t footprint(const void *params) {
  return (size_t)((const FlockParams *)params)->count * BOID_BYTES;
}

/* With no mesh and no shader, the model is empty. */
static void *load(Object *object, World *world, Report *report) {
  const FlockParams *params = object->params;
  Appearance appearance = {.file = params->file, .mesh = params->mesh, .shader = params->shader};
  return model_with_clip(appearance_has_mesh(&appearance) || params->shader.name
                             ? model_load(&appearance, object, world, report)
                             : NEW(Model, 1),
                         params->animation, object, report);
}

int flock_clip(const Object *object) {
  const FlockParams *params = object->params;
  const Model *model = object->assets;
  return model && model->mesh && model->mesh->rigged.count && params->look != LOOK_FIREFLY
             ? clip_find(&model->mesh->rig, params->animation.text)
             : NO_CLIP;
}

static void clear(void *state) {
  Flock *flock = state;
  boids_free(&flock->boids);
  obstacles_free(&flock->obstacles);
}

static void summarize(Flock *flock, const FlockParams *params, Jobs *jobs) {
  BoidSummary summary = boids_summarize(&flock->boids, jobs);
  flock->centroid = flock->boids.count ? vec3_add(flock->anchor, summary.position) : params->center;
  flock->velocity = summary.velocity;
  flock->extent = (Ball){vec3_add(flock->anchor, vec3_mix(summary.low, summary.high, 0.5)),
                         vec3_distance(summary.low, summary.high) / 2};
}

static void add_members(Object *object, World *world) {
  const FlockParams *params = object->params;
  Flock *flock = object->state;
  Ribbon ribbon = ribbon_of(params, world);
  double length = ribbon.length, radius = params->radius;
  Ball all = {ribbon_place(&ribbon, 0.5, NULL).center, radius + length / 2};
  if (flock->boids.count == 0) flock->anchor = all.center;
  Habitat habitat = habitat_of(object, world, all);
  /* That of a ball as large as the ball or the ribbon. */
  double size = cbrt(radius * radius * (radius + 0.75 * length));
  double reach = fmin(size * cbrt(params->neighbors / fmax(params->count, 1)),
                      fmax(params->sight, params->spacing));
  boids_reserve(&flock->boids, params->count);
  for (int id = flock->boids.count; id < params->count; id++) {
    Random random = {hash_add(object->seed, (uint64_t)id)};
    Vec3 heading = {0};
    Vec3 at =
        habitat_random_place(&habitat, ribbon_place(&ribbon, boids_station(id), &heading), &random);
    if (!ribbon.path) heading = random_direction(&random);
    double speed = mix(params->min_speed, params->max_speed, random_between(&random, 0.2, 0.6));
    boids_add(&flock->boids, vec3_sub(at, flock->anchor), vec3_scale(heading, speed),
              (float)fmax(reach, 1e-3));
  }
}

static void sync(Object *object, World *world) {
  const FlockParams *params = object->params;
  Flock *flock = object->state;
  if (object->is_built && flock->boids.count == params->count && params->count > 0) return;
  flock->boids.seed = (uint32_t)object->seed;
  boids_truncate(&flock->boids, params->count);
  if (flock->boids.count < params->count) add_members(object, world);
  summarize(flock, params, world->host->jobs);
}

static void gather_threats(const Object *object, World *world, BoidRules *rules) {
  const FlockParams *params = object->params;
  for (int i = 0; i < params->avoid.count; i++) {
    const Object *threat = world_follow(world, params->avoid.items[i], ROLE_BODY);
    if (!threat || threat == object || threat->type->obstacle.balls) continue;
    Vec3 points[MOST_MEMBERS_AVOIDED] = {threat->now.position};
    int count = threat->type->body.parts
                    ? threat->type->body.parts(threat, points, MOST_MEMBERS_AVOIDED)
                    : 1;
    for (int j = 0; j < count && rules->threat_count < BOID_MOST_THREATS; j++)
      put_vec3(rules->threats[rules->threat_count++],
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
                     .swirl = (float)params->swirl,
                     .min_speed = (float)params->min_speed,
                     .max_speed = (float)params->max_speed,
                     .turn_rate = (float)(params->turn_rate * PI / 180),
                     .body_length = (float)params->length,
                     .turning_radius =
                         look_swims(params->look) ? (float)(TIGHTEST_TURN * params->length) : 0,
                     .radius = (float)params->radius,
                     .avoid_radius = (float)params->avoid_radius};
}

/* Of its clip or its wings, at the cruising speed; NaN for a tail's own pace. A bird beats more
 * slowly the larger it is. */
static double loops_a_second(const Object *object) {
  const double bird_of_1_m = 2, butterfly = 7;
  const FlockParams *params = object->params;
  int clip = flock_clip(object);
  if (clip != NO_CLIP)
    return params->animation_speed /
           greater(clip_seconds(&((const Model *)object->assets)->mesh->rig, clip), 1e-3);
  return params->animation_speed * (params->look == LOOK_BIRD ? bird_of_1_m / sqrt(params->length)
                                    : params->look == LOOK_BUTTERFLY ? butterfly
                                                                     : NAN);
}

/* A member that stands still keeps a share of the pace. */
static void pace_strokes(const Object *object, BoidRules *rules) {
  double loops = loops_a_second(object), cruise = boids_cruise(rules),
         idle = cruise > 1e-6 ? 0.3 : 1;
  if (isnan(loops)) return;
  rules->has_clip = true;
  rules->loops_a_second = (float)(loops * idle);
  rules->loops_a_metre = (float)(loops * (1 - idle) / greater(cruise, 1e-6));
}

static void spend_lures(Flock *flock, BoidRules *rules) {
  for (Lure *lure = flock->lures; lure < flock->lures + BOID_MOST_LURES; lure++) {
    if (lure->ticks_left <= 0) continue;
    lure->ticks_left--;
    put_vec3(rules->lures[rules->lure_count], vec3_sub(lure->at, flock->anchor));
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

  Habitat habitat = habitat_of(object, world, flock->extent);
  if (habitat.shape != flock->habitat_shape)
    boids_clear(&flock->boids, habitat_is_open(&habitat) ? BOID_DODGE_X : BOID_LEEWAY, BOID_LEEWAY);
  flock->habitat_shape = habitat.shape;
  BoidRules rules = flock_rules(object);
  BoidStation stations[BOID_STATIONS + 1];
  Ribbon ribbon = ribbon_of(params, world);
  if (ribbon.path) {
    params->travel = rider_keep_place(&flock->head, ribbon.path, params->travel, ribbon.length);
    params->travel += boids_cruise(&rules) * TICK_SECONDS;
    ribbon_lay_out(&ribbon, flock->anchor, stations);
    rules.stations = stations;
  }
  rider_place(&flock->head, ribbon.path, params->travel);
  rules.confine = habitat_is_open(&habitat) ? NULL : habitat_confine;
  rules.context = &habitat;
  surge_follow(&flock->surge, habitat.water, flock->extent, flock->anchor, world);
  habitat.surge = &flock->surge;
  spend_lures(flock, &rules);
  pace_strokes(object, &rules);
  put_vec3(rules.center, vec3_sub(params->center, flock->anchor));
  gather_threats(object, world, &rules);
  boids_step(&flock->boids, &rules, kernels_fastest(), world->host->jobs);
  summarize(flock, params, world->host->jobs);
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

static void exhibit(Object *object, Exhibit *shown) { flock_exhibit(shown, flock_clip(object)); }

const ObjectType flock_type = {
    .name = "flock",
    .doc = "A school of fish or a flock of birds or insects, which move as boids. As something to "
           "look at or follow, it is at the middle of its members.",
    .params = PARAM_TABLE(FlockParams, FLOCK_PARAMS),
    METHODS(FLOCK_METHODS),
    EXHIBIT(exhibit),
    .state_size = sizeof(Flock),
    .seeded = true,
    .check = check,
    .footprint = footprint,
    .load = load,
    .unload = model_unload,
    .sync = sync,
    .step = step,
    .clear = clear,
    .hash = hash,
    .body = {.position = position, .orient = orient, .crush_radius = crush_radius, .parts = parts},
};
