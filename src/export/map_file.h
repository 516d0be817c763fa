/* A map as a 16-bit PNG or as an EXR of floats, encoded in memory from the top row down. */
#pragma once

#include "asset/exr_write.h"
#include "asset/image_write.h"

typedef struct MapShape {
  int width, height, channels;
  bool is_exr;
  double low, high; /* What a PNG's 0 and 65535 stand for. */
  uint64_t mark;
} MapShape;

/* It must stay where it is. All-zero is closed. */
typedef struct MapFile {
  MapShape shape;
  Text bytes;
  PngWriter *png;
  ExrWriter *exr;
  unsigned char *row;
} MapFile;

void map_file_open(MapFile *file, MapShape shape);
void map_file_add_rows(MapFile *file, const float *texels, int count);
/* With no `path`, it is thrown away. */
bool map_file_close(MapFile *file, const char *path, Report *report);
