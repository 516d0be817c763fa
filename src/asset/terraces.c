#include "asset/terraces.h"

#include "base/memory.h"

#include <math.h>

enum { WIDEST_RADIUS = 64 };
static const float MOST_MOVE = 0.9F; /* In steps. */
/* A blur is not taken where, on average, it leaves heights this far outside what rounds to them. */
static const float MOST_MISFIT = 0.02F;

typedef struct Grid {
  int width, height;
  float *spare; /* A copy's worth. */
  double *sums; /* A row's worth, and one more. */
} Grid;

/* The window narrows toward an edge and stays centered, so that a plane is its own blur. */
static int reach_at(int index, int count, int radius) {
  int edge = index < count - 1 - index ? index : count - 1 - index;
  return edge < radius ? edge : radius;
}

static void blur_rows(const Grid *grid, const float *from, float *to, int radius) {
  double *sums = grid->sums;
  sums[0] = 0;
  for (int y = 0; y < grid->height; y++, from += grid->width, to += grid->width) {
    for (int x = 0; x < grid->width; x++) sums[x + 1] = sums[x] + from[x];
    for (int x = 0; x < grid->width; x++) {
      int reach = reach_at(x, grid->width, radius);
      to[x] = (float)((sums[x + reach + 1] - sums[x - reach]) / (2 * reach + 1));
    }
  }
}

static void blur_columns(const Grid *grid, const float *from, float *to, int radius) {
  size_t width = (size_t)grid->width;
  double *sums = memset(grid->sums, 0, width * sizeof *sums);
  for (int y = 0, first = 0, end = 0; y < grid->height; y++, to += width) {
    int reach = reach_at(y, grid->height, radius);
    for (; end <= y + reach; end++)
      for (size_t x = 0; x < width; x++) sums[x] += from[(size_t)end * width + x];
    for (; first < y - reach; first++)
      for (size_t x = 0; x < width; x++) sums[x] -= from[(size_t)first * width + x];
    for (size_t x = 0; x < width; x++) to[x] = (float)(sums[x] / (2 * reach + 1));
  }
}

static void blur(const Grid *grid, const float *from, float *to, int radius) {
  blur_rows(grid, from, grid->spare, radius);
  blur_columns(grid, grid->spare, to, radius);
}

static float within(float value, float low, float high) {
  return value < low ? low : value > high ? high : value;
}

void terraces_smooth(float *heights, int width, int height) {
  size_t count = (size_t)width * (size_t)height;
  Grid grid = {width, height, NEW(float, count), NEW(double, width + 1)};
  float *rounded = memory_copy(heights, count * sizeof *heights), *blurred = NEW(float, count),
        *misfit = NEW(float, count);
  for (int radius = 1; radius <= WIDEST_RADIUS; radius *= 2) {
    blur(&grid, heights, blurred, radius);
    for (size_t i = 0; i < count; i++)
      misfit[i] = within(fabsf(blurred[i] - rounded[i]) - 0.5F, 0, INFINITY);
    blur(&grid, misfit, misfit, radius + 1);
    for (size_t i = 0; i < count; i++) {
      float trust = within(1 - misfit[i] / MOST_MISFIT, 0, 1);
      heights[i] = within(heights[i] + trust * (blurred[i] - heights[i]), rounded[i] - MOST_MOVE,
                          rounded[i] + MOST_MOVE);
    }
  }
  free(grid.spare), free(grid.sums), free(rounded), free(blurred), free(misfit);
}
