/* Radiance's .hdr (Ward, "Real Pixels", 1991). stb_image never ends on one that is cut off. */
#include "asset/raster.h"

#include <math.h>

enum { RUN = 128, EXPONENT_BIAS = 128 + 8 };

typedef struct Cursor {
  const uint8_t *at, *end;
  bool is_cut_off;
} Cursor;

static uint8_t next_byte(Cursor *cursor) {
  cursor->is_cut_off |= cursor->at == cursor->end;
  return cursor->is_cut_off ? 0 : *cursor->at++;
}

typedef struct Line {
  char text[64]; /* As much as fits. */
} Line;

static Line next_line(Cursor *cursor) {
  Line line = {{0}};
  size_t length = 0;
  for (uint8_t byte = 0; (byte = next_byte(cursor)) != '\n' && !cursor->is_cut_off;)
    if (byte != '\r' && length + 1 < sizeof line.text) line.text[length++] = (char)byte;
  return line;
}

/* Reads such a thing as "-Y 512", and moves past it. 0 if that is not what comes next. */
static int64_t next_side(char **text, const char *axis) {
  *text += strspn(*text, " ");
  return strncmp(*text, axis, 2) == 0 ? strtoll(*text + 2, text, 10) : 0;
}

static bool read_row(Cursor *cursor, uint8_t *row, int width) {
  const uint8_t *start = cursor->at;
  if (width < 8 || cursor->end - start < 4 || start[0] != 2 || start[1] != 2 || start[2] >= RUN) {
    for (int i = 0; i < 4 * width; i++) row[i] = next_byte(cursor);
    return !cursor->is_cut_off;
  }
  if ((start[2] << 8 | start[3]) != width) return false;
  cursor->at += 4;
  for (int channel = 0; channel < 4; channel++) {
    for (int x = 0; x < width;) {
      int code = next_byte(cursor), count = code > RUN ? code - RUN : code;
      if (count == 0 || count > width - x) return false;
      uint8_t repeated = code > RUN ? next_byte(cursor) : 0;
      while (count--) row[4 * x++ + channel] = code > RUN ? repeated : next_byte(cursor);
    }
  }
  return !cursor->is_cut_off;
}

static void put_row(const Raster *raster, int y, const uint8_t *rgbe) {
  float *to = (float *)raster->samples + (size_t)y * (size_t)(raster->width * raster->channels);
  for (int x = 0; x < raster->width; x++, rgbe += 4) {
    float scale = rgbe[3] ? ldexpf(1, rgbe[3] - EXPONENT_BIAS) : 0;
    if (raster->channels == 1) *to++ = (float)(rgbe[0] + rgbe[1] + rgbe[2]) / 3 * scale;
    for (int i = 0; raster->channels == 4 && i < 4; i++) *to++ = i < 3 ? (float)rgbe[i] * scale : 1;
  }
}

bool raster_read_radiance(Raster *raster, ImageFile file, Report *report) {
  const uint8_t *bytes = (const uint8_t *)file.bytes->data;
  Place place = {.file = file.path};
  Cursor cursor = {bytes, bytes + file.bytes->length, false};
  Line line;
  while ((line = next_line(&cursor)).text[0])
    if (strcmp(line.text, "FORMAT=32-bit_rle_xyze") == 0)
      return report_error(report, place, "the image's colors are XYZ; save it as RGB");
  line = next_line(&cursor);
  if (cursor.is_cut_off) return raster_refuse_cut_off(file, report);
  bool is_from_bottom = line.text[0] == '+';
  char *text = line.text;
  int64_t height = next_side(&text, is_from_bottom ? "+Y" : "-Y"), width = next_side(&text, "+X");
  if (!width || !height)
    return report_error(report, place,
                        "the image is damaged, or is not stored in rows from the left");
  if (!raster_shape(raster, file, width, height, SAMPLES_FLOAT, report) ||
      !raster_allocate(raster, file, report))
    return false;

  uint8_t *row = NEW(uint8_t, 4 * width);
  int y = 0;
  for (; y < raster->height && read_row(&cursor, row, raster->width); y++)
    put_row(raster, is_from_bottom ? raster->height - 1 - y : y, row);
  free(row);
  if (cursor.is_cut_off) return raster_refuse_cut_off(file, report);
  return y == height || report_error(report, place, "the image is damaged in row %d", y);
}
