#include "asset/image_write.h"

#include "asset/exr_write.h"
#include "base/exporting.h"
#include "io/file.h"

#include <inttypes.h>
#include <png.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <zlib.h>

MarkText image_mark(uint64_t mark) {
  MarkText told;
  snprintf(told.text, sizeof told.text, "Eelgrass %016" PRIx64, mark);
  return told;
}

static void add_png_bytes(png_structp png, png_bytep bytes, size_t size) {
  text_add(png_get_io_ptr(png), (const char *)bytes, size);
}

static void flush_nothing(png_structp png) { (void)png; }

struct PngWriter {
  png_structp png;
  png_infop info;
  bool has_failed;
};

static bool write_head(const PngWriter *writer, PngShape shape, Text *file) {
  static const int color_types[] = {[PNG_RGBX] = PNG_COLOR_TYPE_RGB,
                                    [PNG_RGBA] = PNG_COLOR_TYPE_RGB_ALPHA,
                                    [PNG_DEEP_GRAY] = PNG_COLOR_TYPE_GRAY,
                                    [PNG_DEEP_RGB] = PNG_COLOR_TYPE_RGB};
  png_structp png = writer->png;
  if (setjmp(png_jmpbuf(png))) return false;
  bool is_deep = shape.pixels >= PNG_DEEP_GRAY;
  png_set_write_fn(png, file, add_png_bytes, flush_nothing);
  /* A dithered picture has no long repeats, so a search for them costs much and saves little. */
  png_set_filter(png, 0, shape.is_data ? PNG_FILTER_PAETH : PNG_FILTER_SUB);
  png_set_compression_strategy(png, Z_RLE);
  png_set_IHDR(png, writer->info, (png_uint_32)shape.width, (png_uint_32)shape.height,
               is_deep ? 16 : 8, color_types[shape.pixels], PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  if (!shape.is_data) png_set_sRGB(png, writer->info, PNG_sRGB_INTENT_PERCEPTUAL);
  MarkText comment = image_mark(shape.mark);
  if (shape.mark)
    png_set_text(png, writer->info,
                 &(png_text){.compression = PNG_TEXT_COMPRESSION_NONE,
                             .key = "Comment",
                             .text = comment.text},
                 1);
  png_write_info(png, writer->info);
  if (shape.pixels == PNG_RGBX) png_set_filler(png, 0, PNG_FILLER_AFTER);
  return true;
}

PngWriter *image_png_begin(PngShape shape, Text *file) {
  PngWriter *writer = NEW(PngWriter, 1);
  writer->png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  writer->info = png_create_info_struct(writer->png);
  writer->has_failed = !writer->info || !write_head(writer, shape, file);
  return writer;
}

/* With no row, the file's end. */
static bool write_more(png_structp png, const unsigned char *row) {
  if (setjmp(png_jmpbuf(png))) return false;
  if (row)
    png_write_row(png, row);
  else
    png_write_end(png, NULL);
  return true;
}

void image_png_add_row(PngWriter *writer, const unsigned char *row) {
  writer->has_failed = writer->has_failed || !write_more(writer->png, row);
}

bool image_png_end(PngWriter *writer, bool has_all_rows) {
  bool is_whole = has_all_rows && !writer->has_failed && write_more(writer->png, NULL);
  png_destroy_write_struct(&writer->png, &writer->info);
  free(writer);
  return is_whole;
}

static bool encode_png(PngShape shape, const unsigned char *pixels, Text *file) {
  PngWriter *writer = image_png_begin(shape, file);
  for (size_t y = 0; y < (size_t)shape.height; y++)
    image_png_add_row(writer, pixels + y * (size_t)shape.width * 4);
  return image_png_end(writer, true);
}

bool image_write_and_free(const char *path, bool encoded, Text *file, Report *report) {
  bool written =
      encoded ? file_write(path, file->data, file->length, report)
              : report_error(report, (Place){.file = path}, OUT_OF_MEMORY " to encode the picture");
  text_free(file);
  return written;
}

bool image_write_png(const char *path, PngShape shape, const unsigned char *pixels,
                     Report *report) {
  Text file = {0};
  return image_write_and_free(path, encode_png(shape, pixels, &file), &file, report);
}

static void add_stb_bytes(void *file, void *bytes, int size) {
  text_add(file, bytes, (size_t)size);
}

bool image_encode_jpeg(const unsigned char *rgbx, int width, int height, int quality, Text *file) {
  return stbi_write_jpg_to_func(add_stb_bytes, file, width, height, 4, rgbx, quality);
}

bool image_write_hdr(const char *path, const float *rgbx, int width, int height, uint64_t mark,
                     Report *report) {
  Text file = {0};
  bool encoded = stbi_write_hdr_to_func(add_stb_bytes, &file, width, height, 4, rgbx);
  if (encoded && mark) {
    char *line = text_format("# %s\n", image_mark(mark).text);
    size_t at = strcspn(file.data, "\n") + 1, length = strlen(line);
    text_put(&file, line);
    memmove(file.data + at + length, file.data + at, file.length - length - at);
    memcpy(file.data + at, line, length);
    free(line);
  }
  return image_write_and_free(path, encoded, &file, report);
}

static bool ends_as_png(FILE *file) {
  static const char ending[] = "IEND\xAE\x42\x60\x82";
  char last[sizeof ending - 1];
  return fseek(file, -(long)sizeof last, SEEK_END) == 0 && fread(last, sizeof last, 1, file) == 1 &&
         memcmp(last, ending, sizeof last) == 0;
}

static bool has_mark(FILE *file, uint64_t mark) {
  char head[128] = "";
  size_t length = fseek(file, 0, SEEK_SET) == 0 ? fread(head, 1, sizeof head - 1, file) : 0;
  for (size_t i = 0; i < length; i++) head[i] = (char)(head[i] ? head[i] : ' ');
  return strstr(head, image_mark(mark).text) != NULL;
}

bool image_is_written(const char *path, int width, int height, uint64_t mark) {
  if (!file_is_regular(path)) return false;
  if (HAS_EXPORTS &&
      exr_is_written(path, width, height, (ExrNote){EXR_MARK, image_mark(mark).text}))
    return true;
  FILE *file = handle_open_stream(path);
  if (!file) return false;
  int found_width = 0, found_height = 0, channels = 0;
  bool written = stbi_info_from_file(file, &found_width, &found_height, &channels) &&
                 found_width == width && found_height == height &&
                 (stbi_is_hdr_from_file(file) || ends_as_png(file)) && has_mark(file, mark);
  fclose(file);
  return written;
}
