/* The state that a draw asks of the device.
 *
 * Depth runs from 1 at the near plane to 0 at infinity, where floats are densest (Upchurch and
 * Desbrun 2012), so what is nearer has the greater depth. */
#pragma once

#include <stdbool.h>

typedef enum Blend {
  BLEND_NONE,
  BLEND_ADD,
  BLEND_OVER, /* With alpha premultiplied, so an alpha of 0 adds. */
  BLEND_MULTIPLY,
  BLEND_COVERAGE /* Alpha is the share of a pixel's samples that are written, each with an alpha of
                    0. */
} Blend;

typedef enum DepthUse { DEPTH_IGNORED, DEPTH_TESTED, DEPTH_WRITTEN } DepthUse;
/* A test passes where the stencil has any bit of the mark. */
typedef enum StencilUse { STENCIL_IGNORED, STENCIL_TESTED, STENCIL_WRITTEN } StencilUse;
typedef enum Cull { CULL_NONE, CULL_BACK, CULL_FRONT } Cull;
typedef enum Primitive { PRIMITIVE_TRIANGLES, PRIMITIVE_LINES, PRIMITIVE_POINTS } Primitive;

/* All-zero overwrites whatever is there. */
typedef struct DrawState {
  Blend blend;
  DepthUse depth;
  StencilUse stencil;
  int mark; /* From 0 to 255. */
  Cull cull;
  Primitive primitive;
  bool is_flipped; /* The view swaps left and right, so fronts wind the other way. */
  bool is_shadow;  /* Depth is pushed back a little, and clamped instead of clipped. */
  bool is_wireframe;
} DrawState;

/* A count of what has been drawn. */
typedef struct Drawn {
  double triangles;
  int draws;
} Drawn;
