#include "base/random.h"
#include "objects/particles/emission.h"
#include "objects/particles/presets.h"

static const Param STAGE_ROWS[] = {
    PARAM(LifeStage, at, FRACTION, .doc = "The moment in a life, where 0 is birth and 1 is death."),
    PARAM(LifeStage, color, .initial = "\"#ffffff\"",
          .doc = "Multiplies the color and the emission."),
    PARAM(LifeStage, size, .initial = "1", .min = 0, .max = 1000, .slider_max = 5,
          .doc = "Multiplies the size."),
    PARAM(LifeStage, opacity, .initial = "1", FRACTION,
          .doc = "Multiplies the opacity and the emission."),
};
static const ParamTable STAGE_FIELDS = PARAM_TABLE(LifeStage, STAGE_ROWS);

static char *check_stages(const void *field) {
  const RecordList *list = field;
  const LifeStage *stages = list->items;
  for (int i = 1; i < list->count; i++)
    if (stages[i].at < stages[i - 1].at) return text_format("must be in the order of \"at\"");
  return NULL;
}

#define ROW(...) PARAM(ParticlesParams, __VA_ARGS__)

static const Param PARAMS[] = {
    ROW(preset, .initial = "\"none\"", CHOICES(PRESET_NAMES), .presets = PRESETS,
        .doc = "Gives the other parameters their defaults."),
    ROW(rate, .initial = "100", .min = 0, .max = MOST_PARTICLES, .slider_max = 30000, .unit = "1/s",
        .doc = "How many are born in a second. With 0 there are only bursts."),
    ROW(life, .initial = "[2, 3]", .min = 0.01, .max = LONGEST_LIFE, .slider_max = 30, .unit = "s",
        .check = param_check_ascending, .doc = "The shortest life and the longest."),
    ROW(warm, .initial = "true",
        .doc = "It has been running since before the scene began, unless a callback made it."),
    ROW(emitter, .initial = "\"point\"", CHOICES("point", "ball", "box", "camera"),
        .group = "Emitter",
        .doc = "Where they are born. \"camera\" fills the world, and draws what is near the eye."),
    ROW(position, .handle = HANDLE_PLACE, .initial = "[0, 0, 0]", ANY_POSITION,
        .when = "!body !emitter=camera", .doc = "The middle of an emitter that is on no body."),
    ROW(body, .initial = "null", .roles = ROLE_BODY, .when = "!emitter=camera",
        .doc = "Something that carries the emitter, and turns its direction."),
    ROW(offset, .initial = "[0, 0, 0]", ANY_POSITION, .when = "body !emitter=camera",
        .doc = "Where it is on that body: ahead, up and to the right."),
    ROW(extent, .handle = HANDLE_EXTENT, .initial = "[10, 10, 10]", .min = 0, .max = 1e4,
        .slider_max = 60, .unit = "m", .spreads = true, .when = "!emitter=point",
        .doc = "The whole width of the emitter along x, y and z. With no height it is an area."),
    ROW(layers, .initial = "1", .min = 1, .max = 4, .when = "emitter=camera",
        .doc = "Round the camera, they are shared among this many boxes, each a third as wide as "
               "the last. Far ones are drawn larger."),
    ROW(on_ground, .initial = "false",
        .doc = "The emitter stands on the ground, or in the air on a water, whatever its own y."),
    ROW(direction, .initial = "[0, 1, 0]", .min = -1e9, .max = 1e9, .slider_min = -1,
        .slider_max = 1, .group = "Throw", .doc = "The way that they are thrown."),
    ROW(spread, .initial = "25", .min = 0, .max = 180, .unit = "°",
        .doc = "How far they stray from that; 180 is every way."),
    ROW(speed, .initial = "[0.5, 1]", .min = 0, .max = 1000, .slider_max = 15, .unit = "m/s",
        .check = param_check_ascending, .doc = "The slowest throw and the fastest."),
    ROW(inherit, .initial = "0", FRACTION,
        .doc = "The share of the emitter's own velocity that they start with."),
    ROW(settled, .initial = "false",
        .doc = "They start at the velocity that gravity, drag and the flow would bring them to."),
    ROW(gravity, .initial = "0", .min = -1000, .max = 1000, .slider_min = -10, .slider_max = 10,
        .unit = "m/s²", .group = "Flight", .doc = "Pulls them down, or below 0 lifts them."),
    ROW(drag, .initial = "0.5", .min = 0, .max = 1000, .slider_max = 15, .unit = "1/s",
        .doc = "How fast one of middling size takes up the flow. It falls at gravity / drag."),
    ROW(flow, .initial = "null", .roles = ROLE_FLOW, .joins = JOINS_NEVER,
        .doc = "The wind or water that drags them. With none it is the scene's first wind, or if "
               "they live in water its first water."),
    ROW(drift, .initial = "1", .min = 0, .max = 10, .slider_max = 2,
        .doc = "Multiplies that flow."),
    ROW(flutter, .initial = "0", .min = 0, .max = 100, .slider_max = 1, .unit = "m",
        .doc = "How far each swings from side to side."),
    ROW(flutter_rate, .initial = "1", .min = 0, .max = 100, .slider_max = 4, .unit = "1/s",
        .when = "flutter", .doc = "How often it swings."),
    ROW(turbulence, .initial = "0", .min = 0, .max = 100, .slider_max = 2, .unit = "m",
        .doc = "How far eddies carry neighbors aside together."),
    ROW(lives_in, .initial = "\"either\"", CHOICES("either", "air", "water"), .group = "Landing",
        .doc = "With \"air\" or \"water\", they end at a water's surface."),
    ROW(ground, .initial = "null", .roles = ROLE_GROUND, .joins = JOINS_NEVER,
        .doc = "The ground that they land on. With none it is the scene's first."),
    ROW(landing, .initial = "\"end\"", CHOICES("pass", "end", "splash", "rest"),
        .doc = "What they do at the ground. Those that live in the air splash and rest on water "
               "too."),
    ROW(look, .initial = "\"dot\"", CHOICES("dot", "flake", "bubble", "leaf", "puff", "spray"),
        .group = "Look", .doc = "Their shape. A leaf tumbles, and the others face the eye."),
    ROW(image, .initial = "null", .loads = true,
        .doc = "An image, with its transparency, in place of that shape."),
    ROW(size, .initial = "[0.05, 0.1]", .min = 0, .max = 1000, .slider_max = 1, .unit = "m",
        .check = param_check_ascending,
        .doc = "The width of the smallest and of the largest. Most are small."),
    ROW(color, .initial = "\"#ffffff\"", .doc = "Their color under white light."),
    ROW(variety, .initial = "0", FRACTION, .doc = "How much they differ in hue and brightness."),
    ROW(emission, .initial = "[0, 0, 0]",
        .doc = "Light that they give off whatever their opacity, which lights nothing else."),
    ROW(opacity, .initial = "1", FRACTION, .doc = "How much of what is behind it each hides."),
    ROW(fade, .initial = "[0.05, 0.3]", FRACTION,
        .doc = "The shares of a life over which it fades in and out."),
    ROW(over_life, .initial = "[]", .fields = &STAGE_FIELDS, .most = MOST_STAGES,
        .check = check_stages, .doc = "Stages that color, size and opacity pass through."),
    ROW(glint, .initial = "0.3", .min = 0, .max = 100, .slider_max = 4,
        .doc = "How brightly they shine against the sun."),
    ROW(stretch, .initial = "0", .min = 0, .max = 10, .slider_max = 0.1, .unit = "s",
        .doc = "Draws each as a streak of this much of its path."),
    ROW(spin, .initial = "0", .min = 0, .max = 1e4, .slider_max = 360, .unit = "°/s",
        .doc = "How fast the fastest turn. With 0 an image is upright."),
    ROW(softness, .initial = "1", .min = 0, .max = 100, .slider_max = 4,
        .doc = "The distance, in its own widths, over which one fades as it meets something."),
    ROW(wetting, .initial = "0", .min = 0, .max = 100, .slider_max = 3, .group = "Landing",
        .doc = "How much they make rings on the water and wet the ground, which also follows the "
               "rate."),
    ROW(drying, .initial = "60", .min = 0, .max = 1e6, .slider_max = 300, .unit = "s",
        .when = "wetting", .doc = "How long the ground takes to dry."),
};

