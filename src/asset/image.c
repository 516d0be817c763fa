#include "asset/image.h"

#include "base/random.h"
#include "base/vector.h"

#include <stb_image_resize.h>

/* The most that a texture of half floats holds. */
static const float BRIGHTEST = 65504;

static size_t sample_count(const Image *image) {
  return 4 * (size_t)image->width * (size_t)image->height;
}

/* Keeps the light within what can be drawn, with 0 for what is not a number, and fills the bytes.
 */
static void clip_light(Image *image, bool is_opaque) {
  enum { STEPS = 4096 };
  uint8_t srgb[STEPS + 1];
  for (int i = 0; i <= STEPS; i++)
    srgb[i] = (uint8_t)lround(UINT8_MAX * linear_to_srgb((double)i / STEPS));
  for (size_t i = 0; i < sample_count(image); i++) {
    bool is_alpha = i % 4 == 3;
    float value = is_alpha && is_opaque ? 1
                  : image->light[i] > 0 ? image->light[i]
                                        : 0,
          share = value < 1 ? value : 1;
    image->light[i] = is_alpha ? share : value < BRIGHTEST ? value : BRIGHTEST;
    image->rgba[i] = is_alpha ? (uint8_t)lroundf(share * UINT8_MAX) : srgb[(int)(share * STEPS)];
  }
}

bool image_decode(Image *image, ImageFile file, bool is_opaque, Report *report) {
  *image = (Image){.hash = hash_bytes(is_opaque, file.bytes->data, file.bytes->length)};
  Raster raster;
  if (!raster_read(&raster, file, 4, report)) return false;
  image->width = raster.width, image->height = raster.height;
  if (raster.kind == SAMPLES_FLOAT) {
    image->light = raster.samples;
    raster.kind = SAMPLES_8;
    if (!raster_allocate(&raster, file, report)) {
      image_free(image);
      return false;
    }
  }
  image->rgba = raster.samples;
  if (image->light) clip_light(image, is_opaque);
  for (size_t alpha = 3; alpha < sample_count(image); alpha += 4) {
    if (is_opaque) image->rgba[alpha] = UINT8_MAX;
    image->has_holes |= image->rgba[alpha] < 128;
  }
  return true;
}

Image image_shrink(const Image *image, int most, bool is_color) {
  Image small = *image;
  int alpha = is_color ? 3 : STBIR_ALPHA_CHANNEL_NONE;
  small.width = image->width < most ? image->width : most;
  small.height = image->height < most ? image->height : most;
  small.rgba = NEW(unsigned char, sample_count(&small));
  stbir_resize_uint8_generic(image->rgba, image->width, image->height, 0, small.rgba, small.width,
                             small.height, 0, 4, alpha, 0, STBIR_EDGE_WRAP, STBIR_FILTER_BOX,
                             is_color ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, NULL);
  if (!image->light) return small;
  small.light = NEW(float, sample_count(&small));
  stbir_resize_float_generic(image->light, image->width, image->height, 0, small.light, small.width,
                             small.height, 0, 4, alpha, 0, STBIR_EDGE_WRAP, STBIR_FILTER_BOX,
                             STBIR_COLORSPACE_LINEAR, NULL);
  return small;
}

void image_free(Image *image) {
  free(image->rgba);
  free(image->light);
  *image = (Image){0};
}
