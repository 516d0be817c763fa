#include "render/uploads.h"

static Upload *find_or_add(Uploads *uploads, uint64_t key) {
  Upload *upload = NULL;
  for (int i = 0; !upload && i < uploads->count; i++)
    if (uploads->items[i]->key == key) upload = uploads->items[i];
  if (!upload) {
    upload = NEW(Upload, 1);
    upload->key = key;
    ARRAY_PUSH(uploads, upload);
  }
  upload->used = true;
  return upload;
}

const Geometry *uploads_mesh(Uploads *uploads, const Mesh *mesh, int instance_vectors) {
  Geometry *geometry = &find_or_add(uploads, mesh->hash + (uint64_t)instance_vectors)->geometry;
  if (!geometry->array)
    geometry_create(geometry,
                    (GeometryShape){(const float *)mesh->vertices.items, mesh->vertices.count, 2,
                                    mesh->indices.items, mesh->indices.count, instance_vectors});
  return geometry;
}

const Texture *uploads_image(Uploads *uploads, const Image *image, bool is_color, Quality quality) {
  Texture *texture = &find_or_add(uploads, image->hash + is_color)->texture;
  if (texture->id) return texture;
  int most = gl_integer(GL_MAX_TEXTURE_SIZE);
  Image shrunk = {0};
  if (image->width > most || image->height > most) {
    shrunk = image_shrink(image, most, is_color);
    image = &shrunk;
  }
  TextureShape shape = {.width = image->width,
                        .height = image->height,
                        .format = is_color ? GL_SRGB8_ALPHA8 : GL_RGBA8,
                        .repeats = true,
                        .mipmaps = true,
                        .one_level = quality == QUALITY_LOW};
  texture_fit(texture, shape);
  texture_write(texture, 0, 0, 0, image->width, image->height, 4, GL_UNSIGNED_BYTE, image->rgba);
  texture_make_mipmaps(texture);
  image_free(&shrunk);
  return texture;
}

void uploads_drop_unused(Uploads *uploads) {
  for (int i = uploads->count - 1; i >= 0; i--) {
    Upload *upload = uploads->items[i];
    if (upload->used) {
      upload->used = false;
      continue;
    }
    geometry_free(&upload->geometry);
    texture_free(&upload->texture);
    free(upload);
    ARRAY_REMOVE(uploads, i);
  }
}

void uploads_free(Uploads *uploads) {
  ARRAY_EACH (upload, uploads) (*upload)->used = false;
  uploads_drop_unused(uploads);
  ARRAY_FREE(uploads);
}
