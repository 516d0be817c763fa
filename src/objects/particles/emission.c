#include "objects/particles/emission.h"

#include "base/period.h"
#include "base/random.h"

enum { SWEEP_TICKS = 30 };

/* Where the emitter is, how far it goes in a tick, and how it is turned. */
typedef struct Spout {
  Vec3 place, step;
  Axes axes;
} Spout;

static Vec3 place_on(const ParticlesParams *params, Pose pose) {
  return vec3_add(pose.position, axes_apply(pose_axes(pose), params->offset));
}

static Spout spout_now(const Object *object, World *world) {
  const ParticlesParams *params = object->params;
  bool is_round_view = params->emitter == EMITTER_CAMERA;
  Object *body = is_round_view ? world_view(world) : world_follow(world, params->body, ROLE_BODY);
  if (!body) return (Spout){params->position, .axes = AXES_UNTURNED};
  Pose pose = object_pose(world, body);
  if (is_round_view) return (Spout){pose.position, .axes = AXES_UNTURNED};
  return (Spout){place_on(params, pose),
                 vec3_sub(place_on(params, body->now), place_on(params, body->before)),
                 pose_axes(pose)};
}

/* In a step, from the poses of the tick before. A body is taken to go on as it went. */
static Spout spout_of_tick(const Object *object, World *world) {
  const double jump = 2; /* m in a tick */
  const ParticlesParams *params = object->params;
  if (params->emitter == EMITTER_CAMERA)
    return (Spout){world_view(world)->now.position, .axes = AXES_UNTURNED};
  const Object *body = world_follow(world, params->body, ROLE_BODY);
  if (body) {
    Vec3 place = place_on(params, body->now);
    return (Spout){place, vec3_sub(place, place_on(params, body->before)), pose_axes(body->now)};
  }
  Vec3 last = ((const Particles *)object->state)->place;
  if (vec3_distance(last, params->position) > jump) last = params->position;
  return (Spout){last, vec3_sub(params->position, last), AXES_UNTURNED};
}

static const Object *flow_of(const Object *object, World *world) {
  const ParticlesParams *params = object->params;
  Particles *particles = object->state;
  if (params->flow.name) return world_follow(world, params->flow, ROLE_FLOW);
  if (particles->objects != world->objects.count || particles->removals != world->removals) {
    unsigned wanted = ROLE_FLOW | (params->lives_in == IN_WATER ? ROLE_WATER : 0);
    particles->objects = world->objects.count, particles->removals = world->removals;
    particles->usual_flow = -1;
    for (int i = 0; i < world->objects.count && particles->usual_flow < 0; i++)
      if ((type_roles(world->objects.items[i]->type) & (ROLE_FLOW | ROLE_WATER)) == wanted)
        particles->usual_flow = i;
  }
  if (particles->usual_flow < 0) return NULL;
  Object *flow = world->objects.items[particles->usual_flow];
  object_ready(world, flow);
  return flow;
}

static Vec3 flow_at(const Object *object, World *world, Vec3 place, double time) {
  const Object *flow = flow_of(object, world);
  return flow ? vec3_scale(flow->type->flow.velocity(flow, place, time),
                           ((const ParticlesParams *)object->params)->drift)
              : (Vec3){0};
}

static Cohort cohort_from(const Object *object, Spout spout, int count) {
  const ParticlesParams *params = object->params;
  return (Cohort){.origin = spout.place,
                  .tracer = ((const Particles *)object->state)->tracer,
                  .extent = params->emitter == EMITTER_POINT ? (Vec3){0} : params->extent,
                  .direction = axes_apply(spout.axes, vec3_unit(params->direction, VEC3_UP)),
                  .inherited = vec3_scale(spout.step, params->inherit * TICKS_PER_SECOND),
                  .speed = params->speed,
                  .life = params->life,
                  .spread = params->spread,
                  .gravity = params->gravity,
                  .drag = params->drag,
                  .count = count,
                  .emitter = params->emitter};
}

static bool is_burst(const Cohort *cohort) { return cohort->span == 0; }

static void keep_living(Particles *particles, double time, bool only_bursts) {
  int kept = 0;
  particles->count = particles->bursts = 0;
  ARRAY_EACH (cohort, &particles->cohorts) {
    if (!cohort_is_alive(cohort, time) || (only_bursts && !is_burst(cohort))) continue;
    particles->count += cohort->count, particles->bursts += is_burst(cohort);
    particles->cohorts.items[kept++] = *cohort;
  }
  particles->cohorts.count = kept;
}

