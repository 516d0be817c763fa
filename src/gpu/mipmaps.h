/* Mipmaps made on the CPU. For glGenerateMipmap, Mesa's software renderer compiles shaders that it
 * never caches, which takes a tenth of a second for each format at every launch. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline int mipmap_half(int side) { return side > 1 ? side / 2 : 1; }

/* Replaces RGBA texels with those of the next level. Color in sRGB is averaged as light. */
void mipmap_halve(uint8_t *rgba, int width, int height, bool is_srgb);
