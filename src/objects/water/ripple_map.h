/* A window of each of a water's tables of ripples, as a layer of heights, slopes and foam for
 * shaders/water/ripples.glsl. Only these windows follow the camera. */
#pragma once

#include "objects/water/water.h"
#include "render/frame.h"

enum { MOST_RIPPLE_LAYERS = 32 };

/* All-zero is empty. */
typedef struct RippleMap {
  RenderTarget heights, foam, slopes;
  int count;
  struct {
    Vec2 corner; /* The world position of the first texel's center. */
    double cell;
    bool is_blank;
  } layers[MOST_RIPPLE_LAYERS];
  double finest_cell, steepest; /* The second is about the greatest slope. */
  bool has_warned;
} RippleMap;

/* The value of RIPPLES. It needs no state. */
int ripple_map_layers(const Object *water);
/* view_focus, kept over the water if it has bounds. */
Vec3 water_focus(const WaterParams *params, Vec3 from, Vec3 toward, double extent);
/* Draws the windows round water_focus(from, toward), with the program that is in `slot`. */
void ripple_map_update(Frame *frame, RippleMap *map, const Object *water, const Programs *programs,
                       int slot, Vec3 from, Vec3 toward);
/* For the program in use, whose positions are relative to `origin`. */
void ripple_map_bind(const RippleMap *map, const Program *program, Vec2 origin);
void ripple_map_free(RippleMap *map);
