#include "gpu/readback.h"

void readback_start(Readback *readback, const RenderTarget *target, bool linear) {
  size_t old_size = readback->row_bytes * readback->rows;
  readback->row_bytes = (size_t)target->shape.color.width * readback_pixel_bytes(linear);
  readback->rows = (size_t)target->shape.color.height;
  if (!readback->buffer) glGenBuffers(1, &readback->buffer);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
  if (readback->row_bytes * readback->rows != old_size)
    glBufferData(GL_PIXEL_PACK_BUFFER, (GLsizeiptr)(readback->row_bytes * readback->rows), NULL,
                 GL_STREAM_READ);
  /* With a pack buffer bound, the pointer is an offset into it. */
  target_read(target, linear ? 3 : 4, linear ? GL_FLOAT : GL_UNSIGNED_BYTE, NULL);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  glFlush();
}

bool readback_finish(const Readback *readback, void *pixels) {
  glBindBuffer(GL_PIXEL_PACK_BUFFER, readback->buffer);
  const char *mapped = glMapBuffer(GL_PIXEL_PACK_BUFFER, GL_READ_ONLY);
  for (size_t y = 0; mapped && y < readback->rows; y++)
    memcpy((char *)pixels + y * readback->row_bytes,
           mapped + (readback->rows - 1 - y) * readback->row_bytes, readback->row_bytes);
  bool whole = mapped && glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  return whole;
}

void readback_free(Readback *readback) {
  if (readback->buffer) glDeleteBuffers(1, &readback->buffer);
  *readback = (Readback){0};
}
