/* PNG, JPEG, TGA, BMP and GIF, through stb_image. */
#include "asset/jpeg_tables.h"
#include "asset/orientation.h"
#include "asset/raster.h"

#include <errno.h>
#include <stb_image.h>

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

static bool refuse(ImageFile file, Report *report) {
  Place place = {.file = file.path};
  const char *why = stbi_failure_reason();
  if (errno == ENOMEM) return report_error(report, place, OUT_OF_MEMORY " for the image");
  return report_error(report, place,
                      "the image is damaged, or is not a PNG, JPEG, WebP or another kind that the "
                      "player reads (%s)",
                      why ? why : "no reason given");
}

/* Only a JPEG is ever turned, so the samples are bytes. */
static bool turn_upright(Raster *raster, ImageFile file, Report *report) {
  int orientation = orientation_read((const unsigned char *)file.bytes->data, file.bytes->length);
  if (orientation == ORIENTATION_UPRIGHT) return true;
  if (!memory_has_room((size_t)raster->width * (size_t)raster->height * (size_t)raster->channels))
    return report_error(report, (Place){.file = file.path}, OUT_OF_MEMORY " for the image");
  void *upright = orientation_apply(orientation, raster->samples, (size_t)raster->channels,
                                    &raster->width, &raster->height);
  free(raster->samples);
  raster->samples = upright;
  return true;
}

static void *load(Raster *raster, Reader *reader) {
  const stbi_io_callbacks calls = {read_bytes, skip_bytes, is_at_end};
  int *width = &raster->width, *height = &raster->height;
  if (raster->kind == SAMPLES_16)
    return stbi_load_16_from_callbacks(&calls, reader, width, height, &(int){0}, raster->channels);
  return stbi_load_from_callbacks(&calls, reader, width, height, &(int){0}, raster->channels);
}

bool raster_read_stb(Raster *raster, ImageFile file, Report *report) {
  const stbi_uc *bytes = (const stbi_uc *)file.bytes->data;
  int size = (int)file.bytes->length, width = 0, height = 0, channels = 0;
  Reader reader = {file.bytes->data, file.bytes->length, 0, false};
  if (!jpeg_tables_are_sound(bytes, file.bytes->length))
    return report_error(report, (Place){.file = file.path}, "the JPEG image is damaged or cut off");
  errno = 0;
  if (!stbi_info_from_memory(bytes, size, &width, &height, &channels)) return refuse(file, report);
  SampleKind kind =
      raster->channels == 1 && stbi_is_16_bit_from_memory(bytes, size) ? SAMPLES_16 : SAMPLES_8;
  /* A BMP that is stored from the top has a negative height. */
  if (!raster_shape(raster, file, width, llabs(height), kind, report)) return false;
  errno = 0;
  raster->samples = load(raster, &reader);
  if (!raster->samples) return refuse(file, report);
  /* Telling the format of a file smaller than the buffer can itself read past its end. */
  bool too_small_to_tell =
      size < STB_BUFFER && (int64_t)raster->width * raster->height * channels < size;
  if (reader.overrun && !too_small_to_tell) return raster_refuse_cut_off(file, report);
  return turn_upright(raster, file, report);
}
