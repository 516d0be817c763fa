#include "asset/image.h"

#include "asset/orientation.h"
#include "base/random.h"
#include "io/file.h"

#include <errno.h>
#include <stb_image.h>
#include <stb_image_resize.h>

enum { STB_BUFFER = 128 };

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

static bool check_size(ImageFile file, size_t pixel_size, Report *report) {
  int width = 0, height = 0, channels = 0;
  Place place = {.file = file.path};
  if (!stbi_info_from_memory((const stbi_uc *)file.bytes->data, (int)file.bytes->length, &width,
                             &height, &channels))
    return true; /* Decoding will say why. */
  /* A BMP that is stored from the top has a negative height. */
  size_t columns = (size_t)llabs(width), rows = (size_t)llabs(height),
         most = file.limits->most[LIMIT_IMAGE_SIDE];
  if (columns > most || rows > most)
    return report_error(report, place, "the image is %zux%zu, over %s", columns, rows,
                        limit_describe(file.limits, LIMIT_IMAGE_SIDE).text);
  return columns * rows * pixel_size <= file.room ||
         report_error(report, place, "with this image the scene's assets are over %s",
                      limit_describe(file.limits, LIMIT_ASSET_MEMORY).text);
}

/* NULL unless it is one of the formats that tools often save and that stb_image cannot read. */
static const char *foreign_format(const Text *bytes) {
  static const struct {
    size_t at;
    const char *mark, *name;
  } formats[] = {
      {8, "WEBP", "WebP"}, {4, "ftyp", "AVIF or HEIC"},   {0, "II*", "TIFF"},
      {0, "MM", "TIFF"},   {0, "v/1", "OpenEXR"},         {0, "DDS ", "DDS"},
      {1, "KTX", "KTX"},   {0, "<", "SVG or a web page"}, {0, "version http", "a Git LFS pointer"}};
  for (int i = 0; i < COUNT_OF(formats); i++)
    if (bytes->length > formats[i].at &&
        strncmp(bytes->data + formats[i].at, formats[i].mark, strlen(formats[i].mark)) == 0)
      return formats[i].name;
  return NULL;
}

static void report_failure(ImageFile file, Report *report) {
  Place place = {.file = file.path};
  const char *format = foreign_format(file.bytes), *why = stbi_failure_reason();
  if (errno == ENOMEM)
    report_error(report, place, OUT_OF_MEMORY " for the image");
  else if (format)
    report_error(report, place, "the image is %s; save it as PNG or JPEG", format);
  else
    report_error(report, place, "the image is damaged, or is not a PNG, JPEG, TGA or BMP (%s)",
                 why ? why : "no reason given");
}

/* Takes the pixels over. */
static void *turn_upright(ImageFile file, void *pixels, size_t pixel_size, int *width, int *height,
                          Report *report) {
  int orientation = orientation_read((const unsigned char *)file.bytes->data, file.bytes->length);
  if (orientation == ORIENTATION_UPRIGHT) return pixels;
  void *upright = NULL;
  if (memory_has_room((size_t)*width * (size_t)*height * pixel_size))
    upright = orientation_apply(orientation, pixels, pixel_size, width, height);
  else
    report_error(report, (Place){.file = file.path}, OUT_OF_MEMORY " for the image");
  free(pixels);
  return upright;
}

/* Gives 8-bit RGBA or 16-bit gray from malloc, as stb_image does, or NULL. */
static void *decode(ImageFile file, bool gray, int *width, int *height, Report *report) {
  size_t size = file.bytes->length, pixel_size = gray ? sizeof(uint16_t) : 4;
  if (!check_size(file, pixel_size, report)) return NULL;
  int channels = 0;
  Reader reader = {file.bytes->data, size, 0, false};
  const stbi_io_callbacks callbacks = {read_bytes, skip_bytes, is_at_end};
  errno = 0;
  void *pixels =
      gray ? (void *)stbi_load_16_from_callbacks(&callbacks, &reader, width, height, &channels, 1)
           : (void *)stbi_load_from_callbacks(&callbacks, &reader, width, height, &channels, 4);
  /* Telling the format of a file smaller than the buffer can itself read past its end. */
  bool too_small_to_tell =
      pixels && size < STB_BUFFER && (size_t)*width * (size_t)*height * (size_t)channels < size;
  if (pixels && *width > 0 && *height > 0 && (!reader.overrun || too_small_to_tell))
    return turn_upright(file, pixels, pixel_size, width, height, report);
  if (pixels)
    report_error(report, (Place){.file = file.path},
                 "the image is cut off: the file ends before its pixels do");
  else
    report_failure(file, report);
  free(pixels);
  return NULL;
}

bool image_decode(Image *image, ImageFile file, bool is_opaque, Report *report) {
  *image = (Image){.hash = hash_bytes(is_opaque, file.bytes->data, file.bytes->length)};
  image->rgba = decode(file, false, &image->width, &image->height, report);
  for (size_t alpha = 3; image->rgba && alpha < image_footprint(image); alpha += 4) {
    if (is_opaque) image->rgba[alpha] = UINT8_MAX;
    image->has_holes |= image->rgba[alpha] < 128;
  }
  return image->rgba != NULL;
}

bool image_decode_gray(GrayImage *image, ImageFile file, Report *report) {
  *image = (GrayImage){.hash = hash_bytes(0, file.bytes->data, file.bytes->length)};
  image->samples = decode(file, true, &image->width, &image->height, report);
  return image->samples != NULL;
}

Image image_shrink(const Image *image, int most, bool is_color) {
  Image small = *image;
  small.width = image->width < most ? image->width : most;
  small.height = image->height < most ? image->height : most;
  small.rgba = NEW(unsigned char, image_footprint(&small));
  stbir_resize_uint8_generic(image->rgba, image->width, image->height, 0, small.rgba, small.width,
                             small.height, 0, 4, is_color ? 3 : STBIR_ALPHA_CHANNEL_NONE, 0,
                             STBIR_EDGE_WRAP, STBIR_FILTER_BOX,
                             is_color ? STBIR_COLORSPACE_SRGB : STBIR_COLORSPACE_LINEAR, NULL);
  return small;
}

void image_free_gray(GrayImage *image) {
  free(image->samples);
  *image = (GrayImage){0};
}

void image_free(Image *image) {
  free(image->rgba);
  *image = (Image){0};
}
