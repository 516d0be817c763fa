/* The graphics device: what it can do, and the state that a draw asks of it.
 *
 * Depth runs from 1 at the near plane to 0 at infinity, where floats are densest (Upchurch and
 * Desbrun 2012), so what is nearer has the greater depth. */
#pragma once

#include "base/report.h"

/* Whatever goes beyond OpenGL 3.3 core or WebGL 2. The picture is right without any of it. */
typedef struct Capabilities {
  const char *name;
  bool is_embedded; /* OpenGL ES 3.0, which is WebGL 2's dialect. */
  bool is_software; /* It draws on the processor. */
  int most_side, most_samples;
  bool has_anisotropy;
  bool has_clip_control; /* Otherwise shaders of what can be far away write their own depth. */
  bool has_depth_clamp;  /* Otherwise vertex shaders flatten casters onto a shadow map. */
  bool has_wireframe, has_timers;
  bool filters_floats, blends_floats; /* Of 32 bits. */
  bool reads_buffers;                 /* Otherwise reading a picture waits for it. */
} Capabilities;

typedef enum Blend {
  BLEND_NONE,
  BLEND_ADD,
  BLEND_OVER, /* With alpha premultiplied, so an alpha of 0 adds. */
  BLEND_MULTIPLY
} Blend;

typedef enum DepthUse { DEPTH_IGNORED, DEPTH_TESTED, DEPTH_WRITTEN } DepthUse;
typedef enum Cull { CULL_NONE, CULL_BACK, CULL_FRONT } Cull;
typedef enum Primitive { PRIMITIVE_TRIANGLES, PRIMITIVE_LINES, PRIMITIVE_POINTS } Primitive;

/* All-zero overwrites whatever is there. */
typedef struct DrawState {
  Blend blend;
  DepthUse depth;
  Cull cull;
  Primitive primitive;
  bool is_flipped; /* The view swaps left and right, so fronts wind the other way. */
  bool is_shadow;  /* Depth is pushed back a little, and clamped instead of clipped. */
  bool is_wireframe;
} DrawState;

typedef void (*DeviceFunction)(void);

/* Call once a context is current, and before anything else in gpu/. */
bool device_open(DeviceFunction (*find)(const char *name), Report *report);
const Capabilities *device_capabilities(void);
/* Waits until the device has done all that was asked of it. */
void device_finish(void);
