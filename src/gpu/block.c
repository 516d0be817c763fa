#include "gpu/block.h"

#include "gpu/gl.h"

void block_write(Block *block, const void *bytes, size_t size) {
  if (!block->id) glGenBuffers(1, &block->id);
  block->size = size;
  glBindBuffer(GL_UNIFORM_BUFFER, block->id);
  glBufferData(GL_UNIFORM_BUFFER, (GLsizeiptr)size, bytes, GL_DYNAMIC_DRAW);
}

void block_free(Block *block) {
  if (!block->id) return;
  glDeleteBuffers(1, &block->id);
  for (int i = 0; i < MOST_BLOCKS; i++)
    if (device.blocks[i] == block->id) device.blocks[i] = 0;
  *block = (Block){0};
}
