#include "objects/ripples/ripples.h"

#include "base/random.h"
#include "sim/wake.h"

static const Param PARAMS[] = {
    PARAM(RipplesParams, water, .initial = "null", .roles = ROLE_WATER,
          .doc = "The water that they add to. They reflect from its bounds."),
    PARAM(RipplesParams, ground, .initial = "null", .roles = ROLE_GROUND,
          .doc = "They reflect from wherever this is above the water's level."),
    PARAM(RipplesParams, cell, .initial = "0.08", .min = 0.005, .max = 1000, .slider_max = 0.5,
          .unit = "m", .lays_out = true,
          .doc = "The spacing of the grid that they are simulated on. A smaller one gives finer "
                 "ripples, and costs more."),
    PARAM(RipplesParams, dispersion, .initial = "false", .is_added = true,
          .doc = "Each wavelength travels as it does in deep water, so a drop makes a train of "
                 "rings and a hull leaves Kelvin's wedge. `speed` is then not used."),
    PARAM(RipplesParams, speed, .initial = "0.9", .min = 0, .max = 100, .slider_max = 5,
          .unit = "m/s", .doc = "How fast a ring spreads: at most 2000 cells a second."),
    PARAM(RipplesParams, damping, .initial = "0.45", .min = 0, .max = 1000, .slider_max = 3,
          .unit = "1/s", .doc = "How fast everything fades."),
    PARAM(RipplesParams, smoothing, .initial = "0.5", .min = 0, .max = 1000, .slider_max = 10,
          .unit = "1/s", .doc = "How fast the finest ripples are blurred away. 0 is off."),
    PARAM(RipplesParams, foam_life, .initial = "24", .min = 0, .max = 1000, .slider_max = 60,
          .unit = "s", .is_added = true,
          .doc =
              "With `dispersion`, how long the thickest foam lasts in a hull's track. 0 is none."),
    PARAM(RipplesParams, show_tiles, .initial = "false",
          .doc = "Outlines the tiles that are awake."),
};

/* A ring moves half a cell in each pass over the tiles, so this is 67 passes a tick. */
static Conflict check(const void *fields) {
  const RipplesParams *params = fields;
  if (params->dispersion || params->speed <= 2000 * params->cell) return (Conflict){0};
  return (Conflict){"speed", "cell",
                    "\"speed\" is over the fixed limit of 2000 cells a second; lower it, or raise "
                    "\"cell\""};
}

static size_t footprint(const void *params) {
  return ripples_footprint(((const RipplesParams *)params)->dispersion);
}

static void clear(void *state) { ripples_free(&((RipplesState *)state)->table); }

typedef struct Banks {
  const Object *water, *ground;
  double level;
} Banks;

static void find_land(void *context, Vec2 corner, double cell,
                      bool land[RIPPLE_SIDE + 2][RIPPLE_SIDE + 2]) {
  const Banks *banks = context;
  for (int row = 0; row < RIPPLE_SIDE + 2; row++) {
    /* Few banks are steeper than this, so a point well above or under the water speaks for the
     * next few. Where the next point proves it wrong, those are gone over one by one. */
    const double steepest = 4;
    double rise = 0, margin = 0;
    for (int column = 0, known = -1, careful_until = 0; column < RIPPLE_SIDE + 2; column++) {
      double x = corner.x + column * cell, z = corner.y + row * cell;
      if (banks->ground && ((margin -= steepest * cell) <= 0 || column <= careful_until ||
                            column == RIPPLE_SIDE + 1)) {
        double found = ground_height(banks->ground, x, z, 0) - banks->level;
        if ((found > 0) != (rise > 0) && column > known + 1) {
          careful_until = column, column = known;
          continue;
        }
        margin = fabs(rise = found), known = column;
      }
      land[row][column] =
          rise > 0 || (banks->water && banks->water->type->water.inside(banks->water, x, z) < 0);
    }
  }
}

static RippleRules rules_of(const Object *object, Banks *banks) {
  const RipplesParams *params = object->params;
  *banks = (Banks){world_follow(object->world, params->water, ROLE_WATER),
                   world_follow(object->world, params->ground, ROLE_GROUND),
                   ((const RipplesState *)object->state)->level};
  return (RippleRules){.cell = params->cell,
                       .speed = params->speed,
                       .damping = params->damping,
                       .smoothing = params->smoothing,
                       .dt = TICK_SECONDS,
                       .find_land = find_land,
                       .context = banks,
                       .dispersion = params->dispersion,
                       .foam_life = params->foam_life};
}

