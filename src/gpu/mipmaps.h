/* Mipmaps of images, made on the CPU, so that they are the same on every device. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

static inline int mipmap_half(int side) { return side > 1 ? side / 2 : 1; }

/* Replaces RGBA texels with those of the next level. Color in sRGB is averaged as light. In a
 * cut-out, a texel's color counts as much as its alpha. */
void mipmap_halve(uint8_t *rgba, int width, int height, bool is_srgb, bool is_cut_out);
/* Prepares the first level of an image that is cut out where its alpha is under `cutoff`. Each
 * smaller level's alpha is then the share of its texel that is left, so a shader can keep the cover
 * at any distance. */
void mipmap_harden_alpha(uint8_t *rgba, int width, int height, int cutoff);
