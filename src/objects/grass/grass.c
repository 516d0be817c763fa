#include "objects/grass/grass.h"

#include "base/random.h"

static const Param PATCH_ROWS[] = {
    PARAM(Patch, x, .handle = HANDLE_X, ANY_POSITION, .doc = "The x of its center."),
    PARAM(Patch, z, .handle = HANDLE_Z, ANY_POSITION, .doc = "The z of its center."),
    PARAM(Patch, radius, .handle = HANDLE_RADIUS, .initial = "5", .min = 0, .max = 1e6,
          .slider_max = 50, .unit = "m", .doc = "How far it reaches."),
};
static const ParamTable PATCH_FIELDS = PARAM_TABLE(Patch, PATCH_ROWS);

static const Param PARAMS[] = {
    PARAM(GrassParams, ground, .initial = "null", .roles = ROLE_GROUND,
          .doc = "The ground that it grows on. With none, it grows at height 0."),
    PARAM(GrassParams, density, .initial = "800", .min = 0, .max = 20000, .slider_max = 2000,
          .unit = "blades/m²", .doc = "How thick it grows, up close."),
    PARAM(GrassParams, height, .initial = "0.6", .min = 0, .max = 50, .slider_max = 2, .unit = "m",
          .doc = "The length of a usual blade."),
    PARAM(GrassParams, width, .initial = "0.008", .min = 0, .max = 2, .slider_max = 0.05,
          .unit = "m", .group = "Blades", .doc = "The width of a blade."),
    PARAM(GrassParams, height_variation, .initial = "0.5", FRACTION,
          .doc = "How much clumps and blades differ in length."),
    PARAM(GrassParams, lean, .initial = "1", .min = 0, .max = 4,
          .doc = "How much blades curve over by themselves."),
    PARAM(GrassParams, taper, .initial = "1", FRACTION,
          .doc = "1 narrows a blade along its length; 0 keeps it a ribbon until the tip."),
    PARAM(GrassParams, sway, .initial = "null", .roles = ROLE_FLOW, .group = "Wind and trampling",
          .doc = "The wind or the water that bends it."),
    PARAM(GrassParams, flexibility, .initial = "1", .min = 0, .max = 20, .slider_max = 4,
          .when = "sway", .doc = "How far that bends it."),
    PARAM(GrassParams, color, .initial = "\"#6c9034\"", .group = "Colors",
          .doc = "The color of the tips."),
    PARAM(GrassParams, root_color, .initial = "\"#213a14\"", .doc = "The color of the roots."),
    PARAM(GrassParams, dry_color, .initial = "\"#a89c56\"",
          .doc = "The color that the tips of dry clumps take."),
    PARAM(GrassParams, dryness, .initial = "0.35", FRACTION, .doc = "How much of it is dry."),
    PARAM(GrassParams, coverage, .initial = "1", FRACTION, .group = "Where it grows",
          .doc = "Below 1, it grows in random beds that cover about this share of the ground."),
    PARAM(GrassParams, patch_size, .initial = "6", .min = 0.1, .max = 1e4, .slider_max = 50,
          .unit = "m", .doc = "The size of those beds."),
    PARAM(GrassParams, patches, .initial = "null", .fields = &PATCH_FIELDS, .most = MOST_PATCHES,
          .doc = "If given, it grows only inside these circles."),
    PARAM(GrassParams, heights, .initial = "[-1e9, 1e9]", ANY_POSITION, .slider_min = -30,
          .slider_max = 30, .check = param_check_ascending, .joins = JOINS_ASHORE,
          .doc = "[low, high]: it grows only where the ground is between these heights."),
    PARAM(GrassParams, max_slope, .initial = "90", .min = 0, .max = 90, .unit = "°",
          .doc = "It grows only where the ground is no steeper than this."),
    PARAM(GrassParams, flowers, .initial = "0", .min = 0, .max = 500, .slider_max = 20,
          .unit = "1/m²", .group = "Flowers and seeds",
          .doc = "How many flowers there are. They grow in drifts."),
    PARAM(GrassParams, flower_color, .initial = "\"#f4f1e6\"", .when = "flowers",
          .doc = "The color of most flowers."),
    PARAM(GrassParams, second_flower_color, .initial = "\"#d8402c\"", .when = "flowers",
          .doc = "The color of the rest."),
    PARAM(GrassParams, seed_heads, .initial = "0", .min = 0, .max = 500, .slider_max = 40,
          .unit = "1/m²", .doc = "How many tall stalks there are that end in a head of seeds."),
    PARAM(GrassParams, seed_color, .initial = "\"#c2ae7c\"", .when = "seed_heads",
          .doc = "The color of those heads."),
    PARAM(GrassParams, seed_shape, .initial = "\"ear\"", CHOICES("ear", "plume", "cattail"),
          .is_added = true, .when = "seed_heads",
          .doc = "Those heads are ears of grain, the feathery plumes of reeds, or cattails."),
    PARAM(GrassParams, tramplers, .initial = "[]", .roles = ROLE_BODY, .most = 1024,
          .group = "Wind and trampling",
          .doc = "Objects that flatten it within their crush_radius, along their whole motion."),
    PARAM(GrassParams, recovery, .initial = "30", .min = 0, .max = 1e9, .slider_max = 120,
          .unit = "s", .doc = "How long flat grass takes to stand up again."),
    PARAM(GrassParams, show_detail, .initial = "false", .group = "Diagrams",
          .doc = "Colors blades by their mesh, from red, the finest, through yellow to blue, and "
                 "checkers the blocks that are culled together."),
};

static void clear(void *state) { trample_free(state); }

static void step(Object *object, World *world) {
  const GrassParams *params = object->params;
  trample_recover(object->state, TICK_SECONDS / fmax(params->recovery, TICK_SECONDS));
  for (int i = 0; i < params->tramplers.count; i++) {
    const Object *trampler = world_follow(world, params->tramplers.items[i], ROLE_BODY);
    if (!trampler) continue;
    Vec3 from = trampler->before.position, to = trampler->now.position;
    trample_stamp(object->state, (Vec2){from.x, from.z}, (Vec2){to.x, to.z},
                  trampler->type->body.crush_radius(trampler));
  }
}

static uint64_t hash(const void *state, uint64_t seed) {
  const Trample *trample = state;
  ARRAY_EACH (tile, &trample->tiles) seed = hash_add(seed, (*tile)->hash);
  return hash_number(seed, trample->recovered);
}

static bool call_trample(MethodCall *call) {
  Vec2 at = {call->arguments[0], call->arguments[1]};
  trample_stamp(call->object->state, at, at, call->arguments[2]);
  return true;
}

static bool call_flattened(MethodCall *call) {
  call->results[0] = trample_flatness(call->object->state, call->arguments[0], call->arguments[1]);
  return true;
}

static const Method GRASS_METHODS[] = {
    {"trample",
     "Flattens the grass fully at (x, z), falling off linearly to nothing at the radius.",
     call_trample, .arguments = {COORDINATE("x"), COORDINATE("z"), {"radius", 0, 100, false}},
     .cost = 300, .acts = true},
    {"flattened", "From 0 where the grass is upright to 1 where it is flat.", call_flattened,
     .arguments = {COORDINATE("x"), COORDINATE("z")}, .results = {"flatness"}},
};

const ObjectType grass_type = {
    .name = "grass",
    .doc = "Grass without end, in a meadow or on the sea floor.",
    .params = PARAM_TABLE(GrassParams, PARAMS),
    METHODS(GRASS_METHODS),
    .state_size = sizeof(Trample),
    .seeded = true,
    .step = step,
    .clear = clear,
    .hash = hash,
};