static Conflict check(const void *fields) {
  const ParticlesParams *params = fields;
  if (params->rate * params->life.y <= MOST_PARTICLES) return (Conflict){0};
  return (Conflict){"rate", "life",
                    "\"rate\" times the longest \"life\" is over the fixed limit of 1,000,000 "
                    "particles for one object"};
}

/* An array holds up to twice what it needs. */
static size_t footprint(const void *fields) {
  const ParticlesParams *params = fields;
  size_t steady = (size_t)(fmin(params->rate, TICKS_PER_SECOND) * (params->life.y + 1));
  return (2 * steady + MOST_BURSTS) * sizeof(Cohort);
}

static void unload(void *assets) {
  Sprite *sprite = assets;
  assets_release(sprite->cache, sprite->image);
  free(sprite);
}

static void *load(Object *object, World *world, Report *report) {
  const char *name = ((const ParticlesParams *)object->params)->image.name,
             *path = name ? sources_require(&world->host->sources, object_place(object, "image"),
                                            name, report)
                          : NULL;
  Sprite sprite = {world->host->assets,
                   path ? assets_image(world->host->assets, path, report) : NULL};
  return name && !sprite.image ? NULL : memory_copy(&sprite, sizeof sprite);
}

static void clear(void *state) { ARRAY_FREE(&((Particles *)state)->cohorts); }

