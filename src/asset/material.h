/* What a mesh's file says of a surface, in glTF's terms. Colors are linear. */
#pragma once

#include "asset/image.h"
#include "base/vector.h"

/* Each map multiplies its number in the Material. */
typedef enum MapKind {
  MAP_COLOR, /* sRGB, with alpha. */
  MAP_NORMAL,
  MAP_ROUGHNESS,    /* Its green, which suits both gray maps and glTF's packed one. */
  MAP_METALLIC,     /* Its blue. */
  MAP_EMISSION,     /* sRGB. */
  MAP_OCCLUSION,    /* Its red. */
  MAP_OPACITY,      /* Its green times its alpha. Only an OBJ has one. */
  MAP_SPECULAR,     /* sRGB, with glossiness as its alpha. */
  MAP_TRANSMISSION, /* Its red. */
  MAP_KINDS
} MapKind;

typedef enum MapWrap { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } MapWrap;

/* All-zero repeats, and is smooth at every size. */
typedef struct MapSampler {
  MapWrap wrap_u, wrap_v;
  bool is_blocky_near, is_blocky_far; /* Takes the nearest texel when magnified, or minified. */
  bool has_no_mipmaps;
} MapSampler;

/* A file to load, an image from inside the mesh's own file, or neither. */
typedef struct MapSource {
  const char *name;
  const Image *embedded;
  MapSampler sampler;
  int uv_set; /* 0 for the vertex's own, or 1 for Mesh.second_uvs. */
  bool is_transformed;
  float transform[2][3]; /* If so, the map's u and v are these rows times (u, v, 1). */
} MapSource;

typedef enum AlphaMode {
  ALPHA_MASK,   /* Cut out where alpha is under the cutoff, and solid elsewhere. */
  ALPHA_OPAQUE, /* Alpha means nothing. */
  ALPHA_BLEND
} AlphaMode;

typedef struct Material {
  Color color, emission; /* Emission includes its strength. */
  double alpha, alpha_cutoff;
  AlphaMode alpha_mode;
  double roughness, metallic;
  double normal_scale, occlusion_strength;
  double transmission;
  /* Only with a MAP_SPECULAR. Then `color` is the diffuse color, and these two take the place of
   * roughness and metallic. Without that map, the reader has converted them. */
  Color specular;
  double glossiness;
  bool is_single_sided, is_unlit;
  MapSource maps[MAP_KINDS];
} Material;

#define PLAIN_ROUGHNESS 0.55

/* White, for what has no material. */
Material material_plain(void);
static inline bool map_is_given(const MapSource *map) { return map->name || map->embedded; }
