#include "objects/grass/grass_placement.h"

#include "render/frame.h"

enum { MAP_TILES = (int)(PATTERN_PERIOD / GRASS_TILE) };
/* How far a clump draws a root from where it was placed, and how far the mesh of the ground may be
 * from the ground itself, in metres. */
static const double CLUMPING = 0.15, MESH_ERROR = 0.06;

typedef struct Tile {
  const GrassField *field;
  const View *view;
  Vec3 corner; /* On the block's plane, relative to the eye. */
  Vec2 slope;
  Vec3 eye;
  double spread, margin;      /* The second is how far a plant may stray in any direction. */
  double budget, far_squared; /* The first is the most that order × distance² can be. */
  bool is_cut, is_patchy;     /* By an edge of the view, and by grass_most_growth. */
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
                        0.75 * height + tile->margin + doubt);
}

/* The square of the least distance that a root can be at. */
static double nearest_squared(const Tile *tile, Vec3 root) {
  root.y = greater(fabs(root.y) - tile->spread, 0);
  return vec3_dot(root, root);
}

/* Plants of a lower order than this show at a distance. */
static double orders_at(const GrassField *field, double away) {
  double kept = field->near / greater(away, field->near);
  return away < field->far ? field->density * GRASS_TILE * GRASS_TILE * kept * kept : 0;
}

static bool can_show(const Tile *tile, Vec3 root, PlacedPlant plant) {
  double away_squared = nearest_squared(tile, root);
  if (plant.order * away_squared > tile->budget || away_squared >= tile->far_squared) return false;
  return (!tile->is_cut || is_in_view(tile, root, 0)) &&
         (!tile->is_patchy ||
          (plant.quirks & 255) * 7 % 255 <
              255 * grass_most_growth(&tile->field->land, vec3_add(root, tile->eye), tile->spread));
}

/* The R2 sequence (Roberts 2018) spreads any first few ranks evenly over the tile. */
static float place_in_tile(uint32_t even, uint32_t quirk, float jitter) {
  float place = (float)(int32_t)(even >> 8) / 0x1p24F +
                ((float)(int32_t)(quirk & 255) * (1.0F / 255) - 0.5F) * jitter + 1;
  return (place - (float)(int)place) * (float)GRASS_TILE;
}

/* Those under the order `sure` are taken untested. */
static void place_tile(const Tile *tile, int64_t x, int64_t z, double orders, double sure,
                       PlacedPlants *plants) {
  uint32_t column = (uint32_t)x % MAP_TILES, row = (uint32_t)z % MAP_TILES,
           seed = scramble(column + MAP_TILES * row) + tile->field->seed, shift = scramble(seed);
  float first = (float)(scramble(seed + 1) & 0xFFFF) / 0x10000;
  int ranks = (int)(orders - first + 1), untested = (int)(sure - first + 1);
  if (plants->count + ranks >= plants->capacity)
    plants->items = memory_reserve(plants->items, &plants->capacity, plants->count + ranks + 1,
                                   sizeof(PlacedPlant));
  PlacedPlant *next = plants->items + plants->count;
  for (int rank = 0; rank < ranks; rank++) {
    uint32_t step = (uint32_t)rank, quirks = scramble(seed + 0x9E3779B9U * (step + 1));
    float jitter = 1 / sqrtf((float)rank + 4),
          across = place_in_tile(0xC13FA9A9U * step + (shift << 16), quirks, jitter),
          along = place_in_tile(0x91E10DA5U * step + (shift & 0xFFFF0000U), quirks >> 8, jitter);
    *next = (PlacedPlant){(float)(column * GRASS_TILE) + across, (float)(row * GRASS_TILE) + along,
                          (float)rank + first, quirks};
    next += rank < untested || can_show(tile, point_of(tile, across, along), *next);
  }
  plants->count = (int)(next - plants->items);
}

void grass_place(const GrassField *field, const View *view, const GrassPlot *plot,
                 PlacedPlants *plants) {
  const double all = field->density * GRASS_TILE * GRASS_TILE, half = GRASS_TILE / 2;
  Tile tile = {.field = field,
               .view = view,
               .eye = view ? view->eye : (Vec3){0},
               .slope = {plot->plane.slope_x, plot->plane.slope_z},
               .spread = plot->spread + MESH_ERROR,
               .budget = all * field->near * field->near,
               .far_squared = field->far * field->far,
               .is_patchy = plot->is_patchy};
  double radius = vec3_length((Vec3){half, half * (fabs(tile.slope.x) + fabs(tile.slope.y)), half});
  Vec3 center = {((double)plot->x + plot->side / 2.0) * GRASS_TILE, plot->plane.height,
                 ((double)plot->z + plot->side / 2.0) * GRASS_TILE};
  tile.margin = CLUMPING + tile.spread +
                grass_half_width(field, vec3_distance(center, tile.eye) + radius * plot->side);
  bool is_cut = view && !is_in_view(&tile, vec3_sub(center, tile.eye), -radius * plot->side);
  for (int64_t z = plot->z; z < plot->z + plot->side; z++) {
    for (int64_t x = plot->x; x < plot->x + plot->side; x++) {
      if (!view) {
        place_tile(&tile, x, z, all, all, plants);
        continue;
      }
      Vec3 corner = {(double)x * GRASS_TILE, 0, (double)z * GRASS_TILE};
      corner.y =
          center.y + (corner.x - center.x) * tile.slope.x + (corner.z - center.z) * tile.slope.y;
      tile.corner = vec3_sub(corner, tile.eye);
      Vec3 middle = point_of(&tile, half, half);
      tile.is_cut = is_cut && !is_in_view(&tile, middle, -radius);
      if (tile.is_cut && !is_in_view(&tile, middle, radius)) continue;
      double away = sqrt(nearest_squared(&tile, middle));
      place_tile(&tile, x, z, orders_at(field, away - radius),
                 tile.is_cut || tile.is_patchy ? 0 : orders_at(field, away + radius), plants);
    }
  }
}
