/* The contents of a uniform block.
 *
 * A block's fields are declared once, in a file of shaders/blocks that is both C and GLSL: a struct
 * includes it, with cglm's types, and so does the shader. The two lay it out alike if each vec2
 * starts at a multiple of 8 bytes, and each vec3 at a multiple of 16. The tests compare the sizes.
 */
#pragma once

#include <cglm/types.h>
#include <stddef.h>

/* All-zero is empty. */
typedef struct Block {
  unsigned id;
  size_t size;
} Block;

void block_write(Block *block, const void *bytes, size_t size);
void block_free(Block *block);
