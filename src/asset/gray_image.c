#include "asset/gray_image.h"

#include "asset/terraces.h"
#include "base/random.h"

#include <math.h>

/* Maps mark a hole in their data with a number far past this. */
static const float FARTHEST = 1e6F;

/* 0 unless the count is a square. */
static int64_t side_of(size_t count) {
  int64_t side = llround(sqrt((double)count));
  return (size_t)(side * side) == count ? side : 0;
}

/* Twice a square is never a square, so the length tells 16 bits from 8. */
static bool read_bare(Raster *raster, ImageFile file, Report *report) {
  const unsigned char *bytes = (const unsigned char *)file.bytes->data;
  size_t size = file.bytes->length;
  int64_t deep = size % 2 ? 0 : side_of(size / 2),
          side = deep || text_ends_with(file.path, ".r16") ? deep : side_of(size);
  *raster = (Raster){.channels = 1};
  if (!side)
    return report_error(report, (Place){.file = file.path},
                        "%zu bytes are not a square of 16-bit samples; save a heightmap that is "
                        "not square as PNG",
                        size);
  if (!raster_shape(raster, file, side, side, deep ? SAMPLES_16 : SAMPLES_8, report) ||
      !raster_allocate(raster, file, report))
    return false;
  if (!deep) memcpy(raster->samples, bytes, size);
  for (size_t i = 0; deep && i < size / 2; i++)
    ((uint16_t *)raster->samples)[i] = (uint16_t)(bytes[2 * i] | bytes[2 * i + 1] << 8);
  return true;
}

static float sample_at(const Raster *raster, size_t index) {
  if (raster->kind == SAMPLES_FLOAT) return ((const float *)raster->samples)[index];
  if (raster->kind == SAMPLES_16) return ((const uint16_t *)raster->samples)[index];
  const uint8_t *pixel = (const uint8_t *)raster->samples + index * (size_t)raster->channels;
  int gray =
      raster->channels == 1 ? pixel[0] : (77 * pixel[0] + 150 * pixel[1] + 29 * pixel[2]) >> 8;
  return (float)gray;
}

static bool convert(GrayImage *image, const Raster *raster, Place place, Report *report) {
  size_t width = (size_t)raster->width, count = width * (size_t)raster->height;
  bool is_coarse = raster->kind != SAMPLES_FLOAT && raster->white <= UINT8_MAX;
  if (!memory_has_room(
          memory_size((uint64_t)count * sizeof(float) * (is_coarse ? 1 + TERRACES_COPIES : 1))))
    return report_error(report, place, OUT_OF_MEMORY " for the image");
  image->width = raster->width, image->height = raster->height;
  float *samples = image->samples = NEW(float, count), lowest = 0, highest = (float)raster->white;
  for (size_t i = 0; i < count; i++) {
    samples[i] = sample_at(raster, i);
    if (!(fabsf(samples[i]) <= FARTHEST))
      return report_error(report, place,
                          "the pixel at %zu, %zu is %g, and a height must be within a million of 0",
                          i % width, i / width, (double)samples[i]);
    if (samples[i] < lowest) lowest = samples[i];
    if (samples[i] > highest) highest = samples[i];
  }
  image->below = -(double)lowest / raster->white;
  image->above = (double)highest / raster->white - 1;
  if (is_coarse) terraces_smooth(samples, image->width, image->height);
  double scale = (double)UINT16_MAX / raster->white;
  for (size_t i = 0; i < count; i++) samples[i] = (float)(samples[i] * scale);
  return true;
}

bool image_decode_gray(GrayImage *image, ImageFile file, Report *report) {
  *image = (GrayImage){.hash = hash_bytes(0, file.bytes->data, file.bytes->length)};
  Raster raster;
  bool is_bare = text_ends_with(file.path, ".r16") || text_ends_with(file.path, ".raw");
  bool read =
      (is_bare ? read_bare(&raster, file, report) : raster_read(&raster, file, 1, report)) &&
      convert(image, &raster, (Place){.file = file.path}, report);
  free(raster.samples);
  if (!read) image_free_gray(image);
  return read;
}

void image_free_gray(GrayImage *image) {
  free(image->samples);
  *image = (GrayImage){0};
}
