#include "export/map_file.h"

#include "base/vector.h"

void map_file_open(MapFile *file, MapShape shape) {
  static const ExrChannel gray[] = {{"Y", false}},
                          color[] = {{"R", false}, {"G", false}, {"B", false}};
  bool is_gray = shape.channels == 1;
  MarkText mark = image_mark(shape.mark);
  *file = (MapFile){shape, .row = memory_new((size_t)shape.width * (size_t)shape.channels, 2)};
  if (shape.is_exr)
    file->exr =
        exr_begin((ExrShape){shape.width, shape.height, is_gray ? gray : color, shape.channels,
                             &(ExrNote){EXR_MARK, shape.mark ? mark.text : NULL}, .note_count = 1},
                  &file->bytes);
  else
    file->png = image_png_begin((PngShape){shape.width, shape.height,
                                           is_gray ? PNG_DEEP_GRAY : PNG_DEEP_RGB, shape.mark,
                                           .is_data = true},
                                &file->bytes);
}

static void add_png_row(const MapFile *file, const float *values, size_t count) {
  double scale = UINT16_MAX / (file->shape.high - file->shape.low);
  for (size_t i = 0; i < count; i++) {
    unsigned level = (unsigned)clamp((values[i] - file->shape.low) * scale + 0.5, 0, UINT16_MAX);
    file->row[2 * i] = (unsigned char)(level >> 8), file->row[2 * i + 1] = (unsigned char)level;
  }
  image_png_add_row(file->png, file->row);
}

void map_file_add_rows(MapFile *file, const float *texels, int count) {
  size_t stride = (size_t)file->shape.width * (size_t)file->shape.channels;
  for (int y = 0; y < count; y++, texels += stride) {
    if (file->shape.is_exr)
      exr_add_row(file->exr, texels);
    else
      add_png_row(file, texels, stride);
  }
}

bool map_file_close(MapFile *file, const char *path, Report *report) {
  bool is_encoded = file->png ? image_png_end(file->png, path != NULL) : exr_end(file->exr),
       is_written = !path || image_write_and_free(path, is_encoded, &file->bytes, report);
  text_free(&file->bytes);
  free(file->row);
  *file = (MapFile){0};
  return is_written;
}