static uint64_t hash(const void *state, uint64_t seed) {
  const Particles *particles = state;
  seed = hash_number(hash_number(seed, particles->wetness), particles->owed);
  seed = hash_bytes(seed, &particles->tracer, sizeof(Tracer));
  ARRAY_EACH (cohort, &particles->cohorts)
    seed = hash_bytes(hash_add(seed, cohort->seed + (uint64_t)cohort->count), &cohort->origin,
                      sizeof(Vec3));
  return seed;
}

static bool call_burst(MethodCall *call) {
  call->work = emission_burst(call->object, call->world, NULL, (int)call->arguments[0]);
  return true;
}

static bool call_burst_at(MethodCall *call) {
  Vec3 at = {call->arguments[0], call->arguments[1], call->arguments[2]};
  call->work = emission_burst(call->object, call->world, &at, (int)call->arguments[3]);
  return true;
}

static bool call_count(MethodCall *call) {
  const Particles *particles = call->object->state;
  ARRAY_EACH (cohort, &particles->cohorts)
    call->results[0] += cohort_is_alive(cohort, call->world->time) ? cohort->count : 0;
  call->work = particles->cohorts.count;
  return true;
}

static bool call_wetness(MethodCall *call) {
  call->results[0] = ((const Particles *)call->object->state)->wetness;
  return true;
}

#define BURST_COUNT                                                                                \
  { "count", 0, MOST_PARTICLES, .whole = true }

static const Method PARTICLES_METHODS[] = {
    {"burst", "Has the emitter throw this many at once.", call_burst, .arguments = {BURST_COUNT},
     .cost = 50, .acts = true},
    {"burst_at", "Throws this many at once from another place.", call_burst_at,
     .arguments = {COORDINATE("x"), COORDINATE("y"), COORDINATE("z"), BURST_COUNT}, .cost = 50,
     .acts = true},
    {"count", "How many have been born within the longest life.", call_count, .results = {"count"}},
    {"wetness", "How wet it has made the ground, from 0 to 1.", call_wetness,
     .results = {"wetness"}},
};

const ObjectType particles_type = {
    .name = "particles",
    .doc = "Rain, snow, bubbles, spray, leaves, pollen, or many small things of your own.",
    .params = PARAM_TABLE(ParticlesParams, PARAMS),
    .icon = ICON_SPRAY,
    METHODS(PARTICLES_METHODS),
    .state_size = sizeof(Particles),
    .seeded = true,
    .check = check,
    .footprint = footprint,
    .load = load,
    .unload = unload,
    .sync = emission_sync,
    .step = emission_step,
    .clear = clear,
    .hash = hash,
};
