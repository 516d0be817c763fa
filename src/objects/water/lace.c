#include "objects/water/lace.h"

#include "base/memory.h"
#include "base/random.h"
#include "base/vector.h"

enum { CELLS = 9, LEVELS = 256 };

typedef struct Nearest {
  double first, second;
  Vec2 from; /* The nearest cell's middle. */
} Nearest;

/* Cells differ in how far they have opened, so some holes are large and others stay shut. */
static Nearest nearest_cells(double x, double z) {
  Nearest nearest = {INFINITY, INFINITY, {0, 0}};
  for (int i = 0; i < 25; i++) {
    int column = (int)floor(x) + i % 5 - 2, row = (int)floor(z) + i / 5 - 2;
    int cell = (column + 2 * CELLS) % CELLS * CELLS + (row + 2 * CELLS) % CELLS;
    Random random = {hash_mix((uint64_t)cell)};
    Vec2 from = {x - column - random_unit(&random), 0};
    from.y = z - row - random_unit(&random);
    double distance = sqrt(from.x * from.x + from.y * from.y) + 0.35 * random_unit(&random);
    if (distance < nearest.first)
      nearest = (Nearest){distance, nearest.first, from};
    else
      nearest.second = lesser(nearest.second, distance);
  }
  return nearest;
}

void lace_fill(int side, float *texels) {
  int counts[LEVELS + 1] = {0};
  for (int i = 0; i < side * side; i++) {
    int row = i / side;
    double x = (double)(i % side) / side, z = (double)row / side;
    Nearest cells = nearest_cells(CELLS * x + 0.2 * sin(TAU * (5 * z + 2 * x)),
                                  CELLS * z + 0.2 * sin(TAU * (4 * x - 3 * z)));
    /* The ratio, unlike the difference, rounds the holes' corners. */
    double open = clamp(0.6 * (1 - cells.first / cells.second) + 0.4 * (1 - cells.first), 0, 1);
    float *texel = &texels[4 * (size_t)i];
    texel[0] = (float)floor(open * (LEVELS - 1));
    texel[1] = (float)clamp(cells.first - 0.2, 0, 1);
    texel[2] = (float)-cells.from.x, texel[3] = (float)-cells.from.y;
    counts[(int)texel[0] + 1]++;
  }
  for (int level = 0; level < LEVELS; level++) counts[level + 1] += counts[level];
  for (int i = 0; i < side * side; i++) {
    int level = (int)texels[4 * (size_t)i];
    texels[4 * (size_t)i] = (float)(counts[level] + counts[level + 1]) / (float)(2 * side * side);
  }
}
