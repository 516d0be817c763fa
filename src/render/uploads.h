/* Meshes and images on the GPU, found by their content, so that objects and reloads share them. */
#pragma once

#include "asset/mesh.h"
#include "gpu/geometry.h"
#include "gpu/texture.h"
#include "render/quality.h"

typedef struct Upload {
  uint64_t key;
  bool used;
  Geometry geometry;
  bool is_closed, is_inside_out; /* Of a mesh. */
  Texture texture;
} Upload;

typedef ARRAY(Upload *) Uploads;

const Upload *uploads_mesh(Uploads *uploads, const Mesh *mesh, int instance_vectors);
/* `is_color` decodes it from sRGB. */
const Texture *uploads_image(Uploads *uploads, const Image *image, bool is_color, Quality quality);
/* Frees whatever has not been asked for since the last call. */
void uploads_drop_unused(Uploads *uploads);
void uploads_free(Uploads *uploads);