/* The oldest make room. Returns whether any had to be looked at. */
static bool add(Particles *particles, Cohort cohort, double time) {
  if (cohort.count == 0) return false;
  bool is_full = particles->count + cohort.count > MOST_PARTICLES ||
                 particles->bursts + is_burst(&cohort) > MOST_BURSTS;
  if (is_full) {
    keep_living(particles, time - TICK_SECONDS, false);
    int excess = particles->count + cohort.count - MOST_PARTICLES,
        bursts = particles->bursts + is_burst(&cohort) - MOST_BURSTS;
    ARRAY_EACH (old, &particles->cohorts) {
      if (excess <= 0 && (bursts <= 0 || !is_burst(old))) continue;
      excess -= old->count, bursts -= is_burst(old);
      old->time = -INFINITY;
    }
    keep_living(particles, time - TICK_SECONDS, false);
  }
  particles->count += cohort.count, particles->bursts += is_burst(&cohort);
  ARRAY_PUSH(&particles->cohorts, cohort);
  return is_full;
}

/* How hard it rains, where 1 is the preset's shower. */
static double heaviness_of(const ParticlesParams *params) {
  const double round_view = 24000, each_square_metre = 40; /* Drops a second. */
  double area = params->emitter == EMITTER_POINT ? 0 : params->extent.x * params->extent.z;
  return params->wetting * params->rate /
         (params->emitter == EMITTER_CAMERA ? round_view : each_square_metre * fmax(area, 1));
}

/* A drizzle soaks the ground too. */
static double soaked_by(double heaviness) { return 1 - exp(-5 * heaviness); }

/* Moves the tracer on by the tick that ends at `time`. */
static void trace(const Object *object, World *world, Vec3 place, double time) {
  const ParticlesParams *params = object->params;
  Tracer *tracer = &((Particles *)object->state)->tracer;
  tracer->velocity = vec3_mix(tracer->velocity, flow_at(object, world, place, time),
                              1 - exp(-params->drag * TICK_SECONDS));
  tracer->travel = vec3_step(tracer->travel, tracer->velocity, TICK_SECONDS);
}

static void mark_trail(Particles *particles, int64_t ticks) {
  if (ticks % TRAIL_TICKS == 0)
    particles->trail[(ticks / TRAIL_TICKS + TRAIL_MARKS) % TRAIL_MARKS] = particles->tracer.travel;
}

/* A period is cut into slots of about a tick, and each has the same cohort every time round. This
 * adds those whose slots start in the tick that starts at `time`. */
static void add_slots(const Object *object, const World *world, Spout spout, double time) {
  const double hair = 1e-4; /* Of a slot. */
  double span = period_seconds(world->period, TICK_SECONDS), slots = round(world->period / span),
         each = ((const ParticlesParams *)object->params)->rate * span;
  int64_t end = (int64_t)ceil((time + TICK_SECONDS) / span - hair);
  for (int64_t count = (int64_t)ceil(time / span - hair); count < end; count++) {
    double slot = wrap((double)count, slots), start = (double)count * span;
    Cohort cohort =
        cohort_from(object, spout, (int)(round((slot + 1) * each) - round(slot * each)));
    cohort.time = start, cohort.span = span;
    cohort.origin = vec3_step(spout.place, spout.step, (start - time) * TICKS_PER_SECOND);
    cohort.step = vec3_scale(spout.step, span * TICKS_PER_SECOND);
    cohort.tracer.travel = vec3_step(cohort.tracer.travel, cohort.tracer.velocity, start - time);
    cohort.seed = hash_add(object->seed, (uint64_t)slot);
    add(object->state, cohort, world->time);
  }
}

/* With a period the flow's past is known, and the first period is to be like all the others. From
 * rest, a whole period gives the tracer all of its lasting velocity but the share that it keeps. */
static void play_past(const Object *object, World *world, Spout spout, bool is_warm) {
  const double forgotten = 20; /* In the drag's time constants. */
  const ParticlesParams *params = object->params;
  Particles *particles = object->state;
  int life = (int)ceil(params->life.y * TICKS_PER_SECOND) + TRAIL_TICKS,
      settling = (int)round(fmin(world->period, forgotten / params->drag) * TICKS_PER_SECOND);
  double gained = 1 - exp(-params->drag * settling * TICK_SECONDS);
  if (gained > 0) {
    particles->tracer.velocity = (Vec3){0};
    for (int ago = life + settling - 1; ago >= life; ago--)
      trace(object, world, spout.place, world->time - ago * TICK_SECONDS);
    particles->tracer.velocity = vec3_scale(particles->tracer.velocity, 1 / gained);
  }
  for (int ago = life; ago > 0; ago--) {
    if (is_warm) add_slots(object, world, spout, world->time - ago * TICK_SECONDS);
    trace(object, world, spout.place, world->time - (ago - 1) * TICK_SECONDS);
    mark_trail(particles, 1 - ago);
  }
}

