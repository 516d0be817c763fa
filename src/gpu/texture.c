#include "gpu/texture.h"

#include "gpu/gl.h"
#include "gpu/mipmaps.h"

static const struct {
  GLenum storage, layout, type;
} FORMATS[] = {[TEXELS_R8] = {GL_R8, GL_RED, GL_UNSIGNED_BYTE},
               [TEXELS_RGBA8] = {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE},
               [TEXELS_SRGBA8] = {GL_SRGB8_ALPHA8, GL_RGBA, GL_UNSIGNED_BYTE},
               [TEXELS_R16F] = {GL_R16F, GL_RED, GL_FLOAT},
               [TEXELS_RG16F] = {GL_RG16F, GL_RG, GL_FLOAT},
               [TEXELS_RGBA16F] = {GL_RGBA16F, GL_RGBA, GL_FLOAT},
               [TEXELS_R32F] = {GL_R32F, GL_RED, GL_FLOAT},
               [TEXELS_RGBA32F] = {GL_RGBA32F, GL_RGBA, GL_FLOAT},
               [TEXELS_R32UI] = {GL_R32UI, GL_RED_INTEGER, GL_UNSIGNED_INT},
               [TEXELS_RGBA32UI] = {GL_RGBA32UI, GL_RGBA_INTEGER, GL_UNSIGNED_INT},
               [TEXELS_DEPTH24] = {GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
               [TEXELS_DEPTH32F] = {GL_DEPTH_COMPONENT32F, GL_DEPTH_COMPONENT, GL_FLOAT},
               [TEXELS_DEPTH32F_STENCIL] = {GL_DEPTH32F_STENCIL8, GL_DEPTH_STENCIL,
                                            GL_FLOAT_32_UNSIGNED_INT_24_8_REV}};

unsigned texture_storage(TextureFormat format) { return FORMATS[format].storage; }

bool texture_shapes_equal(TextureShape a, TextureShape b) {
  return a.width == b.width && a.height == b.height && a.layers == b.layers &&
         a.format == b.format && a.repeats == b.repeats && a.mipmaps == b.mipmaps &&
         a.nearest == b.nearest && a.one_level == b.one_level && a.compares == b.compares &&
         a.cube == b.cube;
}

static GLenum face_of(const Texture *texture, int layer) {
  return texture->shape.cube ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)layer : texture->kind;
}

static void edit(const Texture *texture) {
  glActiveTexture(GL_TEXTURE0 + EDITING_UNIT);
  glBindTexture(texture->kind, texture->id);
}

static void define_level(const Texture *texture, int face, int level, TextureShape shape,
                         const void *texels) {
  GLint storage = (GLint)FORMATS[shape.format].storage;
  GLenum layout = FORMATS[shape.format].layout, type = FORMATS[shape.format].type;
  if (shape.layers)
    glTexImage3D(texture->kind, level, storage, shape.width, shape.height, shape.layers, 0, layout,
                 type, texels);
  else
    glTexImage2D(face_of(texture, face), level, storage, shape.width, shape.height, 0, layout, type,
                 texels);
}

bool texture_fit(Texture *texture, TextureShape shape) {
  if (texture->id && texture_shapes_equal(texture->shape, shape)) return false;
  texture_free(texture);
  GLenum kind = shape.cube     ? GL_TEXTURE_CUBE_MAP
                : shape.layers ? GL_TEXTURE_2D_ARRAY
                               : GL_TEXTURE_2D;
  *texture = (Texture){.kind = kind, .shape = shape};
  glGenTextures(1, &texture->id);
  edit(texture);
  GLint filter = shape.nearest ? GL_NEAREST : GL_LINEAR,
        edge = shape.repeats ? GL_REPEAT : GL_CLAMP_TO_EDGE;
  glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, filter);
  glTexParameteri(kind, GL_TEXTURE_MIN_FILTER,
                  !shape.mipmaps    ? filter
                  : shape.one_level ? GL_LINEAR_MIPMAP_NEAREST
                                    : GL_LINEAR_MIPMAP_LINEAR);
  glTexParameteri(kind, GL_TEXTURE_WRAP_S, edge);
  glTexParameteri(kind, GL_TEXTURE_WRAP_T, edge);
  if (shape.compares) {
    glTexParameteri(kind, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexParameteri(kind, GL_TEXTURE_COMPARE_FUNC, GL_GEQUAL);
  }
  if (shape.mipmaps && device.can.has_anisotropy && !device.can.is_software)
    glTexParameterf(kind, GL_TEXTURE_MAX_ANISOTROPY_EXT, 8);
  for (int face = 0; face < (shape.cube ? 6 : 1); face++)
    define_level(texture, face, 0, shape, NULL);
  return true;
}

