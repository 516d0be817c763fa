#include "objects/water/water.h"

#include "base/random.h"
#include "objects/water/generated.h"
#include "objects/water/water_maps.h"
#include "sim/kernels.h"
#include "world/methods.h"

static const Param WAVE_ROWS[] = {
    PARAM(Wave, wavelength, .min = 0.01, .max = 1e5, .slider_min = 0.3, .slider_max = 60,
          .unit = "m", .doc = "From crest to crest."),
    PARAM(Wave, amplitude, .min = 0, .max = 1e3, .slider_max = 1, .unit = "m",
          .doc = "From the level to a crest."),
    PARAM(Wave, direction, ANY_ANGLE, .doc = "The direction that it travels in."),
    PARAM(Wave, phase, .initial = "0", ANY_ANGLE, .doc = "Its phase at the origin at time 0."),
    PARAM(Wave, steepness, .initial = "1", FRACTION,
          .doc = "1 gives the most pointed crests, and 0 the round ones of a sine."),
};
static const ParamTable WAVE_FIELDS = PARAM_TABLE(Wave, WAVE_ROWS);

static char *check_waves(const void *field) {
  const RecordList *waves = field;
  double steepness = waves_steepness(waves->items, waves->count);
  if (steepness <= 1 + 1e-12) return NULL;
  return text_format("would loop over itself: the sum of steepness × amplitude × 2 pi / wavelength "
                     "is %.4g, and must be at most 1",
                     steepness);
}

#define WEATHER(field, ...) PARAM_AT(WaterParams, weather.field, #field, __VA_ARGS__)

