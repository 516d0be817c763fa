#include "export/sheet.h"

#include "cli/options.h"

#include <inttypes.h>

static double rows_for(double frames, double columns) { return ceil(frames / columns); }

static bool fits(double width, double height, double frames, double columns) {
  double across = width * columns, down = height * rows_for(frames, columns);
  return across <= LARGEST_SIDE && down <= LARGEST_SIDE && across * down <= MOST_PIXELS;
}

/* The squarest that fits, with a cell left empty only to be much squarer. 0 if none fits. */
static int best_columns(double width, double height, double frames) {
  const double cost_of_waste = 1;
  int best = 0;
  double least = INFINITY;
  for (int columns = 1; columns <= frames && columns * width <= LARGEST_SIDE; columns++) {
    double rows = rows_for(frames, columns), cost = fabs(log(columns * width / (rows * height))) +
                                                    cost_of_waste * (columns * rows > frames);
    if (cost <= least + 1e-9 && fits(width, height, frames, columns)) best = columns, least = cost;
  }
  return best;
}

static double most_frames(double width, double height) {
  double most = 0;
  for (int columns = 1; columns * width <= LARGEST_SIDE; columns++)
    most =
        fmax(most, columns * floor(fmin(LARGEST_SIDE, MOST_PIXELS / (columns * width)) / height));
  return most;
}

static void advise(int width, int height, double frames, Text *advice) {
  int columns = best_columns(width, height, frames);
  if (columns) {
    text_printf(advice, "--sheet %d would fit", columns);
    return;
  }
  text_printf(advice, "%.0f frames of this size would fit", most_frames(width, height));
  while (width > 1 && height > 1 && !best_columns(width, height, frames)) width /= 2, height /= 2;
  if (best_columns(width, height, frames))
    text_printf(advice, ", or all of them at --size %dx%d", width, height);
}

bool sheet_lay_out(Sheet *sheet, int width, int height, int64_t frames, int columns,
                   Report *report) {
  if (!columns) columns = best_columns(width, height, (double)frames);
  if (columns && fits(width, height, (double)frames, columns)) {
    sheet->columns = columns, sheet->rows = (int)rows_for((double)frames, columns);
    return true;
  }
  Text advice = {0};
  advise(width, height, (double)frames, &advice);
  report_error(report, (Place){.file = BAKE_OPTION},
               "this sheet of %" PRId64
               " frames of %dx%d is too large for an image, which has sides of "
               "at most %d and at most %d million pixels; %s",
               frames, width, height, LARGEST_SIDE, MOST_PIXELS / 1000000, advice.data);
  text_free(&advice);
  return false;
}

/* With no `texels`, zeros. */
static void put_cell(Sheet *sheet, const float *texels) {
  size_t stride = (size_t)sheet->cell.width * (size_t)sheet->cell.channels;
  float *corner = sheet->band + (size_t)(sheet->added % sheet->columns) * stride;
  for (size_t y = 0; y < (size_t)sheet->cell.height; y++) {
    float *row = corner + y * stride * (size_t)sheet->columns;
    if (texels)
      memcpy(row, texels + y * stride, stride * sizeof(float));
    else
      memset(row, 0, stride * sizeof(float));
  }
  if (++sheet->added % sheet->columns == 0)
    map_file_add_rows(&sheet->file, sheet->band, sheet->cell.height);
}

void sheet_add(Sheet *sheet, MapShape cell, const float *texels) {
  if (!sheet->band) {
    MapShape whole = sheet->cell = cell;
    whole.width *= sheet->columns, whole.height *= sheet->rows;
    sheet->band = memory_new((size_t)whole.width * (size_t)cell.height,
                             (size_t)cell.channels * sizeof(float));
    map_file_open(&sheet->file, whole);
  }
  put_cell(sheet, texels);
}

bool sheet_close(Sheet *sheet, const char *path, Report *report) {
  while (path && sheet->added < sheet->columns * sheet->rows) put_cell(sheet, NULL);
  free(sheet->band);
  return map_file_close(&sheet->file, path, report);
}