void texture_set_reading(const Texture *texture, TextureReading reading) {
  static const GLint edges[] = {[EDGE_REPEATS] = GL_REPEAT,
                                [EDGE_CLAMPS] = GL_CLAMP_TO_EDGE,
                                [EDGE_MIRRORS] = GL_MIRRORED_REPEAT};
  GLenum kind = texture->kind;
  edit(texture);
  glTexParameteri(kind, GL_TEXTURE_WRAP_S, edges[reading.across]);
  glTexParameteri(kind, GL_TEXTURE_WRAP_T, edges[reading.down]);
  if (reading.nearest_magnified) glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
  if (reading.nearest_minified)
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER,
                    texture->shape.mipmaps ? GL_NEAREST_MIPMAP_LINEAR : GL_NEAREST);
  /* With anisotropy, some drivers smooth whatever is asked. */
  if (reading.nearest_magnified && device.can.has_anisotropy)
    glTexParameterf(kind, GL_TEXTURE_MAX_ANISOTROPY_EXT, 1);
}

void texture_write(const Texture *texture, TexelBox box, const void *texels) {
  GLenum layout = FORMATS[texture->shape.format].layout, type = FORMATS[texture->shape.format].type;
  edit(texture);
  if (texture->shape.layers)
    glTexSubImage3D(texture->kind, 0, box.x, box.y, box.layer, box.width, box.height, 1, layout,
                    type, texels);
  else
    glTexSubImage2D(face_of(texture, box.layer), 0, box.x, box.y, box.width, box.height, layout,
                    type, texels);
}

void texture_write_image(const Texture *texture, int layer, const uint8_t *rgba, int cutoff) {
  TextureShape shape = texture->shape;
  size_t bytes = 4 * (size_t)shape.width * (size_t)shape.height;
  texture_write(texture, (TexelBox){0, 0, layer, shape.width, shape.height}, rgba);
  if (!shape.mipmaps) return;
  if (!memory_has_room(bytes)) {
    texture_make_mipmaps(texture);
    return;
  }
  uint8_t *smaller = memory_copy(rgba, bytes);
  if (cutoff > 0) mipmap_harden_alpha(smaller, shape.width, shape.height, cutoff);
  for (int level = 1; shape.width > 1 || shape.height > 1; level++) {
    mipmap_halve(smaller, shape.width, shape.height, shape.format == TEXELS_SRGBA8, cutoff != 0);
    shape.width = mipmap_half(shape.width), shape.height = mipmap_half(shape.height);
    define_level(texture, layer, level, shape, smaller);
  }
  free(smaller);
}

void texture_write_list(Texture *texture, TextureFormat format, const void *items, int count) {
  int rows = count / LIST_WIDTH, rest = count % LIST_WIDTH,
      height = texture->id ? texture->shape.height : 1;
  size_t item_bytes = format == TEXELS_R32UI || format == TEXELS_R32F ? 4 : 16;
  while (height * LIST_WIDTH < count) height *= 2;
  texture_fit(texture, (TextureShape){LIST_WIDTH, height, .format = format, .nearest = true});
  if (rows) texture_write(texture, (TexelBox){.width = LIST_WIDTH, .height = rows}, items);
  if (rest)
    texture_write(texture, (TexelBox){.y = rows, .width = rest, .height = 1},
                  (const char *)items + (size_t)(count - rest) * item_bytes);
}

void texture_make_mipmaps(const Texture *texture) {
  edit(texture);
  glGenerateMipmap(texture->kind);
}

void texture_free(Texture *texture) {
  if (!texture->id) return;
  glDeleteTextures(1, &texture->id);
  for (int i = 0; i < MOST_SAMPLERS; i++)
    if (device.units[i].texture == texture->id) device.units[i].texture = 0;
  *texture = (Texture){0};
}
