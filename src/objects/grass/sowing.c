#include "objects/grass/sowing.h"

#include "base/random.h"
#include "render/draw_type.h"

/* No block is selected from as many as half a window of its own sides away. */
enum { MAP_TILES = (int)(PATTERN_PERIOD / GRASS_TILE), WINDOW = 64, UNUSED_FRAMES = 60 };

/* scramble in shaders/lib/math.glsl. */
static uint32_t scramble(uint32_t bits) {
  bits = (bits ^ (bits >> 16)) * 0x7FEB352DU;
  bits = (bits ^ (bits >> 15)) * 0x846CA68BU;
  return bits ^ (bits >> 16);
}

/* The R2 sequence (Roberts 2018) spreads any first few ranks evenly over the tile. */
static float place_in_tile(uint32_t even, uint32_t quirk, float jitter) {
  float place = (float)(int32_t)(even >> 8) / 0x1p24F +
                ((float)(int32_t)(quirk & 255) * (1.0F / 255) - 0.5F) * jitter + 1;
  return (place - (float)(int)place) * (float)GRASS_TILE;
}

static bool can_grow(const GrassField *field, const GrassPlot *plot, Vec2 place, uint32_t quirks) {
  Vec3 root = {place.x, grass_plot_height(plot, place), place.y};
  return (quirks & 255) * 7 % 255 <
         255 * grass_most_growth(&field->land, root, plot->spread + GROUND_MESH_ERROR);
}

/* Adds those that the sowing lacks, under `orders`. */
static void sow_tile(Sowing *sowing, const GrassField *field, const GrassPlot *plot, int64_t x,
                     int64_t z, double orders) {
  uint32_t column = (uint32_t)x % MAP_TILES, row = (uint32_t)z % MAP_TILES,
           seed = scramble(column + MAP_TILES * row) + field->seed, shift = scramble(seed);
  float first = (float)(scramble(seed + 1) & 0xFFFF) / 0x10000;
  for (int rank = (int)greater(sowing->orders - 2, 0); (float)rank + first < orders; rank++) {
    if ((float)rank + first < sowing->orders) continue;
    uint32_t step = (uint32_t)rank, quirks = scramble(seed + 0x9E3779B9U * (step + 1));
    float jitter = 1 / sqrtf((float)rank + 4),
          across = place_in_tile(0xC13FA9A9U * step + (shift << 16), quirks, jitter),
          along = place_in_tile(0x91E10DA5U * step + (shift & 0xFFFF0000U), quirks >> 8, jitter);
    Vec2 place = {(double)x * GRASS_TILE + across, (double)z * GRASS_TILE + along};
    if (!plot->is_patchy || can_grow(field, plot, place, quirks))
      ARRAY_PUSH(&sowing->plants,
                 (PlacedPlant){(float)(column * GRASS_TILE) + across,
                               (float)(row * GRASS_TILE) + along, (float)rank + first, quirks});
  }
}

static int compare_order(const void *a, const void *b) {
  float first = ((const PlacedPlant *)a)->order, second = ((const PlacedPlant *)b)->order;
  return first != second ? (first > second) - (first < second) : memcmp(a, b, sizeof(PlacedPlant));
}

void sowing_grow(Sowing *sowing, const GrassField *field, const GrassPlot *plot, double orders) {
  const double spare = 1.2; /* So that it does not grow with every step of the eye. */
  if (orders <= sowing->orders) return;
  orders = lesser(spare * orders, field->density * GRASS_TILE * GRASS_TILE + 1);
  int had = sowing->plants.count;
  for (int64_t z = plot->z; z < plot->z + plot->side; z++)
    for (int64_t x = plot->x; x < plot->x + plot->side; x++)
      sow_tile(sowing, field, plot, x, z, orders);
  sowing->orders = orders;
  if (plot->side > 1 && sowing->plants.count > had)
    qsort(sowing->plants.items + had, (size_t)(sowing->plants.count - had), sizeof(PlacedPlant),
          compare_order);
}

Sowing *sowings_find(Sowings *sowings, const GrassField *field, const GrassPlot *plot,
                     uint64_t layout) {
  if (!sowings->slots) sowings->slots = NEW(Sowing *, GRASS_BLOCK_SIZES * WINDOW * WINDOW);
  int size = __builtin_ctz((unsigned)plot->side),
      slot = (size * WINDOW + (int)(((uint64_t)plot->z >> size) % WINDOW)) * WINDOW +
             (int)(((uint64_t)plot->x >> size) % WINDOW);
  Sowing *sowing = sowings->slots[slot];
  if (!sowing) {
    sowing = sowings->slots[slot] = NEW(Sowing, 1);
    ARRAY_PUSH(&sowings->all, sowing);
  }
  uint64_t name = hash_add(hash_add(layout + field->seed, (uint64_t)plot->x), (uint64_t)plot->z);
  if (sowing->name != name) sowing->plants.count = 0, sowing->orders = 0;
  sowing->name = name, sowing->slot = slot, sowing->used = sowings->turn;
  return sowing;
}

static void forget_before(Sowings *sowings, int64_t turn) {
  for (int i = sowings->all.count - 1; i >= 0; i--) {
    Sowing *sowing = sowings->all.items[i];
    if (sowing->used >= turn) continue;
    sowings->slots[sowing->slot] = NULL;
    ARRAY_FREE(&sowing->plants);
    free(sowing);
    ARRAY_REMOVE(&sowings->all, i);
  }
}

void sowings_tidy(Sowings *sowings) { forget_before(sowings, ++sowings->turn - UNUSED_FRAMES); }

void sowings_free(Sowings *sowings) {
  forget_before(sowings, INT64_MAX);
  ARRAY_FREE(&sowings->all);
  free(sowings->slots);
}