static const Param PARAMS[] = {
    PARAM(WaterParams, level, .handle = HANDLE_Y, .initial = "0", .min = -1e6, .max = 1e6,
          .slider_min = -30, .slider_max = 30, .unit = "m",
          .doc = "The height of the water at rest."),
    PARAM(WaterParams, bounds, .initial = "\"none\"", CHOICES("none", "rectangle", "ellipse"),
          .doc =
              "The outline of a pool or a pond. Ripples reflect from it, and fish stay inside it."),
    PARAM(WaterParams, center, .handle = HANDLE_PLACE, .initial = "[0, 0]", ANY_POSITION,
          .when = "!bounds=none", .doc = "The middle of those bounds, as [x, z]."),
    PARAM(WaterParams, size, .handle = HANDLE_EXTENT, .initial = "[10, 10]", .min = 0.001,
          .max = 1e7, .slider_max = 100, .unit = "m", .when = "!bounds=none",
          .doc = "Their whole extent in x and z."),
    PARAM(WaterParams, waves, .initial = "null", .fields = &WAVE_FIELDS, .most = MOST_WAVES,
          .check = check_waves, .group = "Waves",
          .doc = "Waves to use exactly as written; [] is flat water. With none given, the wind and "
                 "the swell make a sea."),
    WEATHER(wind_speed, .initial = "4", .min = 0, .max = 60, .slider_max = 30, .unit = "m/s",
            .when = "!waves",
            .doc = "Raises the waves. The shortest make the caustics, and whitecaps start at about "
                   "6 m/s."),
    WEATHER(wind_direction, .initial = "30", ANY_ANGLE, .when = "!waves",
            .doc = "The direction that the wind's waves travel in."),
    WEATHER(fetch, .initial = "5000", .min = 0, .max = 1e9, .slider_max = 3e5, .unit = "m",
            .is_added = true, .when = "!waves",
            .doc = "How far the wind has blown over the water. Its waves grow higher and longer "
                   "with this: a pond has 50 m, and a gale at sea 100,000."),
    WEATHER(swell, .initial = "0.6", .min = 0, .max = 30, .slider_max = 3, .unit = "m",
            .when = "!waves",
            .doc = "The root-mean-square height of the long waves from far away, which move plants "
                   "far down and make the best surf."),
    WEATHER(swell_period, .initial = "null", .min = 1, .max = 28, .slider_min = 3, .slider_max = 18,
            .unit = "s", .is_added = true, .when = "!waves swell",
            .doc = "The time from one crest of the swell to the next. Unless given it is 5 s, or "
                   "more for a swell of over 1.5 m."),
    WEATHER(swell_direction, .initial = "null", ANY_ANGLE, .is_added = true, .when = "!waves swell",
            .doc = "The direction that the swell travels in, far from the shore. Unless given it "
                   "is the wind's."),
    WEATHER(choppiness, .initial = "0.8", FRACTION, .when = "!waves",
            .doc = "How pointed the crests are."),
    PARAM(WaterParams, current, .initial = "[0, 0]", .min = -100, .max = 100, .slider_min = -1,
          .slider_max = 1, .unit = "m/s", .doc = "A steady flow, [x, z], that plants lean with."),
    PARAM(WaterParams, caustics, .initial = "\"full\"", CHOICES("full", "single", "off"),
          .group = "Caustics",
          .doc = "\"full\" sums every ray that arrives. \"single\" solves for one ray a pixel, "
                 "which is right only above the depth where rays cross."),
    PARAM(WaterParams, caustic_depth, .initial = "7", .min = 0.05, .max = 1000, .slider_max = 20,
          .unit = "m", .when = "!caustics=off",
          .doc = "The depth of the deepest caustics that are worked out; anything deeper reuses "
                 "them. Set it near the floor's."),
    PARAM(WaterParams, absorption, .initial = "[0.3, 0.07, 0.04]", .min = 0, .max = 100,
          .slider_max = 1, .unit = "1/m", .group = "Color and murk",
          .doc = "How fast the water absorbs red, green and blue light."),
    PARAM(WaterParams, turbidity, .initial = "0.02", .min = 0, .max = 100, .slider_max = 0.3,
          .unit = "1/m", .doc = "How murky the water is, which hides the distance."),
    PARAM(WaterParams, color, .initial = "\"#2fb4c4\"", .doc = "The water's glow toward the sun."),
    PARAM(WaterParams, deep_color, .initial = "\"#1470a6\"",
          .doc = "The water's glow away from the sun, and below."),
    PARAM(WaterParams, adaptation, .initial = "0.6", FRACTION,
          .doc = "How far an eye under water adapts to the loss of red and of light."),
    PARAM(WaterParams, shafts, .initial = "1", .min = 0, .max = 10, .slider_max = 3,
          .doc = "The strength of shafts of light."),
    PARAM(WaterParams, specks, .initial = "1", .min = 0, .max = 20, .slider_max = 5,
          .doc = "How many specks drift by."),
    PARAM(WaterParams, detail, .initial = "1", .min = 0, .max = 10, .slider_max = 3,
          .group = "Surface",
          .doc = "The strength of the fine bumps on the surface, which move no light below."),
    PARAM(WaterParams, foam, .initial = "1", .min = 0, .max = 10, .slider_max = 3,
          .group = "Shore and foam",
          .doc = "How much foam and spray there is, at shores, contacts and breaking crests."),
    PARAM(WaterParams, ground, .initial = "null", .roles = ROLE_GROUND,
          .doc = "The bed and the shore. A generated sea slows, turns and breaks over it."),
    PARAM(WaterParams, surf, .initial = "0.5", .min = 0, .max = 100, .slider_max = 2, .unit = "m",
          .when = "ground",
          .doc = "The depth over that ground from which lines of foam run in to the shore, where "
                 "the waves are too small to break."),
    PARAM(WaterParams, reflection, .initial = "\"mirror\"", CHOICES("mirror", "cube", "image"),
          .loads = true, .group = "Surface",
          .doc = "\"mirror\" reflects the scene itself. \"cube\" reflects only the sky, or the "
                 "environment's six faces. \"image\" bump-maps one flat environment image."),
    PARAM(WaterParams, environment, .initial = "null", .loads = true, .when = "!reflection=mirror",
          .doc = "The image to reflect. For a cube, a * in the name stands for px, nx, py, ny, pz "
                 "and nz, the faces toward +x, -x and so on."),
    PARAM(WaterParams, fineness, .initial = "1", .min = 0.05, .max = 4,
          .doc = "How closely the surface's mesh is spaced on the screen."),
    PARAM(WaterParams, bisections, .initial = "4", .min = 0, .max = 12, .group = "Caustics",
          .group_when = "!caustics=off",
          .doc = "How many times the caustic solver halves its bracket. \"full\" stops early "
                 "once it has a root."),
    PARAM(WaterParams, newton_steps, .initial = "3", .min = 0, .max = 8,
          .doc = "How many Newton steps the caustic solver takes after its bisections."),
    PARAM(WaterParams, show_residual, .initial = "false", .group = "Diagrams",
          .doc = "Lights the floor by how far the one-ray solver misses: blue is 0.01 mm or less, "
                 "green 1 mm, red 10 cm or more."),
    PARAM(WaterParams, show_rays, .initial = "false",
          .doc = "Draws a row of the sun's rays, along x through the center, bending down to the "
                 "caustic depth."),
};

