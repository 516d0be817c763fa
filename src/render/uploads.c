#include "render/uploads.h"

#include "render/view.h"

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

/* The areas of a closed surface's faces, as vectors, add up to nothing. */
static void measure(const Mesh *mesh, Upload *upload) {
  Vec3 sum = {0}, middle = vec3_mix(mesh->low, mesh->high, 0.5);
  double area = 0, volume = 0;
  for (int i = 0; i < mesh->triangle_index_count; i += 3) {
    Vec3 corners[3];
    for (int k = 0; k < 3; k++)
      corners[k] =
          vec3_sub(get_vec3(mesh->vertices.items[mesh->indices.items[i + k]].position), middle);
    Vec3 face = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    sum = vec3_add(sum, face);
    area += vec3_length(face);
    volume += vec3_dot(face, corners[0]);
  }
  upload->is_closed = vec3_length(sum) < 0.02 * area;
  upload->is_inside_out = volume < 0;
}

const Upload *uploads_mesh(Uploads *uploads, const Mesh *mesh, int instance_vectors) {
  Upload *upload = find_or_add(uploads, mesh->hash + (uint64_t)instance_vectors);
  if (upload->geometry.array) return upload;
  geometry_create(&upload->geometry,
                  (GeometryShape){(const float *)mesh->vertices.items, mesh->vertices.count, 2,
                                  mesh->indices.items, mesh->indices.count, instance_vectors});
  measure(mesh, upload);
  return upload;
}

const Texture *uploads_image(Uploads *uploads, const Image *image, bool is_color, Quality quality) {
  Texture *texture = &find_or_add(uploads, image->hash + is_color)->texture;
  if (texture->id) return texture;
  int most = device_capabilities()->most_side;
  bool is_cut_out = is_color && image->has_holes;
  Image shrunk = {0};
  if (image->width > most || image->height > most) {
    shrunk = image_shrink(image, most, is_color);
    image = &shrunk;
  }
  TextureShape shape = {.width = image->width,
                        .height = image->height,
                        .format = image->light ? TEXELS_RGBA16F
                                  : is_color   ? TEXELS_SRGBA8
                                               : TEXELS_RGBA8,
                        .repeats = true,
                        .mipmaps = true,
                        .one_level = quality == QUALITY_LOW};
  texture_fit(texture, shape);
  if (image->light) {
    texture_write(texture, (TexelBox){.width = image->width, .height = image->height},
                  image->light);
    texture_make_mipmaps(texture);
  } else {
    texture_write_image(texture, 0, image->rgba, is_cut_out);
  }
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
