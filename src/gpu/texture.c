#include "gpu/texture.h"

#include "gpu/geometry.h"
#include "gpu/mipmaps.h"

/* Textures are edited on a unit that no program samples. */
enum { EDITING_UNIT = 15 };

static GLenum layout_of(int channels) {
  return (const GLenum[]){GL_RED, GL_RG, GL_RGB, GL_RGBA}[channels - 1];
}

static bool same_shape(TextureShape a, TextureShape b) {
  return a.width == b.width && a.height == b.height && a.layers == b.layers &&
         a.format == b.format && a.repeats == b.repeats && a.mipmaps == b.mipmaps &&
         a.nearest == b.nearest && a.one_level == b.one_level && a.compares == b.compares &&
         a.cube == b.cube;
}

static GLenum face_of(const Texture *texture, int layer) {
  return texture->shape.cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)layer : texture->kind;
}

void texture_bind(const Texture *texture, int unit) {
  if (!texture->id) return;
  glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
  glBindTexture(texture->kind, texture->id);
  glBindSampler((GLuint)unit, 0);
}

GLuint sampler_create_unfiltered(void) {
  GLuint sampler = 0;
  glGenSamplers(1, &sampler);
  glSamplerParameteri(sampler, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
  glSamplerParameteri(sampler, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glSamplerParameteri(sampler, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  return sampler;
}

bool texture_fit(Texture *texture, TextureShape shape) {
  if (texture->id && same_shape(texture->shape, shape)) return false;
  texture_free(texture);
  GLenum kind = shape.cube     ? GL_TEXTURE_CUBE_MAP
                : shape.layers ? GL_TEXTURE_2D_ARRAY
                               : GL_TEXTURE_2D;
  *texture = (Texture){.kind = kind, .shape = shape};
  glGenTextures(1, &texture->id);
  texture_bind(texture, EDITING_UNIT);
  GLenum layout = shape.format == GL_DEPTH_COMPONENT24 ? GL_DEPTH_COMPONENT : GL_RGBA;
  if (shape.layers)
    glTexImage3D(kind, 0, (GLint)shape.format, shape.width, shape.height, shape.layers, 0, layout,
                 GL_FLOAT, NULL);
  for (int face = 0; !shape.layers && face < (shape.cube ? 6 : 1); face++)
    glTexImage2D(face_of(texture, face), 0, (GLint)shape.format, shape.width, shape.height, 0,
                 layout, GL_FLOAT, NULL);

  if (shape.cube) glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  GLint filter = shape.nearest ? GL_NEAREST : GL_LINEAR,
        edge = shape.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
  glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(kind, GL_TEXTURE_MIN_FILTER,
                  !shape.mipmaps    ? filter
                  : shape.one_level ? GL_LINEAR_MIPMAP_NEAREST
                                    : GL_LINEAR_MIPMAP_LINEAR);
  glTexParameteri(kind, GL_TEXTURE_WRAP_S, edge);
  glTexParameteri(kind, GL_TEXTURE_WRAP_T, edge);
  if (shape.compares) glTexParameteri(kind, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
  if (shape.mipmaps && GLAD_GL_EXT_texture_filter_anisotropic && !gl_is_software())
    glTexParameterf(kind, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
  return true;
}

void texture_write(const Texture *texture, int x, int y, int layer, int width, int height,
                   int channels, GLenum type, const void *texels) {
  texture_bind(texture, EDITING_UNIT);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  if (texture->shape.layers)
    glTexSubImage3D(texture->kind, 0, x, y, layer, width, height, 1, layout_of(channels), type,
                    texels);
  else
    glTexSubImage2D(face_of(texture, layer), 0, x, y, width, height, layout_of(channels), type,
                    texels);
}

void texture_write_list(Texture *texture, const void *items, int count) {
  buffer_write(&texture->buffer, GL_TEXTURE_BUFFER, items, (size_t)count * sizeof(uint32_t[4]));
  if (!texture->id) glGenTextures(1, &texture->id);
  texture->kind = GL_TEXTURE_BUFFER;
  texture_bind(texture, EDITING_UNIT);
  glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, texture->buffer);
}

static void make_mipmaps_on_cpu(TextureShape shape) {
  uint8_t *rgba = memory_new((size_t)shape.width * (size_t)shape.height, 4);
  glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
  for (int level = 1; shape.width > 1 || shape.height > 1; level++) {
    mipmap_halve(rgba, shape.width, shape.height, shape.format == GL_SRGB8_ALPHA8);
    shape.width = mipmap_half(shape.width), shape.height = mipmap_half(shape.height);
    glTexImage2D(GL_TEXTURE_2D, level, (GLint)shape.format, shape.width, shape.height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, rgba);
  }
  free(rgba);
}

void texture_make_mipmaps(const Texture *texture) {
  texture_bind(texture, EDITING_UNIT);
  TextureShape shape = texture->shape;
  if (texture->kind == GL_TEXTURE_2D && !texture->is_drawn &&
      (shape.format == GL_RGBA8 || shape.format == GL_SRGB8_ALPHA8) && gl_is_software() &&
      memory_has_room((size_t)shape.width * (size_t)shape.height * 4))
    make_mipmaps_on_cpu(shape);
  else
    glGenerateMipmap(texture->kind);
}

void texture_free(Texture *texture) {
  if (texture->id) glDeleteTextures(1, &texture->id);
  buffer_free(&texture->buffer);
  *texture = (Texture){0};
}

static void attach(RenderTarget *target, GLenum attachment, Texture *texture, TextureShape shape) {
  if (target->shape.samples > 1) {
    GLuint *buffer = &target->sample_buffers[attachment == GL_DEPTH_ATTACHMENT];
    int most = gl_integer(GL_MAX_SAMPLES);
    glGenRenderbuffers(1, buffer);
    glBindRenderbuffer(GL_RENDERBUFFER, *buffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER,
                                     target->shape.samples < most ? target->shape.samples : most,
                                     shape.format, shape.width, shape.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, *buffer);
    return;
  }
  texture_fit(texture, shape);
  texture->is_drawn = true;
  if (shape.layers)
    glFramebufferTextureLayer(GL_FRAMEBUFFER, attachment, texture->id, 0, 0);
  else
    glFramebufferTexture2D(GL_FRAMEBUFFER, attachment, GL_TEXTURE_2D, texture->id, 0);
}

bool target_fit(RenderTarget *target, TargetShape shape) {
  if (target->framebuffer && same_shape(target->shape.color, shape.color) &&
      target->shape.depth == shape.depth && target->shape.samples == shape.samples)
    return true;
  target_free(target);
  target->shape = shape;
  glGenFramebuffers(1, &target->framebuffer);
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  if (shape.color.format) {
    attach(target, GL_COLOR_ATTACHMENT0, &target->color, shape.color);
  } else {
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
  }
  TextureShape depth = shape.color;
  depth.format = GL_DEPTH_COMPONENT24;
  depth.nearest = !depth.compares;
  if (shape.depth) attach(target, GL_DEPTH_ATTACHMENT, &target->depth, depth);
  if (glCheckFramebufferStatus(GL_FRAMEBUFFER) == GL_FRAMEBUFFER_COMPLETE) return true;
  target_free(target);
  return false;
}

void target_use(const RenderTarget *target) {
  glBindFramebuffer(GL_FRAMEBUFFER, target->framebuffer);
  glViewport(0, 0, target->shape.color.width, target->shape.color.height);
}

void target_use_layer(const RenderTarget *target, int layer) {
  target_use(target);
  glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, target->depth.id, 0, layer);
}

void target_clear(float red, float green, float blue, float alpha) {
  glDepthMask(GL_TRUE);
  glClearColor(red, green, blue, alpha);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void target_copy(const RenderTarget *from, const RenderTarget *to, GLbitfield what) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, from->framebuffer);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to->framebuffer);
  int width = from->shape.color.width, height = from->shape.color.height;
  glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, what, GL_NEAREST);
}

void target_read(const RenderTarget *target, int channels, GLenum type, void *texels) {
  glBindFramebuffer(GL_READ_FRAMEBUFFER, target->framebuffer);
  glPixelStorei(GL_PACK_ALIGNMENT, 1);
  glReadPixels(0, 0, target->shape.color.width, target->shape.color.height, layout_of(channels),
               type, texels);
}

void target_free(RenderTarget *target) {
  if (target->framebuffer) glDeleteFramebuffers(1, &target->framebuffer);
  if (target->shape.samples > 1) glDeleteRenderbuffers(2, target->sample_buffers);
  texture_free(&target->color);
  texture_free(&target->depth);
  *target = (RenderTarget){0};
}
