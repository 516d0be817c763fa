#include "asset/image.h"

#include "base/file.h"
#include "base/random.h"

#include <stb_image.h>
#include <stb_image_write.h>

enum { LARGEST_SIDE = 8192, STB_BUFFER = 128 };

/* stb_image pads a cut-off TGA, BMP or JPEG with zeros and calls that success, so this reader notes
 * when it is asked for bytes that are not there. */
typedef struct Reader {
  const char *bytes;
  size_t size, at;
  bool overrun;
} Reader;

static int read_bytes(void *context, char *to, int wanted) {
  Reader *reader = context;
  size_t left = reader->size - reader->at, count = (size_t)wanted < left ? (size_t)wanted : left;
  /* A request to refill its buffer may fall short; any other is for bytes that it needs. */
  reader->overrun |= count < (size_t)wanted && (wanted != STB_BUFFER || count == 0);
  memcpy(to, reader->bytes + reader->at, count);
  reader->at += count;
  return (int)count;
}

static void skip_bytes(void *context, int count) {
  Reader *reader = context;
  reader->at =
      (size_t)count < reader->size - reader->at ? reader->at + (size_t)count : reader->size;
}

static int is_at_end(void *context) { return ((Reader *)context)->at == ((Reader *)context)->size; }

/* Gives 8-bit RGBA or 16-bit gray, or NULL. */
static void *decode(const void *bytes, size_t size, bool gray, int *width, int *height, Place place,
                    Report *report) {
  int channels = 0;
  if (stbi_info_from_memory(bytes, (int)size, width, height, &channels) &&
      (*width > LARGEST_SIDE || abs(*height) > LARGEST_SIDE)) {
    report_error(report, place, "the image is %dx%d, over the limit of %d a side", *width, *height,
                 LARGEST_SIDE);
    return NULL;
  }
  Reader reader = {bytes, size, 0, false};
  const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
  void *pixels =
      gray ? (void *)stbi_load_16_from_callbacks(&callbacks, &reader, width, height, &channels, 1)
           : (void *)stbi_load_from_callbacks(&callbacks, &reader, width, height, &channels, 4);
  /* Telling the format of a file smaller than the buffer can itself read past its end. */
  bool too_small_to_tell =
      pixels && size < STB_BUFFER && (size_t)*width * (size_t)*height * (size_t)channels < size;
  if (pixels && *width > 0 && *height > 0 && (!reader.overrun || too_small_to_tell)) return pixels;
  if (pixels)
    report_error(report, place, "the image is cut off: the file ends before its pixels do");
  else
    report_error(report, place, "the image is damaged, or is not a PNG, JPEG, TGA or BMP (%s)",
                 stbi_failure_reason());
  stbi_image_free(pixels);
  return NULL;
}

bool image_decode(Image *image, const void *bytes, size_t size, const char *file, Report *report) {
  *image = (Image){.hash = hash_bytes(0, bytes, size)};
  image->rgba =
      decode(bytes, size, false, &image->width, &image->height, (Place){.file = file}, report);
  for (size_t i = 0; image->rgba && i < (size_t)image->width * (size_t)image->height; i++)
    image->has_holes |= image->rgba[4 * i + 3] < 128;
  return image->rgba != NULL;
}

bool image_decode_gray(GrayImage *image, const void *bytes, size_t size, const char *file,
                       Report *report) {
  *image = (GrayImage){.hash = hash_bytes(0, bytes, size)};
  image->samples =
      decode(bytes, size, true, &image->width, &image->height, (Place){.file = file}, report);
  return image->samples != NULL;
}

void image_free_gray(GrayImage *image) {
  stbi_image_free(image->samples);
  *image = (GrayImage){0};
}

void image_free(Image *image) {
  stbi_image_free(image->rgba);
  *image = (Image){0};
}

static void collect(void *context, void *bytes, int size) {
  text_add(context, bytes, (size_t)size);
}

bool image_write_png(const char *path, const unsigned char *rgb, int width, int height,
                     Report *report) {
  Text png = {0};
  bool written = stbi_write_png_to_func(collect, &png, width, height, 3, rgb, width * 3)
                     ? file_write(path, png.data, png.length, report)
                     : report_error(report, (Place){.file = path},
                                    "there is not enough memory to encode the picture");
  text_free(&png);
  return written;
}