/* Until its first step, it is as if its parameters had always been what they are. */
void emission_sync(Object *object, World *world) {
  const ParticlesParams *params = object->params;
  Particles *particles = object->state;
  particles->objects = -1;
  if (particles->ticks > 0) return;
  Spout spout = spout_now(object, world);
  spout.step = (Vec3){0};
  Vec3 flow = flow_at(object, world, spout.place, world->time);
  particles->place = spout.place;
  particles->tracer = (Tracer){.velocity = flow};
  for (int i = 0; i < TRAIL_MARKS; i++)
    particles->trail[(TRAIL_MARKS - i) % TRAIL_MARKS] =
        vec3_scale(flow, -i * TRAIL_TICKS * TICK_SECONDS);
  bool is_warm = params->warm && !object->added_later;
  particles->heaviness = is_warm ? heaviness_of(params) : 0;
  particles->wetness = soaked_by(particles->heaviness);

  keep_living(particles, world->time, true);
  if (world->period > 0) {
    play_past(object, world, spout, is_warm);
    return;
  }
  Cohort cohort = cohort_from(object, spout, 0);
  double each_tick = params->rate * TICK_SECONDS;
  for (int ago = is_warm ? (int)ceil(params->life.y * TICKS_PER_SECOND) : 0; ago > 0; ago--) {
    cohort.count = (int)(floor(ago * each_tick) - floor((ago - 1) * each_tick));
    cohort.time = world->time - ago * TICK_SECONDS, cohort.span = TICK_SECONDS;
    cohort.tracer.travel = vec3_scale(flow, -ago * TICK_SECONDS);
    cohort.seed = hash_add(object->seed, (uint64_t)-ago);
    add(particles, cohort, world->time);
  }
}

static void wet(Particles *particles, const ParticlesParams *params) {
  const double falling = 0.4, soaking = 5; /* s */
  particles->heaviness =
      mix(particles->heaviness, heaviness_of(params), ease_share(TICK_SECONDS, falling));
  double goal = soaked_by(particles->heaviness);
  particles->wetness =
      mix(particles->wetness, goal,
          ease_share(TICK_SECONDS, goal > particles->wetness ? soaking : params->drying / 3));
}

static void add_owed(const Object *object, const World *world, Spout spout) {
  Particles *particles = object->state;
  particles->owed += ((const ParticlesParams *)object->params)->rate * TICK_SECONDS;
  Cohort cohort = cohort_from(object, spout, (int)particles->owed);
  particles->owed -= cohort.count;
  cohort.time = world->time - TICK_SECONDS, cohort.span = TICK_SECONDS, cohort.step = spout.step;
  cohort.seed = hash_add(object->seed, (uint64_t)particles->ticks);
  add(particles, cohort, world->time);
}

void emission_step(Object *object, World *world) {
  const ParticlesParams *params = object->params;
  Particles *particles = object->state;
  Spout spout = spout_of_tick(object, world);
  if ((particles->ticks + 1) % SWEEP_TICKS == 0)
    keep_living(particles, world->time - TICK_SECONDS, false);
  if (world->period > 0)
    add_slots(object, world, spout, world->time - TICK_SECONDS);
  else
    add_owed(object, world, spout);
  particles->place = vec3_add(spout.place, spout.step);
  trace(object, world, spout.place, world->time);
  mark_trail(particles, ++particles->ticks);
  if (params->wetting > 0 || particles->wetness > 0) wet(particles, params);
}

int emission_burst(Object *object, World *world, const Vec3 *at, int count) {
  Particles *particles = object->state;
  Spout spout = at ? (Spout){*at, .axes = AXES_UNTURNED} : spout_now(object, world);
  Cohort cohort = cohort_from(object, spout, count);
  if (at && cohort.emitter == EMITTER_CAMERA)
    cohort.emitter = EMITTER_POINT, cohort.extent = (Vec3){0};
  cohort.time = world->time;
  cohort.seed = hash_add(~object->seed, (uint64_t)particles->serial++);
  return add(particles, cohort, world->time) ? particles->cohorts.count : 0;
}
