#include "render/uploads.h"

#include "base/random.h"
#include "gpu/device.h"

Upload *uploads_find(Uploads *uploads, uint64_t key) {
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
static Outline outline_of(const Mesh *mesh, IndexRange range) {
  Outline outline = {.box = BOX_EMPTY};
  const uint32_t *indices = mesh->indices.items;
  int end = range.first + range.count;
  for (int i = range.first; i < end; i++)
    outline.box = box_with(outline.box, get_vec3(mesh->vertices.items[indices[i]].position));
  Vec3 sum = {0}, middle = box_middle(outline.box);
  double area = 0, volume = 0;
  for (int i = range.first; i < end && i < mesh->triangle_index_count; i += 3) {
    Vec3 corners[3];
    for (int k = 0; k < 3; k++)
      corners[k] = vec3_sub(get_vec3(mesh->vertices.items[indices[i + k]].position), middle);
    Vec3 face = vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0]));
    sum = vec3_add(sum, face);
    area += vec3_length(face);
    volume += vec3_dot(face, corners[0]);
  }
  outline.is_closed = vec3_length(sum) < 0.02 * area;
  outline.is_inside_out = volume < 0;
  return outline;
}

const Upload *uploads_mesh(Uploads *uploads, const Mesh *mesh, int instance_vectors) {
  Upload *upload = uploads_find(uploads, mesh->hash + (uint64_t)instance_vectors);
  if (upload->geometry.array) return upload;
  /* The locations are those of mesh.glsl and posed.vert in shaders/model. */
  GeometryShape shape = {
      (const float *)mesh->vertices.items,
      mesh->vertices.count,
      2,
      mesh->indices.items,
      mesh->indices.count,
      instance_vectors,
      {{mesh->colors.count ? mesh->colors.items : NULL, 8, 4},
       {mesh->second_uvs.count ? mesh->second_uvs.items : NULL, 9, 2},
       {mesh->rigged.count && !instance_vectors ? mesh->rigged.items : NULL, 10, 16}}};
  if (instance_vectors) {
    upload->levels = mesh_levels_make(mesh);
    shape.indices = upload->levels.indices.items, shape.index_count = upload->levels.indices.count;
  }
  geometry_create(&upload->geometry, shape);
  upload->whole = outline_of(mesh, (IndexRange){0, mesh->indices.count});
  upload->parts = NEW(Outline, mesh->parts.count);
  for (int i = 0; i < mesh->parts.count; i++) {
    const MeshPart *part = &mesh->parts.items[i];
    upload->parts[i] = outline_of(mesh, (IndexRange){part->first_index, part->index_count});
  }
  return upload;
}

static TextureReading reading_of(MapSampler sampler) {
  static const TextureEdge edges[] = {
      [WRAP_REPEAT] = EDGE_REPEATS, [WRAP_CLAMP] = EDGE_CLAMPS, [WRAP_MIRROR] = EDGE_MIRRORS};
  return (TextureReading){edges[sampler.wrap_u], edges[sampler.wrap_v], sampler.is_blocky_near,
                          sampler.is_blocky_far};
}

const Texture *uploads_image(Uploads *uploads, const Image *image, ImageUse use, Quality quality) {
  MapSampler sampler = use.sampler;
  bool is_color = use.is_color;
  const int choices[] = {is_color,
                         use.cutoff,
                         (int)sampler.wrap_u,
                         (int)sampler.wrap_v,
                         sampler.is_blocky_near,
                         sampler.is_blocky_far,
                         sampler.has_no_mipmaps};
  Texture *texture =
      &uploads_find(uploads, hash_bytes(image->hash, choices, sizeof choices))->texture;
  if (texture->id) return texture;
  int most = device_capabilities()->most_side;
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
                        .mipmaps = !sampler.has_no_mipmaps,
                        .one_level = quality == QUALITY_LOW};
  texture_fit(texture, shape);
  texture_set_reading(texture, reading_of(sampler));
  if (image->light) {
    texture_write(texture, (TexelBox){.width = image->width, .height = image->height},
                  image->light);
    texture_make_mipmaps(texture);
  } else {
    texture_write_image(texture, 0, image->rgba, use.cutoff);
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
    mesh_levels_free(&upload->levels);
    free(upload->parts);
    free(upload);
    ARRAY_REMOVE(uploads, i);
  }
}

void uploads_free(Uploads *uploads) {
  ARRAY_EACH (upload, uploads) (*upload)->used = false;
  uploads_drop_unused(uploads);
  ARRAY_FREE(uploads);
}