static void sync(Object *object, World *world) {
  (void)world;
  const double tide_step = 0.01; /* m between two surveys */
  RipplesState *state = object->state;
  Banks banks;
  RippleRules rules = rules_of(object, &banks);
  const WaterInterface *water = banks.water ? &banks.water->type->water : NULL;
  uint64_t hash = water ? water->outline(banks.water) : 0;
  if (banks.ground)
    hash = hash_number(hash_add(hash, banks.ground->type->ground.shape(banks.ground)),
                       water ? water->settled_level(banks.water) : 0);
  ripples_prepare(&state->table, rules.dispersion);
  double level = water ? water->level(banks.water) : 0;
  if (hash == state->banks && (!banks.ground || fabs(level - state->level) < tide_step)) return;
  banks.level = state->level = level;
  (hash == state->banks ? ripples_follow_tide : ripples_survey)(&state->table, &rules);
  state->banks = hash;
}

static Berth berth_of(Pose pose) {
  Vec3 ahead = vec3_toward(pose.heading, 0);
  return (Berth){{pose.position.x, pose.position.z}, {ahead.x, ahead.z}};
}

static void leave_wakes(Object *object, const RippleRules *rules, const Object *water) {
  ARRAY_EACH (each, &object->world->objects) {
    const Object *body = *each;
    Hull hull = body->type->body.hull ? body->type->body.hull(body) : (Hull){0};
    Pose from = body->before, to = body->now;
    bool is_still = from.position.x == to.position.x && from.position.z == to.position.z &&
                    from.heading == to.heading;
    if (hull.wake > 0 && !is_still && world_find(object->world, hull.water.name) == water)
      wake_leave(&((RipplesState *)object->state)->table, rules, hull.imprint, berth_of(from),
                 berth_of(to), hull.wake);
  }
}

static void step(Object *object, World *world) {
  RipplesState *state = object->state;
  Banks banks;
  RippleRules rules = rules_of(object, &banks);
  if (banks.water) leave_wakes(object, &rules, banks.water);
  ripples_step(&state->table, &rules, world->host->jobs);
  if (state->table.overflowed && !state->warned)
    report_warning(object->place,
                   "\"%s\" has reached its limit of %d tiles awake, so the faintest ripples are "
                   "dropped; raise its \"cell\" or \"damping\"",
                   object->name, RIPPLE_MOST_TILES);
  state->warned = state->table.overflowed;
}

static uint64_t hash(const void *state, uint64_t seed) {
  return ripples_hash(&((const RipplesState *)state)->table, seed);
}
static Ref lies_on(const Object *object) { return ((const RipplesParams *)object->params)->water; }
static double height(const Object *object, double x, double z) {
  return ripples_height(&((const RipplesState *)object->state)->table, x, z);
}
static double peak(const Object *object) {
  return ripples_peak(&((const RipplesState *)object->state)->table);
}

static const Ripples *table_of(const Object *object, double *cell) {
  *cell = ((const RipplesParams *)object->params)->cell;
  return &((const RipplesState *)object->state)->table;
}

static bool call_drop(MethodCall *call) {
  Banks banks;
  RippleRules rules = rules_of(call->object, &banks);
  return ripples_drop(&((RipplesState *)call->object->state)->table, &rules,
                      (Vec2){call->arguments[0], call->arguments[1]}, call->arguments[2],
                      call->arguments[3]) ||
         report_error(call->report, NOWHERE,
                      "a drop of radius %g m is too wide for cells of %g m; raise \"cell\"",
                      call->arguments[2], rules.cell);
}

static bool call_splash(MethodCall *call) {
  const double depth_in_radii = 0.45;
  RipplesState *state = call->object->state;
  call->arguments[3] = -depth_in_radii * call->arguments[2];
  if (!call_drop(call)) return false;
  state->splashes[state->splash_count++ % MOST_SPLASHES] =
      (Splash){call->arguments[0], call->arguments[1], call->arguments[2], call->world->time};
  return true;
}

static bool call_height(MethodCall *call) {
  call->results[0] = height(call->object, call->arguments[0], call->arguments[1]);
  return true;
}

static const Method RIPPLES_METHODS[] = {
    {"drop", "Adds height · exp(−r² / radius²) to the surface, at rest.", call_drop,
     .arguments = {COORDINATE("x"),
                   COORDINATE("z"),
                   {"radius", 1e-4, 1e5, false},
                   {"height", -1000, 1000, false}},
     .cost = 300, .acts = true},
    {"splash", "Makes a hollow of this radius, and throws up spray. The latest 32 are shown.",
     call_splash, .arguments = {COORDINATE("x"), COORDINATE("z"), {"radius", 1e-4, 1e3, false}},
     .cost = 300, .acts = true},
    {"height", "The ripples' own height, which is 0 where the water is calm.", call_height,
     .arguments = {COORDINATE("x"), COORDINATE("z")}, .results = {"y"}},
};

const ObjectType ripples_type = {
    .name = "ripples",
    .doc = "Rings and wakes on a water, solved by the wave equation wherever the camera is.",
    .params = PARAM_TABLE(RipplesParams, PARAMS),
    METHODS(RIPPLES_METHODS),
    .state_size = sizeof(RipplesState),
    .check = check,
    .footprint = footprint,
    .sync = sync,
    .step = step,
    .clear = clear,
    .hash = hash,
    .ripple = {lies_on, height, peak, table_of},
};
