/* Textures, and targets to draw into. An all-zero one of either is empty. */
#pragma once

#include "gpu/gl.h"

typedef struct TextureShape {
  int width, height;
  int layers; /* More than 0 makes an array. */
  GLenum format;
  bool repeats, mipmaps, nearest;
  bool one_level; /* Reads the nearest mipmap alone, which halves the work in software. */
  bool cube;      /* Its six faces are written as layers. */
  bool compares;  /* A depth texture for a shadow sampler. */
} TextureShape;

typedef struct Texture {
  GLuint id;
  GLuint buffer; /* Of a list. */
  GLenum kind;
  bool is_drawn; /* It belongs to a target, so reading it back would wait for the drawing. */
  TextureShape shape;
} Texture;

/* Makes the texture anew, with undefined texels, unless it has this shape already. Tells which. */
bool texture_fit(Texture *texture, TextureShape shape);
/* Writes a box of one layer. `channels` values of `type` make a texel, with no padding. */
void texture_write(const Texture *texture, int x, int y, int layer, int width, int height,
                   int channels, GLenum type, const void *texels);
/* Makes it a list for a usamplerBuffer, of items of 16 bytes. Every driver takes LONGEST_LIST. */
enum { LONGEST_LIST = 65536 };
void texture_write_list(Texture *texture, const void *items, int count);
void texture_make_mipmaps(const Texture *texture);
void texture_bind(const Texture *texture, int unit);
void texture_free(Texture *texture);
/* Bound to a unit, it lasts until the next texture_bind there. */
GLuint sampler_create_unfiltered(void);

typedef struct TargetShape {
  TextureShape color; /* Gives the size, even with a format of 0 for no color. */
  bool depth;
  int samples; /* More than 1 makes it multisampled, and readable only through target_copy. */
} TargetShape;

typedef struct RenderTarget {
  GLuint framebuffer, sample_buffers[2];
  Texture color, depth;
  TargetShape shape;
} RenderTarget;

/* Makes the target anew unless it has this shape already. False if the driver cannot. */
bool target_fit(RenderTarget *target, TargetShape shape);
/* Binds it and sets the viewport. */
void target_use(const RenderTarget *target);
/* The same, for one layer of a depth array. */
void target_use_layer(const RenderTarget *target, int layer);
void target_clear(float red, float green, float blue, float alpha);
/* Copies, and resolves samples. `what` is a mask of buffer bits. */
void target_copy(const RenderTarget *from, const RenderTarget *to, GLbitfield what);
/* Rows from the bottom up, with no padding. */
void target_read(const RenderTarget *target, int channels, GLenum type, void *texels);
void target_free(RenderTarget *target);
