/* PGM and PPM, as text or as bytes. stb_image swaps the bytes of 16-bit samples, and ignores the
 * value that the file gives for white. */
#include "asset/raster.h"

#include <ctype.h>

typedef struct Cursor {
  const unsigned char *at, *end;
} Cursor;

/* -1 if no number of a sane size comes next. */
static int next_number(Cursor *cursor) {
  for (bool in_comment = false; cursor->at < cursor->end; cursor->at++) {
    in_comment = *cursor->at == '#' || (in_comment && *cursor->at != '\n' && *cursor->at != '\r');
    if (!in_comment && !isspace(*cursor->at)) break;
  }
  int number = -1;
  for (; cursor->at < cursor->end && isdigit(*cursor->at); cursor->at++) {
    if (number >= 100000000) return -1;
    number = (number < 0 ? 0 : 10 * number) + *cursor->at - '0';
  }
  return number;
}

static int next_bytes(Cursor *cursor, int count) {
  int number = 0;
  for (int i = 0; i < count; i++) number = number << 8 | *cursor->at++;
  return number;
}

static void put_pixel(Raster *raster, size_t index, const int rgb[3], int white) {
  if (raster->channels == 1) {
    ((uint16_t *)raster->samples)[index] =
        (uint16_t)((77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2]) >> 8);
    return;
  }
  uint8_t *pixel = (uint8_t *)raster->samples + 4 * index;
  for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)((rgb[i] * UINT8_MAX + white / 2) / white);
  pixel[3] = UINT8_MAX;
}

bool raster_read_netpbm(Raster *raster, ImageFile file, Report *report) {
  const unsigned char *bytes = (const unsigned char *)file.bytes->data;
  Place place = {.file = file.path};
  Cursor cursor = {bytes + 2, bytes + file.bytes->length};
  int width = next_number(&cursor), height = next_number(&cursor), white = next_number(&cursor);
  if (width < 0 || height < 0 || white < 1 || white > UINT16_MAX)
    return report_error(report, place, "the image's header is damaged");
  if (!raster_shape(raster, file, width, height, raster->channels == 1 ? SAMPLES_16 : SAMPLES_8,
                    report))
    return false;
  if (raster->channels == 1) raster->white = white;

  bool is_text = bytes[1] < '5';
  int colors = bytes[1] == '3' || bytes[1] == '6' ? 3 : 1,
      size = !is_text && white > UINT8_MAX ? 2 : 1;
  size_t count = (size_t)width * (size_t)height;
  /* One white space ends the header. */
  if ((size_t)(cursor.end - cursor.at) <= (uint64_t)count * (size_t)(colors * size))
    return raster_refuse_cut_off(file, report);
  cursor.at++;
  if (!raster_allocate(raster, file, report)) return false;
  for (size_t index = 0; index < count; index++) {
    int rgb[3];
    for (int i = 0; i < 3; i++) {
      rgb[i] = i >= colors ? rgb[0] : is_text ? next_number(&cursor) : next_bytes(&cursor, size);
      if (rgb[i] < 0 && cursor.at == cursor.end) return raster_refuse_cut_off(file, report);
      if (rgb[i] < 0 || rgb[i] > white)
        return report_error(report, place,
                            "the image is damaged: the pixel at %zu, %zu is not from 0 to %d",
                            index % (size_t)width, index / (size_t)width, white);
    }
    put_pixel(raster, index, rgb, white);
  }
  return true;
}
