/* Maps of the sunlight under waves, relative to flat water.
 *
 * A map is indexed by where flat water would have let the ray in, not by where it lands, so maps of
 * several depths line up along the refracted sun. Each depth takes one channel of the texture. */
#pragma once

#include "objects/water/ripple_map.h"
#include "objects/water/wave_block.h"

#define WATER_INDEX 1.333
#define SUN_RADIUS (0.53 / 2 * PI / 180)

/* The slots of its programs. */
enum { RIPPLE_SLOPES, RAYS, REFINED_RAYS, BLUR_RAYS, CAUSTIC_SLOTS };

typedef struct CausticMaps {
  RenderTarget rays;  /* As a point of sun would light it. */
  RenderTarget light; /* Blurred by the sun's disc. */
  Geometry mesh;
  Block waves;
} CausticMaps;

typedef struct CausticJob {
  WaveSet waves;
  bool is_chop; /* Their number is then known to the shaders. */
  const RippleMap *ripples;
  int ripple_layers;
  CausticMode mode;
  Vec3 sun; /* Toward it, in the air. */
  double time;
  Vec2 center;
  double size;
  int texels;
  int layer, layers; /* Of `light`; with 0 layers it is no array. */
  bool tiles;
  bool lean;  /* Keeps 8 bits, over CAUSTIC_RANGE in shaders/lib/caustics.glsl. */
  int slices; /* Evenly spaced, down to `depth`. */
  double depth;
  double cells_per_wave;
  int most_cells;
  bool refine; /* Solve for each root of the deepest slice, rather than use the mesh's own. */
  int blur_taps, bisections, newton_steps;
  bool residual; /* Maps the solver's miss instead of the light. */
} CausticJob;

/* Toward the sun from under flat water. */
Vec3 caustics_refract(Vec3 sun);
/* Needs nothing of the job that comes from an object's state. */
void caustics_programs(Frame *frame, Programs *programs, const CausticJob *job);
/* Leaves the result in `light`, with no mipmaps yet. False if a shader is broken. */
bool caustics_render(Frame *frame, const Programs *programs, CausticMaps *maps,
                     const CausticJob *job);
void caustics_free(CausticMaps *maps);