static Conflict check(const void *fields) {
  const WaterParams *params = fields;
  if (params->reflection == REFLECTION_IMAGE && !params->environment.name)
    return (Conflict){"reflection", "environment",
                      "the reflection \"image\" needs an \"environment\" to reflect"};
  if (params->reflection == REFLECTION_CUBE && params->environment.name &&
      !strchr(params->environment.name, '*'))
    return (Conflict){"reflection", "environment",
                      "a cube's \"environment\" needs a * to stand for px, nx, py, ny, pz and nz, "
                      "as in \"sky_*.png\""};
  return (Conflict){0};
}

static void unload(void *assets) {
  Environment *environment = assets;
  for (int i = 0; i < environment->count; i++)
    assets_release(environment->cache, environment->images[i]);
  free(environment);
}

static void *load(Object *object, World *world, Report *report) {
  static const char *const faces[CUBE_FACES] = {"px", "nx", "py", "ny", "pz", "nz"};
  const WaterParams *params = object->params;
  const char *name = params->reflection == REFLECTION_MIRROR ? NULL : params->environment.name;
  const char *star = name && params->reflection == REFLECTION_CUBE ? strchr(name, '*') : NULL;
  Environment *environment = NEW(Environment, 1);
  environment->cache = world->host->assets;
  bool loaded = true;
  while (loaded && environment->count < (star ? CUBE_FACES : name != NULL)) {
    char *face = star ? text_format("%.*s%s%s", (int)(star - name), name, faces[environment->count],
                                    star + 1)
                      : memory_string(name);
    const char *path =
        sources_require(&world->host->sources, object_place(object, "environment"), face, report);
    const Image *image = environment->images[environment->count++] =
        path ? assets_image(environment->cache, path, report) : NULL;
    loaded = image &&
             (!star ||
              (image->width == image->height && image->width == environment->images[0]->width) ||
              report_error(report, (Place){.file = path},
                           "the faces of a cube must be square and of one size, and this is %dx%d",
                           image->width, image->height));
    free(face);
  }
  if (loaded) return environment;
  unload(environment);
  return NULL;
}

static void clear(void *state) {
  Water *water = state;
  ocean_destroy(water->ocean);
  water->ocean = NULL;
}

static void sync(Object *object, World *world) {
  const WaterParams *params = object->params;
  Water *water = object->state;
  const double fastest_tide = 0.05; /* m at once */
  if (!object->is_built || fabs(params->level - water->last_level) > fastest_tide ||
      object->slots[param_find(&object->type->params, "level")].writer != BY_SCRIPT)
    water->settled_level = params->level;
  water->last_level = params->level;
  if (!params->waves.items) {
    generated_sync(object, world);
    return;
  }
  /* Only an edit to waves that have been playing carries phases over. */
  if (water->ocean || world->loading) water->sea.count = 0;
  clear(water);
  sea_set(&water->sea, params->waves.items, params->waves.count, world->time, world->period);
}

static void step(Object *object, World *world) {
  Ocean *ocean = ((Water *)object->state)->ocean;
  if (ocean) ocean_step(ocean, world->time);
}

/* The cascades and the surf's tiles are made as they are asked for, and most waters need few. */
static size_t footprint(const void *fields) {
  return ((const WaterParams *)fields)->waves.items ? 0 : sizeof(Ocean) + sizeof(CascadeRoom);
}

/* That of the longest written wave, or of the generated ones' peak. */
static double least_period(const void *fields) {
  const WaterParams *params = fields;
  const Wave *waves = params->waves.items;
  Spectrum spectrum = spectrum_of(params->weather);
  double longest = 0;
  for (int i = 0; i < params->waves.count; i++)
    if (waves[i].amplitude > 0) longest = fmax(longest, sqrt(TAU * waves[i].wavelength / GRAVITY));
  for (const WaveSystem *system = spectrum.systems;
       !waves && system < spectrum.systems + WAVE_SYSTEMS; system++)
    if (system->variance > 0) longest = fmax(longest, TAU / system->omega);
  return longest * (1 - 1e-9);
}

static uint64_t hash(const void *state, uint64_t seed) {
  const Water *water = state;
  for (int i = 0; water->ocean && i < CASCADES; i++)
    seed = hash_add(seed, water->ocean->cascades[i].band.hash);
  return hash_bytes(seed, water->sea.terms, (size_t)water->sea.count * sizeof(WaveTerm));
}

static double level(const Object *object) { return ((const WaterParams *)object->params)->level; }

static double settled_level(const Object *object) {
  return ((const Water *)object->state)->settled_level;
}

