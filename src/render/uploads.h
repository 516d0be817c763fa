/* Meshes and images on the GPU, found by their content, so that objects and reloads share them. */
#pragma once

#include "asset/mesh_levels.h"
#include "gpu/geometry.h"
#include "gpu/texture.h"
#include "render/quality.h"

/* Of a mesh or a part of one. */
typedef struct Outline {
  Box box;
  bool is_closed, is_inside_out;
} Outline;

typedef struct Upload {
  uint64_t key;
  bool used;
  Geometry geometry;
  Outline whole, *parts;
  MeshLevels levels; /* Only of a mesh that has instances. */
  Texture texture;
  int steps; /* Of a reel. */
} Upload;

typedef ARRAY(Upload *) Uploads;

typedef struct ImageUse {
  bool is_color; /* It is decoded from sRGB. */
  int cutoff;    /* Over 0, it is cut out where its alpha, up to 255, is less. */
  MapSampler sampler;
} ImageUse;

/* Whatever is kept under a key. A new one is empty. */
Upload *uploads_find(Uploads *uploads, uint64_t key);
const Upload *uploads_mesh(Uploads *uploads, const Mesh *mesh, int instance_vectors);
const Texture *uploads_image(Uploads *uploads, const Image *image, ImageUse use, Quality quality);
/* Frees whatever has not been asked for since the last call. */
void uploads_drop_unused(Uploads *uploads);
void uploads_free(Uploads *uploads);
