#include "asset/indices.h"

void indices_add_grid(Indices *indices, uint32_t first, int columns, int rows) {
  uint32_t row = (uint32_t)columns + 1;
  const uint32_t corners[] = {0, row, row + 1, 0, row + 1, 1};
  for (int band = 0; band < columns; band += GRID_BAND)
    for (int y = 0; y < rows; y++)
      for (int x = band; x < columns && x < band + GRID_BAND; x++)
        for (int i = 0; i < COUNT_OF(corners); i++)
          ARRAY_PUSH(indices, first + (uint32_t)y * row + (uint32_t)x + corners[i]);
}
