#include "objects/terrain/terrain.h"

#include "asset/assets.h"
#include "base/random.h"
#include "world/bake.h"
#include "world/exhibit.h"

static const Param LANDFORM_ROWS[] = {
    PARAM(Landform, kind, .initial = "\"hill\"", CHOICES("hill", "basin", "flat"),
          .doc = "A hill raises the ground, a basin lowers it, and a flat levels it."),
    PARAM(Landform, x, .handle = HANDLE_X, .initial = "0", ANY_POSITION,
          .doc = "The x of its center."),
    PARAM(Landform, z, .handle = HANDLE_Z, .initial = "0", ANY_POSITION,
          .doc = "The z of its center."),
    PARAM(Landform, radius, .handle = HANDLE_RADIUS, .initial = "10", .min = 0, .max = 1e7,
          .slider_max = 100, .unit = "m", .doc = "Where it fades into the ground round it."),
    PARAM(Landform, height, .handle = HANDLE_HEIGHT, .initial = "2", .min = -1e5, .max = 1e5,
          .slider_min = -10, .slider_max = 30, .unit = "m",
          .doc = "A hill's height, a basin's depth, or a flat's height over the level."),
    PARAM(Landform, core, .initial = "null", .min = 0, .max = 0.99,
          .doc = "The share of the radius that is at that full height. Unless given, it is 0 for a "
                 "hill, 0.2 for a basin and 0.6 for a flat."),
    PARAM(
        Landform, crags, .initial = "0", FRACTION,
        .doc =
            "Carves a hill or a basin into ridges and gullies, by up to this share of its height."),
};
static const ParamTable LANDFORM_FIELDS = PARAM_TABLE(Landform, LANDFORM_ROWS);

static const Param PARAMS[] = {
    PARAM(TerrainParams, level, .handle = HANDLE_Y, .initial = "0", .min = -1e6, .max = 1e6,
          .slider_min = -30, .slider_max = 30, .unit = "m", .doc = "The mean height."),
    PARAM(TerrainParams, amplitude, .initial = "1", .min = 0, .max = 1e4, .slider_max = 20,
          .unit = "m", .doc = "The hills' greatest departure from the level."),
    PARAM(TerrainParams, slope, .initial = "[0, 0]", .min = -100, .max = 100, .slider_min = -0.5,
          .slider_max = 0.5,
          .doc = "Tilts the whole ground, by the metres that it rises for each metre along x and "
                 "along z."),
    PARAM(TerrainParams, hill_size, .initial = "36", .min = 0.1, .max = 1e6, .slider_min = 2,
          .slider_max = 300, .unit = "m",
          .doc = "The distance from a large hill to the next hollow."),
    PARAM(TerrainParams, roughness, .initial = "0.35", FRACTION,
          .doc = "How high each layer of noise is, as a share of the one before."),
    PARAM(TerrainParams, octaves, .initial = "4", .min = 1, .max = 12,
          .doc =
              "How many layers of noise make the hills. Each is half the size of the one before."),
    PARAM(TerrainParams, landforms, .initial = "[]", .fields = &LANDFORM_FIELDS, .most = 1024,
          .doc = "Hills, basins and flats, applied in order, under the noise."),
    PARAM(TerrainParams, heightmap, .initial = "null", .loads = true, .group = "Heightmap",
          .doc = "A gray image, or a square .r16 or .raw, under the landforms. Black is the level, "
                 "and its top is toward -z."),
    PARAM(TerrainParams, heightmap_center, .handle = HANDLE_PLACE, .initial = "[0, 0]",
          ANY_POSITION, .when = "heightmap",
          .doc = "Where the middle of that image is, as [x, z]."),
    PARAM(TerrainParams, heightmap_size, .handle = HANDLE_EXTENT, .initial = "[100, 100]",
          .min = 0.001, .max = 1e7, .slider_max = 1000, .unit = "m", .when = "heightmap",
          .doc = "How far it reaches in x and z. Its edges carry on beyond that."),
    PARAM(TerrainParams, heightmap_height, .initial = "10", .min = -1e5, .max = 1e5,
          .slider_max = 100, .unit = "m", .when = "heightmap",
          .doc = "The height of white over the level."),
    PARAM(TerrainParams, color, .initial = "\"#cdb98f\"", .group = "Surface",
          .doc = "The color of bare ground."),
    PARAM(TerrainParams, rock_color, .initial = "\"#6f6a5e\"", .doc = "The color of steep ground."),
    PARAM(TerrainParams, ripples, .initial = "1", .min = 0, .max = 4,
          .doc = "The depth of the ripples in bare sand."),
};

