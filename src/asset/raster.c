#include "asset/raster.h"

static const size_t SAMPLE_BYTES[] = {[SAMPLES_8] = 1, [SAMPLES_16] = 2, [SAMPLES_FLOAT] = 4};

bool raster_shape(Raster *raster, ImageFile file, int64_t width, int64_t height, SampleKind kind,
                  Report *report) {
  Place place = {.file = file.path};
  int64_t most = (int64_t)file.limits->most[LIMIT_IMAGE_SIDE];
  /* What is kept of a pixel: a height, or four bytes, and four floats too in a high range. */
  size_t kept = raster->channels == 4 && kind == SAMPLES_FLOAT ? 4 + 4 * sizeof(float) : 4;
  if (width < 1 || height < 1) return report_error(report, place, "the image has no pixels");
  if (width > most || height > most)
    return report_error(report, place, "the image is %lldx%lld, over %s", (long long)width,
                        (long long)height, limit_describe(file.limits, LIMIT_IMAGE_SIDE).text);
  if ((uint64_t)(width * height) > file.room / kept)
    return report_error(report, place, "with this image the scene's assets are over %s",
                        limit_describe(file.limits, LIMIT_ASSET_MEMORY).text);
  raster->width = (int)width, raster->height = (int)height, raster->kind = kind;
  raster->white = kind == SAMPLES_8 ? UINT8_MAX : kind == SAMPLES_16 ? UINT16_MAX : 1;
  return true;
}

bool raster_allocate(Raster *raster, ImageFile file, Report *report) {
  size_t bytes = (size_t)raster->width * (size_t)raster->height * (size_t)raster->channels *
                 SAMPLE_BYTES[raster->kind];
  if (!memory_has_room(bytes))
    return report_error(report, (Place){.file = file.path}, OUT_OF_MEMORY " for the image");
  raster->samples = memory_new(bytes, 1);
  return true;
}

bool raster_refuse_cut_off(ImageFile file, Report *report) {
  return report_error(report, (Place){.file = file.path},
                      "the image is cut off: the file ends before its pixels do");
}
