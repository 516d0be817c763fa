#include "gpu/readback.h"

#include "gpu/gl.h"

static size_t row_bytes(const Readback *readback) {
  return readback->width * readback_pixel_bytes(readback->linear);
}

void readback_start(Readback *readback, const RenderTarget *target) {
  size_t old_size = row_bytes(readback) * readback->height;
  readback->width = (size_t)target->shape.color.width;
  readback->height = (size_t)target->shape.color.height;
  readback->linear = target->shape.color.format != TEXELS_RGBA8;
  size_t size = row_bytes(readback) * readback->height;
  if (!device.can.reads_buffers) {
    readback->texels = memory_resize(readback->texels, size, 1);
    target_read(target, readback->texels);
    return;
  }
  if (!readback->buffer) glGenBuffers(1, &readback->buffer);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
  if (size != old_size) glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)size, NULL, GL_STREAM_READ);
  /* With a pack buffer bound, the pointer is an offset into it. */
  target_read(target, NULL);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  glFlush();
}

bool readback_finish(const Readback *readback, void *pixels) {
  enum { ROWS_AT_ONCE = 128 };
  size_t row = row_bytes(readback);
  const char *texels = readback->texels;
  char *band = texels ? NULL : memory_new(ROWS_AT_ONCE, row);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
  for (size_t y = 0; y < readback->height; y++) {
    size_t left = readback->height - y;
    if (!texels && y % ROWS_AT_ONCE == 0)
      glGetBufferSubData(GL_PIXEL_PACK_BUFFER, (GLintptr)(y * row),
                         (GLsizeiptr)((left < ROWS_AT_ONCE ? left : ROWS_AT_ONCE) * row), band);
    const char *from = texels ? texels + y * row : band + y % ROWS_AT_ONCE * row;
    memcpy((char *)pixels + (left - 1) * row, from, row);
  }
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  free(band);
  return glGetError() == GL_NO_ERROR;
}

void readback_free(Readback *readback) {
  if (readback->buffer) glDeleteBuffers(1, &readback->buffer);
  free(readback->texels);
  *readback = (Readback){0};
}
