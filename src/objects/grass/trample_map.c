#include "objects/grass/trample_map.h"

#include "base/random.h"

#define TILE_SIZE (TRAMPLE_SIDE * TRAMPLE_CELL)

/* Texels across a tile. trampling_at in shaders/lib/cover.glsl has the levels' sides. */
static const int TILE_TEXELS[TRAIL_LEVELS] = {TRAMPLE_SIDE, 8, 2, 1};
static const double USED = 0.45; /* Of a level's side, each way from the eye. */

static int window_of(int level) { return TRAIL_TEXELS / TILE_TEXELS[level]; }

int trample_map_levels_needed(const Trample *trample, Vec3 eye) {
  const double margin = 3; /* Tiles: its own width, and what filtering reaches. */
  double furthest = -1;
  ARRAY_EACH (tile, &trample->tiles) {
    furthest = greater(furthest, margin + greater(fabs((double)(*tile)->x - eye.x / TILE_SIZE),
                                                  fabs((double)(*tile)->z - eye.z / TILE_SIZE)));
  }
  int levels = furthest >= 0;
  while (levels && levels < TRAIL_LEVELS && furthest > USED * window_of(levels - 1)) levels++;
  return levels;
}

void trample_map_move(TrampleMap *map, const RenderTarget *target, int first_layer, int levels) {
  map->first_layer = first_layer, map->levels = levels;
  for (int level = 0; level < levels; level++) {
    map->shown[level].count = 0;
    target_use_part(target, first_layer + level, ATTACHMENT_COLOR);
    target_clear(target, ATTACHMENT_COLOR, NULL);
  }
}

/* A square of cells: the count at which the last will be upright, the way that they lie, and the
 * share of them that stand. */
static void summarize(const TrampleTile *tile, double epoch, int left, int top, int side,
                      float *texel) {
  double shift = tile->base - epoch, last = 0, lying = 0;
  Vec2 way = {0};
  for (int z = top; z < top + side; z++)
    for (int x = left; x < left + side; x++) last = greater(last, tile->upright_at[z][x] + shift);
  double first = greater(last - 1, 0);
  for (int z = top; z < top + side; z++) {
    for (int x = left; x < left + side; x++) {
      double flat = side == 1 ? 1
                              : smoothstep(first, mix(first, last, 0.55) + 1e-9,
                                           tile->upright_at[z][x] + shift);
      lying += flat;
      way.x += flat * tile->direction[z][x][0], way.y += flat * tile->direction[z][x][1];
    }
  }
  double scale = lying > 0 ? 1 / (127 * lying) : 0;
  put_vec4(texel, (Vec3){last, way.x * scale, way.y * scale},
           lying > 0 ? 1 - lying / (side * side) : 0);
}

/* With no tile, upright grass. */
static void upload(const TrampleMap *map, const Texture *texture, int level, ShownTile place,
                   const TrampleTile *tile) {
  float texels[TRAMPLE_SIDE * TRAMPLE_SIDE][4];
  int side = TILE_TEXELS[level], cells = TRAMPLE_SIDE / side, mask = window_of(level) - 1;
  memset(texels, 0, (size_t)(side * side) * sizeof texels[0]);
  for (int i = 0; tile && i < side * side; i++)
    summarize(tile, map->epoch, i % side * cells, i / side * cells, cells, texels[i]);
  texture_write(texture,
                (TexelBox){(int)(place.x & mask) * side, (int)(place.z & mask) * side,
                           map->first_layer + level, side, side},
                texels);
}

/* Both lists are in the order of the tiles. Moves `at` up to the place, and returns what is there.
 */
static const ShownTile *seek(const ShownTiles *list, int *at, ShownTile place) {
  for (; *at < list->count; ++*at) {
    const ShownTile *tile = &list->items[*at];
    if (tile->z > place.z || (tile->z == place.z && tile->x >= place.x))
      return tile->z == place.z && tile->x == place.x ? tile : NULL;
  }
  return NULL;
}

static void update_level(TrampleMap *map, const Texture *texture, int level, const Trample *trample,
                         Vec3 eye) {
  int window = window_of(level), at = 0;
  int64_t first_x = (int64_t)round(eye.x / TILE_SIZE) - window / 2,
          first_z = (int64_t)round(eye.z / TILE_SIZE) - window / 2;
  ShownTiles old = map->shown[level], *next = &map->next;
  next->count = 0;
  ARRAY_EACH (each, &trample->tiles) {
    const TrampleTile *tile = *each;
    if (tile->x >= first_x && tile->x < first_x + window && tile->z >= first_z &&
        tile->z < first_z + window)
      ARRAY_PUSH(next, (ShownTile){tile->x, tile->z, hash_number(tile->hash, map->epoch)});
  }
  /* What has gone comes first, since another tile may have taken its place. */
  ARRAY_EACH (tile, &old) {
    if (!seek(next, &at, *tile)) upload(map, texture, level, *tile, NULL);
  }
  at = 0;
  ARRAY_EACH (tile, next) {
    const ShownTile *before = seek(&old, &at, *tile);
    if (!before || before->hash != tile->hash)
      upload(map, texture, level, *tile, trample_find(trample, tile->x, tile->z));
  }
  map->shown[level] = *next;
  *next = old;
}

void trample_map_update(TrampleMap *map, const Texture *texture, const Trample *trample, Vec3 eye) {
  map->epoch = floor(trample->recovered);
  for (int level = 0; level < map->levels; level++) update_level(map, texture, level, trample, eye);
}

void trample_map_free(TrampleMap *map) {
  for (int level = 0; level < TRAIL_LEVELS; level++) ARRAY_FREE(&map->shown[level]);
  ARRAY_FREE(&map->next);
}
