#include "render/lamps.h"

#include "render/internal.h"
#include "render/sharing.h"

enum { GRID_HEIGHT = 8, WIDEST_GRID = 64, MOST_LAMPS = LONGEST_LIST / 8 };

typedef struct LampGridBlock {
#include "shaders/blocks/lamp_grid.glsl"
} LampGridBlock;

typedef struct Grid {
  int sides[3];
  double cell;
} Grid;

typedef struct Entry {
  uint32_t cell, lamp;
} Entry;

struct Lamps {
  ARRAY(Lamp) all;
  ARRAY(float) ranges;
  ARRAY(Entry) entries;
  ARRAY(uint32_t) lists; /* Where each cell's list starts, where the last ends, and the lists. */
  Texture lamp_texture, list_texture;
  Block block;
};

Lamps *lamps_create(void) { return NEW(Lamps, 1); }

void lamps_destroy(Lamps *lamps) {
  ARRAY_FREE(&lamps->all);
  ARRAY_FREE(&lamps->ranges);
  ARRAY_FREE(&lamps->entries);
  ARRAY_FREE(&lamps->lists);
  texture_free(&lamps->lamp_texture);
  texture_free(&lamps->list_texture);
  block_free(&lamps->block);
  free(lamps);
}

void lamps_begin(Lamps *lamps) { lamps->all.count = 0; }

void frame_add_lamp(const Frame *frame, Lamp lamp) {
  Lamps *lamps = frame->renderer->lamps;
  if (lamps->all.count < MOST_LAMPS) ARRAY_PUSH(&lamps->all, lamp);
}

static int compare_floats(const void *a, const void *b) {
  return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* A bound on the length of all the lists. */
static double most_entries(const Lamps *lamps, Grid grid) {
  double sum = 0;
  ARRAY_EACH (lamp, &lamps->all) {
    double across = ceil(2 * lamp->range / grid.cell) + 1;
    sum += lesser(across, grid.sides[0]) * lesser(across, grid.sides[1]) *
           lesser(across, grid.sides[2]);
  }
  return sum;
}

/* Where lamps of very different ranges would make the lists too long, the cells are larger. */
static Grid choose_grid(Lamps *lamps) {
  const double entries_for_each = 200;
  int count = lamps->all.count, side = 4;
  while (side < WIDEST_GRID && side * side < 64 * count) side *= 2;
  lamps->ranges.count = 0;
  ARRAY_EACH (lamp, &lamps->all) ARRAY_PUSH(&lamps->ranges, lamp->range);
  qsort(lamps->ranges.items, (size_t)count, sizeof(float), compare_floats);
  Grid grid = {{side, GRID_HEIGHT, side}, lamps->ranges.items[count / 2] / 2};
  int cells = side * side * GRID_HEIGHT;
  double budget = lesser(entries_for_each * count + 2 * cells, LONGEST_LIST - cells - 1);
  if (8.0 * count > budget) return (Grid){{1, 1, 1}, grid.cell};
  while (most_entries(lamps, grid) > budget) grid.cell *= 1.5;
  return grid;
}

static void enter_lamp(Lamps *lamps, Grid grid, int index) {
  const Lamp *lamp = &lamps->all.items[index];
  double radius = lamp->range / grid.cell, gaps[3][WIDEST_GRID];
  uint32_t places[3][WIDEST_GRID];
  int counts[3];
  for (int axis = 0; axis < 3; axis++) {
    double center = lamp->position[axis] / grid.cell, first = floor(center - radius),
           span = floor(center + radius) - first + 1;
    counts[axis] = (int)lesser(span, grid.sides[axis]);
    for (int i = 0; i < counts[axis]; i++) {
      double gap = greater(fabs(first + i + 0.5 - center) - 0.5, 0);
      gaps[axis][i] = span > grid.sides[axis] ? 0 : gap * gap;
      places[axis][i] = (uint32_t)(((int64_t)first + i) & (grid.sides[axis] - 1));
    }
  }
  for (int z = 0; z < counts[2]; z++)
    for (int y = 0; y < counts[1]; y++)
      for (int x = 0; x < counts[0]; x++) {
        if (gaps[0][x] + gaps[1][y] + gaps[2][z] > radius * radius) continue;
        uint32_t row = places[2][z] * (uint32_t)grid.sides[1] + places[1][y];
        ARRAY_PUSH(&lamps->entries,
                   (Entry){row * (uint32_t)grid.sides[0] + places[0][x], (uint32_t)index});
      }
}

/* A counting sort, which keeps the lamps in their order, so that sums do not depend on the grid. */
static void make_lists(Lamps *lamps, int cells) {
  int length = cells + 1 + lamps->entries.count;
  uint32_t *lists = lamps->lists.items =
      memory_reserve(lamps->lists.items, &lamps->lists.capacity, length, sizeof(uint32_t));
  lamps->lists.count = length;
  memset(lists, 0, (size_t)(cells + 1) * sizeof(uint32_t));
  ARRAY_EACH (entry, &lamps->entries) lists[entry->cell]++;
  uint32_t end = (uint32_t)cells + 1;
  for (int cell = 0; cell <= cells; cell++) lists[cell] = end += lists[cell];
  for (int i = lamps->entries.count - 1; i >= 0; i--)
    lists[--lists[lamps->entries.items[i].cell]] = lamps->entries.items[i].lamp;
}

void lamps_publish(Lamps *lamps, const Frame *frame) {
  if (!frame_defined(frame, NULL, "LAMPS")) return;
  Grid grid = lamps->all.count ? choose_grid(lamps) : (Grid){{1, 1, 1}, 1};
  lamps->entries.count = 0;
  for (int i = 0; i < lamps->all.count; i++) enter_lamp(lamps, grid, i);
  make_lists(lamps, grid.sides[0] * grid.sides[1] * grid.sides[2]);
  texture_write_list(&lamps->lamp_texture, TEXELS_RGBA32F, lamps->all.items, 3 * lamps->all.count);
  texture_write_list(&lamps->list_texture, TEXELS_R32UI, lamps->lists.items, lamps->lists.count);
  LampGridBlock block = {{(float)grid.sides[0], (float)grid.sides[1], (float)grid.sides[2]},
                         (float)(1 / grid.cell)};
  frame_publish_block(frame, NULL, "LampGridBlock", &lamps->block, &block, sizeof block);
  frame_publish_texture(frame, NULL, "u_lamps", &lamps->lamp_texture);
  frame_publish_texture(frame, NULL, "u_lamp_lists", &lamps->list_texture);
}
