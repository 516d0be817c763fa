#include "objects/terrain/terrain.h"

#include "base/random.h"

static const Param PARAMS[] = {
    PARAM(TerrainParams, level, .initial = "0", .min = -1e6, .max = 1e6, .slider_min = -30,
          .slider_max = 30, .unit = "m", .doc = "The mean height."),
    PARAM(TerrainParams, amplitude, .initial = "1", .min = 0, .max = 1e4, .slider_max = 20,
          .unit = "m", .doc = "The hills' greatest departure from the level."),
    PARAM(TerrainParams, slope, .initial = "[0, 0]", .min = -100, .max = 100, .slider_min = -0.5,
          .slider_max = 0.5, .doc = "[dy/dx, dy/dz], added on top of the hills."),
    PARAM(TerrainParams, hill_size, .initial = "36", .min = 0.1, .max = 1e6, .slider_min = 2,
          .slider_max = 300, .unit = "m",
          .doc = "The distance from a large hill to the next hollow."),
    PARAM(TerrainParams, roughness, .initial = "0.35", FRACTION,
          .doc = "Each octave's height over that of the one before."),
    PARAM(TerrainParams, octaves, .initial = "4", .min = 1, .max = 12,
          .doc = "Layers of noise, each half the size of the one before."),
    PARAM(TerrainParams, color, .initial = "\"#cdb98f\"", .doc = "The color of bare ground."),
    PARAM(TerrainParams, rock_color, .initial = "\"#6f6a5e\"", .doc = "The color of steep ground."),
    PARAM(TerrainParams, ripples, .initial = "1", .min = 0, .max = 4,
          .doc = "The depth of the ripples in bare sand."),
};

GroundPoint terrain_at(const TerrainShape *shape, double x, double z) {
  Noise hills = shape->amplitude > 0 ? noise_fractal(&shape->noise, x, z) : (Noise){0};
  return (GroundPoint){
      shape->level + shape->slope.x * x + shape->slope.y * z + shape->amplitude * hills.value,
      shape->slope.x + shape->amplitude * hills.dx, shape->slope.y + shape->amplitude * hills.dy};
}

static void sync(Object *object, World *world) {
  (void)world;
  const TerrainParams *params = object->params;
  const double numbers[] = {params->level,     params->amplitude, params->slope.x, params->slope.y,
                            params->hill_size, params->roughness, params->octaves};
  *(TerrainShape *)object->state =
      (TerrainShape){.noise = {object->seed, params->hill_size, params->roughness, params->octaves},
                     .level = params->level,
                     .amplitude = params->amplitude,
                     .slope = params->slope,
                     .hash = hash_bytes(object->seed, numbers, sizeof numbers)};
}

static GroundPoint ground_at(const Object *object, double x, double z) {
  return terrain_at(object->state, x, z);
}

static Vec2 ground_range(const Object *object, double x, double z) {
  const TerrainShape *shape = object->state;
  double mean = shape->level + shape->slope.x * x + shape->slope.y * z;
  return (Vec2){mean - shape->amplitude, mean + shape->amplitude};
}

static bool call_height(MethodCall *call) {
  call->results[0] = ground_at(call->object, call->arguments[0], call->arguments[1]).height;
  return true;
}

static bool call_normal(MethodCall *call) {
  return method_return(
      call, 0, ground_normal(ground_at(call->object, call->arguments[0], call->arguments[1])));
}

static const Method TERRAIN_METHODS[] = {
    {"height", "The ground's height.", call_height, .arguments = {COORDINATE("x"), COORDINATE("z")},
     .results = {"y"}},
    {"normal", "The ground's upward unit normal.", call_normal,
     .arguments = {COORDINATE("x"), COORDINATE("z")}, .results = {"x", "y", "z"}},
};

const ObjectType terrain_type = {
    .name = "terrain",
    .doc = "Ground without end: fractal Perlin hills on a plane that may slope.",
    .params = PARAM_TABLE(TerrainParams, PARAMS),
    METHODS(TERRAIN_METHODS),
    .state_size = sizeof(TerrainShape),
    .seeded = true,
    .sync = sync,
    .ground = {ground_at, ground_range},
};
