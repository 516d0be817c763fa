/* A flipbook: frames side by side in one image, in rows from the top left. Only one row of them is
 * held at a time. */
#pragma once

#include "export/map_file.h"

typedef struct Sheet {
  MapShape cell;
  int columns, rows, added;
  float *band;
  MapFile file;
} Sheet;

/* Sets the columns and the rows, or reports what would fit. With 0 `columns` it is about square. */
bool sheet_lay_out(Sheet *sheet, int width, int height, int64_t frames, int columns,
                   Report *report);
/* Every cell has the shape of the first. */
void sheet_add(Sheet *sheet, MapShape cell, const float *texels);
/* Cells that are left over hold zeros. With no `path`, it is thrown away. */
bool sheet_close(Sheet *sheet, const char *path, Report *report);
