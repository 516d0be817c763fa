#include "asset/image.h"

#include "base/file.h"

#include <stb_image_write.h>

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
