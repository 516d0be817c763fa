/* The one noise texture that every shader shares: see shaders/lib/pattern.glsl. */
#pragma once

#include "base/vector.h"
#include "gpu/texture.h"
#include "render/quality.h"

typedef struct Pattern {
  Texture texture;
  Texture sharp; /* The same without mipmaps, which is nearly twice as quick to read in software. */
  uint16_t *texels;
} Pattern;

void pattern_create(Pattern *pattern, Quality quality);
void pattern_free(Pattern *pattern);
/* The x and y that pattern_texel gives a shader, to within PATTERN_ERROR. */
Vec2 pattern_read(const Pattern *pattern, double u, double v);

#define PATTERN_ERROR 0.015
