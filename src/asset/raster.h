/* The samples of an image file, at the depth that the file has. */
#pragma once

#include "base/limit.h"

#include <stdint.h>

typedef struct ImageFile {
  const Text *bytes;
  const char *path; /* Gets the blame. */
  const LimitSet *limits;
  size_t room; /* Bytes of asset memory that are still free. */
} ImageFile;

typedef enum SampleKind { SAMPLES_8, SAMPLES_16, SAMPLES_FLOAT } SampleKind;

typedef struct Raster {
  int width, height;
  int channels; /* 1 for gray or 4 for RGBA. A reader may give 4 where 1 was asked for. */
  SampleKind kind;
  int white;     /* The greatest whole sample. Floats are linear, with white at 1. */
  void *samples; /* Top row first, for the caller to free. */
} Raster;

/* Tells the format by the file's contents. Asked for RGBA, it gives 8 bits up to 255, or floats. */
bool raster_read(Raster *raster, ImageFile file, int channels, Report *report);

/* ---- For the readers of formats. Each is handed a raster with only `channels` set. */

/* Sets the size and the kind, unless that is over a limit. */
bool raster_shape(Raster *raster, ImageFile file, int64_t width, int64_t height, SampleKind kind,
                  Report *report);
/* Gives a shaped raster its samples, all 0. */
bool raster_allocate(Raster *raster, ImageFile file, Report *report);
bool raster_refuse_cut_off(ImageFile file, Report *report);

bool raster_read_stb(Raster *raster, ImageFile file, Report *report);
bool raster_read_webp(Raster *raster, ImageFile file, Report *report);
bool raster_read_netpbm(Raster *raster, ImageFile file, Report *report);
bool raster_read_radiance(Raster *raster, ImageFile file, Report *report);
bool raster_read_exr(Raster *raster, ImageFile file, Report *report);
