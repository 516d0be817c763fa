#include "objects/grass/grass_tiles.h"

/* A block is taken whole from this many of its own sides away. */
static const double SIDES_AWAY = 7;

typedef struct Selection {
  const GrassField *field;
  GroundCache *cache;
  const View *view;
  GrassBlocks *blocks;
} Selection;

static bool is_taken_whole(const GrassField *field, const GrassBlock *block) {
  const double few = 48; /* Looking at the ground costs about as much as this many plants. */
  int side = block->plot.side;
  double kept = field->near / greater(block->distance, field->near),
         plants = ceil(field->density * GRASS_TILE * GRASS_TILE * kept * kept) * side * side;
  return side == 1 || plants <= few ||
         block->distance >= SIDES_AWAY * side * GRASS_TILE * (block->plot.nears_limit ? 2 : 1);
}

static void select_block(const Selection *selection, int size, int64_t x, int64_t z) {
  const GrassField *field = selection->field;
  double side = (1 << size) * GRASS_TILE;
  Vec3 low = vec3_sub((Vec3){(double)x * side, 0, (double)z * side}, selection->view->eye),
       gaps = {clamp(0, low.x, low.x + side), 0, clamp(0, low.z, low.z + side)};
  if (vec3_length(gaps) > field->far) return;
  GrassBlock block = {.plot = *ground_cache_plot(selection->cache, size, x, z)};
  if (block.plot.is_bare) return;

  Vec2 ground = grass_plot_heights(&block.plot);
  Vec3 high = vec3_add(low, (Vec3){side, ground.y, side});
  low.y += ground.x;
  gaps.y = clamp(0, low.y, high.y);
  block.distance = vec3_length(gaps);
  double edge = grass_half_width(field, block.distance + side);
  Vec3 reach = {0.7 * field->height + edge, edge, 0.7 * field->height + edge};
  if (block.distance > field->far ||
      !view_sees_box(selection->view, vec3_sub(low, reach),
                     vec3_step(vec3_add(high, reach), VEC3_UP, field->height)))
    return;
  if (is_taken_whole(field, &block)) {
    ARRAY_PUSH(selection->blocks, block);
    return;
  }
  for (int child = 0; child < 4; child++)
    select_block(selection, size - 1, 2 * x + (child & 1), 2 * z + (child >> 1));
}

static int compare_distance(const void *a, const void *b) {
  double first = ((const GrassBlock *)a)->distance, second = ((const GrassBlock *)b)->distance;
  return (first > second) - (first < second);
}

void grass_tiles_select(const GrassField *field, GroundCache *cache, const View *view,
                        GrassBlocks *blocks) {
  const int largest = GRASS_BLOCK_SIZES - 1;
  double side = (1 << largest) * GRASS_TILE;
  blocks->count = 0;
  ground_cache_begin(cache, &field->land);
  for (int64_t z = (int64_t)floor((view->eye.z - field->far) / side);
       (double)z * side < view->eye.z + field->far; z++)
    for (int64_t x = (int64_t)floor((view->eye.x - field->far) / side);
         (double)x * side < view->eye.x + field->far; x++)
      select_block(&(Selection){field, cache, view, blocks}, largest, x, z);
  if (blocks->count)
    qsort(blocks->items, (size_t)blocks->count, sizeof(GrassBlock), compare_distance);
}