typedef struct TerrainAssets {
  Assets *cache;
  const GrayImage *map;
} TerrainAssets;

static void *load(Object *object, World *world, Report *report) {
  const char *name = ((const TerrainParams *)object->params)->heightmap.name;
  const char *path =
      name ? sources_require(&world->host->sources, object_place(object, "heightmap"), name, report)
           : NULL;
  TerrainAssets assets = {world->host->assets,
                          path ? assets_gray_image(world->host->assets, path, report) : NULL};
  return name && !assets.map ? NULL : memory_copy(&assets, sizeof assets);
}

static void unload(void *loaded) {
  TerrainAssets *assets = loaded;
  if (assets->map) assets_release(assets->cache, assets->map);
  free(assets);
}

static void sync(Object *object, World *world) {
  (void)world;
  const TerrainParams *params = object->params;
  const GrayImage *map = object->assets ? ((const TerrainAssets *)object->assets)->map : NULL;
  Terrain *terrain = object->state;
  terrain->relief =
      (Relief){.level = params->level,
               .amplitude = params->amplitude,
               .slope = params->slope,
               .noise = {object->seed, params->hill_size, params->roughness, params->octaves},
               .landforms = params->landforms.items,
               .landform_count = params->landforms.count};
  if (map)
    terrain->relief.map = (Heightmap){map->samples,
                                      map->width,
                                      map->height,
                                      params->heightmap_center,
                                      params->heightmap_size,
                                      params->heightmap_height,
                                      map->below,
                                      map->above};
  /* Every row before the first color shapes the ground. */
  terrain->hash = hash_add(object->seed, map ? map->hash : 0);
  for (int i = 0; PARAMS[i].kind != PARAM_COLOR; i++)
    terrain->hash = value_hash(&object->slots[i].value, terrain->hash);
}

static GroundPoint ground_at(const Object *object, double x, double z) {
  return relief_at(&((const Terrain *)object->state)->relief, x, z);
}
static Vec2 ground_range(const Object *object, double x, double z, double reach) {
  return relief_range(&((const Terrain *)object->state)->relief, x, z, reach);
}
static double ground_steepest(const Object *object, double x, double z, double reach) {
  return relief_steepest(&((const Terrain *)object->state)->relief, x, z, reach);
}
static uint64_t ground_shape(const Object *object) {
  return ((const Terrain *)object->state)->hash;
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

/* As shaders/terrain/terrain.frag, without its patterns. */
static Color paint(const Object *object, GroundPoint point) {
  const TerrainParams *params = object->params;
  Color sand = params->color, rock = params->rock_color;
  double rocky = smoothstep(0.61, 0.7, hypot(point.slope_x, point.slope_z));
  return (Color){mix(sand.r, rock.r, rocky), mix(sand.g, rock.g, rocky),
                 mix(sand.b, rock.b, rocky)};
}

static void exhibit(Object *object, Exhibit *shown) {
  (void)object;
  shown->paint = paint;
}

static void height_at(const Bake *bake, Vec2 point, float *texel) {
  *texel = (float)ground_at(bake->object, point.x, point.y).height;
}

/* The range is that of the texels themselves, so that a PNG spends all its levels on them. */
static bool plan_heights(Bake *bake) {
  const double usual_side = 256; /* m */
  if (bake->side == 0) bake->side = usual_side;
  bake->fits_range = true;
  return true;
}

static void fill_heights(Bake *bake) { bake_each(bake, height_at); }

static const BakeMap TERRAIN_MAPS[] = {
    {"heights", "The ground's height, over a square that is 256 m across unless given.", "m", 1,
     .takes_square = true, .is_still = true, .plan = plan_heights, .fill = fill_heights},
};

const ObjectType terrain_type = {
    .name = "terrain",
    .doc = "Ground without end. Its hills are random, and lie over any landforms or heightmap of "
           "your own.",
    .params = PARAM_TABLE(TerrainParams, PARAMS),
    METHODS(TERRAIN_METHODS),
    EXHIBIT(exhibit),
    MAPS(TERRAIN_MAPS),
    .state_size = sizeof(Terrain),
    .seeded = true,
    .load = load,
    .unload = unload,
    .sync = sync,
    .ground = {ground_at, ground_range, ground_shape, ground_steepest},
};
