#include "objects/grass/grass_sowing.h"

#include "render/frame.h"

enum { MAP_TILES = (int)(PATTERN_PERIOD / GRASS_TILE) };
/* How far a clump draws a root from where it was sown, and how far the mesh of the ground may be
 * from the ground itself, in metres. */
static const double CLUMPING = 0.15, MESH_ERROR = 0.06;

typedef struct Tile {
  const GrassField *field;
  const View *view;
  Vec3 corner; /* On the block's plane, relative to the eye. */
  Vec2 slope;
  double spread;
  bool is_cut, is_patchy; /* By an edge of the view, and by grass_most_growth. */
} Tile;

/* scramble in shaders/lib/math.glsl. */
static uint32_t scramble(uint32_t bits) {
  bits = (bits ^ (bits >> 16)) * 0x7FEB352DU;
  bits = (bits ^ (bits >> 15)) * 0x846CA68BU;
  return bits ^ (bits >> 16);
}

static Vec3 point_of(const Tile *tile, double x, double z) {
  return vec3_add(tile->corner, (Vec3){x, x * tile->slope.x + z * tile->slope.y, z});
}

/* Whether a plant whose root is within `doubt` of this one can be in view. A negative doubt asks
 * whether all such roots are. */
static bool is_in_view(const Tile *tile, Vec3 root, double doubt) {
  double height = tile->field->height;
  return view_sees_ball(tile->view, vec3_step(root, VEC3_UP, 0.3 * height),
                        0.75 * height + CLUMPING + tile->spread + doubt);
}

/* Plants of a lower order than this show somewhere within `doubt` of the root. */
static double orders_at(const Tile *tile, Vec3 root, double doubt) {
  const GrassField *field = tile->field;
  root.y = greater(fabs(root.y) - tile->spread, 0);
  double away = vec3_length(root) - doubt, kept = field->near / greater(away, field->near);
  return away < field->far ? field->density * GRASS_TILE * GRASS_TILE * kept * kept : 0;
}

static bool can_show(const Tile *tile, Vec3 root, Sown plant) {
  double luck = (plant.quirks & 255) * 7 % 255 / 255.0;
  return plant.order <= orders_at(tile, root, 0) && (!tile->is_cut || is_in_view(tile, root, 0)) &&
         (!tile->is_patchy ||
          luck < grass_most_growth(tile->field, vec3_add(root, tile->view->eye), tile->spread));
}

/* The R2 sequence (Roberts 2018) spreads any first few ranks evenly over the tile. */
static float place_in_tile(uint32_t even, uint32_t quirk, float jitter) {
  float place = (float)(even >> 8) / 0x1p24F + ((float)(quirk & 255) / 255 - 0.5F) * jitter + 1;
  return (place - (float)(int)place) * (float)GRASS_TILE;
}

static void sow_tile(const Tile *tile, int64_t x, int64_t z, double orders, SownPlants *plants) {
  uint32_t column = (uint32_t)x % MAP_TILES, row = (uint32_t)z % MAP_TILES,
           seed = scramble(column + MAP_TILES * row) + tile->field->seed, shift = scramble(seed);
  float first = (float)(scramble(seed + 1) & 0xFFFF) / 0x10000;
  int ranks = (int)(orders - first + 1);
  plants->items =
      memory_reserve(plants->items, &plants->capacity, plants->count + ranks + 1, sizeof(Sown));
  for (uint32_t rank = 0; rank < (uint32_t)ranks; rank++) {
    uint32_t quirks = scramble(seed + 0x9E3779B9U * (rank + 1));
    float jitter = 1 / sqrtf((float)rank + 4),
          across = place_in_tile(0xC13FA9A9U * rank + (shift << 16), quirks, jitter),
          along = place_in_tile(0x91E10DA5U * rank + (shift & 0xFFFF0000U), quirks >> 8, jitter);
    Sown plant = {(float)(column * GRASS_TILE) + across, (float)(row * GRASS_TILE) + along,
                  (float)rank + first, quirks};
    plants->items[plants->count] = plant;
    plants->count += !tile->view || can_show(tile, point_of(tile, across, along), plant);
  }
}

void grass_sow(const GrassField *field, const View *view, const GrassBlock *block,
               SownPlants *plants) {
  Tile tile = {.field = field,
               .view = view,
               .slope = {block->plane.slope_x, block->plane.slope_z},
               .spread = block->spread + MESH_ERROR,
               .is_patchy = grass_is_patchy(field, block)};
  double half = GRASS_TILE / 2,
         radius = vec3_length((Vec3){half, half * (fabs(tile.slope.x) + fabs(tile.slope.y)), half});
  for (int64_t z = block->z; z < block->z + block->side; z++) {
    for (int64_t x = block->x; x < block->x + block->side; x++) {
      if (!view) {
        sow_tile(&tile, x, z, field->density * GRASS_TILE * GRASS_TILE, plants);
        continue;
      }
      double rise = ((double)(x - block->x) - block->side / 2.0) * tile.slope.x +
                    ((double)(z - block->z) - block->side / 2.0) * tile.slope.y;
      tile.corner = vec3_sub((Vec3){(double)x * GRASS_TILE, block->plane.height + rise * GRASS_TILE,
                                    (double)z * GRASS_TILE},
                             view->eye);
      Vec3 middle = point_of(&tile, half, half);
      tile.is_cut = !is_in_view(&tile, middle, -radius);
      if (!tile.is_cut || is_in_view(&tile, middle, radius))
        sow_tile(&tile, x, z, orders_at(&tile, middle, radius), plants);
    }
  }
}
