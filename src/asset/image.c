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

bool image_decode(Image *image, const void *bytes, size_t size, const char *file, Report *report) {
  const Place place = {.file = file};
  int width = 0, height = 0, channels = 0;
  if (stbi_info_from_memory(bytes, (int)size, &width, &height, &channels) &&
      (width > LARGEST_SIDE || abs(height) > LARGEST_SIDE))
    return report_error(report, place, "the image is %dx%d, over the limit of %d a side", width,
                        height, LARGEST_SIDE);

  Reader reader = {bytes, size, 0, false};
  unsigned char *rgba =
      stbi_load_from_callbacks(&(stbi_io_callbacks){read_bytes, skip_bytes, is_at_end}, &reader,
                               &width, &height, &channels, 4);
  if (!rgba)
    return report_error(report, place,
                        "the image is damaged, or is not a PNG, JPEG, TGA or BMP (%s)",
                        stbi_failure_reason());
  /* Telling the format of a file smaller than the buffer can itself read past its end. */
  bool too_small_to_tell =
      size < STB_BUFFER && (size_t)width * (size_t)height * (size_t)channels < size;
  if ((reader.overrun && !too_small_to_tell) || width < 1 || height < 1) {
    stbi_image_free(rgba);
    return report_error(report, place, "the image is cut off: the file ends before its pixels do");
  }
  *image = (Image){width, height, rgba, false, hash_bytes(0, bytes, size)};
  for (size_t i = 0; i < (size_t)width * (size_t)height; i++)
    image->has_holes |= rgba[4 * i + 3] < 128;
  return true;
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