static double height(const Object *object, double x, double z, double time) {
  const Water *water = object->state;
  double sum = level(object) + (water->ocean ? generated_height(object, x, z, time)
                                             : sea_height(&water->sea, x, z, time));
  int index = -1;
  for (const Object *ripples; (ripples = world_next_ripples(object, &index));)
    sum += ripples->type->ripple.height(ripples, x, z);
  return sum;
}

static Vec2 range(const Object *object) {
  const double focusing =
      1.5; /* Rings that meet rise higher than their peaks were last measured. */
  const Water *water = object->state;
  double reach = water->sea.reach + (water->ocean ? water->ocean->reach : 0);
  int index = -1;
  for (const Object *ripples; (ripples = world_next_ripples(object, &index));)
    reach += focusing * ripples->type->ripple.peak(ripples);
  return (Vec2){level(object) - reach, level(object) + reach};
}

/* inside_water in shaders/lib/water.glsl is the same function. */
static double inside(const Object *object, double x, double z) {
  const WaterParams *params = object->params;
  Vec2 off = {fabs(x - params->center.x), fabs(z - params->center.y)},
       half = {params->size.x / 2, params->size.y / 2};
  if (params->bounds == BOUNDS_NONE) return 1e30;
  return params->bounds == BOUNDS_RECTANGLE
             ? fmin(half.x - off.x, half.y - off.y)
             : (1 - hypot(off.x / half.x, off.y / half.y)) * fmin(half.x, half.y);
}

static uint64_t outline(const Object *object) {
  const WaterParams *params = object->params;
  return params->bounds == BOUNDS_NONE
             ? 0
             : hash_bytes(hash_bytes(params->bounds, &params->center, sizeof(Vec2)), &params->size,
                          sizeof(Vec2));
}

static Vec3 velocity(const Object *object, Vec3 point, double time) {
  const WaterParams *params = object->params;
  const Water *water = object->state;
  point.y -= params->level;
  Vec3 flow =
      vec3_add(sea_flow(&water->sea, point, time), (Vec3){params->current.x, 0, params->current.y});
  if (!water->ocean) return flow;
  Seabed bed = generated_seabed(object);
  return vec3_add(flow, ocean_flow(water->ocean, &bed, point, time));
}

static void flows(const Object *object, double time, const FlowBatch *batch) {
  const WaterParams *params = object->params;
  Vec3 origin = batch->origin;
  origin.y -= params->level;
  FlowTerms terms;
  sea_flow_terms(&((const Water *)object->state)->sea, origin, time, params->current, &terms);
  kernels_fastest()->sum_flows(&terms, batch->at, batch->flow, batch->count);
  if (((const Water *)object->state)->ocean) generated_add_flows(object, time, batch);
}

static bool call_height(MethodCall *call) {
  call->results[0] =
      height(call->object, call->arguments[0], call->arguments[1], call->world->time);
  return true;
}

static bool call_caustic_map(MethodCall *call) {
  const Host *host = call->world->host;
  if (host->ask_gpu) return host->ask_gpu(host->gpu_context, call);
  return report_error(
      call->report, NOWHERE,
      "caustic_map needs OpenGL; run with --headless instead of --no-render or --check");
}

static const Method WATER_METHODS[] = {
    VELOCITY_METHOD,
    {"height", "The height of the surface above a world position, ripples included.", call_height,
     .arguments = {COORDINATE("x"), COORDINATE("z")}, .results = {"y"}, .cost = 100},
    {"caustic_map",
     "Sunlight relative to flat water, on n × n cells of the square centered on (x, z), with x "
     "running fastest. Needs OpenGL.",
     call_caustic_map,
     .arguments = {COORDINATE("x"),
                   COORDINATE("z"),
                   {"size", 1e-3, 1e4, false},
                   {"depth", 0, 1e3, false},
                   {"n", 1, 2048, true}},
     .results = {"light"}, .cost = 2e6, .gives_list = true},
};

const ObjectType water_type = {
    .name = "water",
    .doc = "A sea, a lake or a pool: its waves and surf, with the caustics, color and haze beneath "
           "it.",
    .params = PARAM_TABLE(WaterParams, PARAMS),
    METHODS(WATER_METHODS),
    MAPS(WATER_MAPS),
    .state_size = sizeof(Water),
    .seeded = true,
    .check = check,
    .load = load,
    .unload = unload,
    .least_period = least_period,
    .footprint = footprint,
    .sync = sync,
    .step = step,
    .clear = clear,
    .hash = hash,
    .water = {height, range, level, settled_level, inside, outline, flows},
    .flow = {velocity},
};
