/* Textures. An all-zero one is empty. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* A texel is given as one value for each channel: a byte for 8 bits, a uint32_t for UI, and a float
 * for F, whether 16 or 32 bits of it are kept. */
typedef enum TextureFormat {
  TEXELS_NONE,
  TEXELS_R8,
  TEXELS_RGBA8,
  TEXELS_SRGBA8,
  TEXELS_R16F,
  TEXELS_RG16F,
  TEXELS_RGBA16F,
  TEXELS_R32F,
  TEXELS_RGBA32F,
  TEXELS_R32UI,
  TEXELS_RGBA32UI,
  TEXELS_DEPTH24,
  TEXELS_DEPTH32F,
  TEXELS_DEPTH32F_STENCIL
} TextureFormat;

typedef struct TextureShape {
  int width, height;
  int layers; /* More than 0 makes an array. */
  TextureFormat format;
  bool repeats, mipmaps, nearest;
  bool one_level; /* Reads the nearest mipmap alone, which halves the work in software. */
  bool cube;      /* Its six faces are written as layers. */
  bool compares;  /* A depth texture for a shadow sampler. */
} TextureShape;

typedef struct Texture {
  unsigned id, kind;
  TextureShape shape;
} Texture;

typedef enum TextureEdge { EDGE_REPEATS, EDGE_CLAMPS, EDGE_MIRRORS } TextureEdge;

/* More choices than a shape has. */
typedef struct TextureReading {
  TextureEdge across, down;
  bool nearest_magnified, nearest_minified;
} TextureReading;

typedef struct TexelBox {
  int x, y, layer, width, height;
} TexelBox;

bool texture_shapes_equal(TextureShape a, TextureShape b);
/* Makes the texture anew, with undefined texels, unless it has this shape already. Tells which. */
bool texture_fit(Texture *texture, TextureShape shape);
void texture_set_reading(const Texture *texture, TextureReading reading);
/* Rows have no padding. */
void texture_write(const Texture *texture, TexelBox box, const void *texels);
/* Writes a whole layer of four bytes a texel, and its mipmaps. A `cutoff` over 0 makes it a
 * cut-out, as gpu/mipmaps.h says. SOFT_CUTOFF keeps its alpha, and only weighs colors by that. */
enum { SOFT_CUTOFF = -1 };
void texture_write_image(const Texture *texture, int layer, const uint8_t *rgba, int cutoff);
/* Makes it hold a list, which LIST_ITEM in shaders/lib/math.glsl reads. It only ever grows. */
enum { LIST_WIDTH = 1024, LONGEST_LIST = 2048 * LIST_WIDTH };
void texture_write_list(Texture *texture, TextureFormat format, const void *items, int count);
void texture_make_mipmaps(const Texture *texture);
void texture_free(Texture *texture);
/* OpenGL's name for a format, for the rest of gpu/. */
unsigned texture_storage(TextureFormat format);
