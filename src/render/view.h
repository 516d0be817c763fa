/* What a pass can see. Everything on the GPU is relative to the eye, so that floats stay exact
 * however far from the origin the camera goes. */
#pragma once

#include "world/type.h"

#include <cglm/types.h>

#define NEAR_PLANE 0.02

enum { VIEW_SIDES = 6 };

/* Which parts of transparent things are being drawn: for LAYER_IDS, those that are dense enough to
 * be clicked. shaders/lib/frame.glsl has the same. */
typedef enum Layer { LAYER_SOLID, LAYER_BEHIND_WATER, LAYER_ALL, LAYER_IDS } Layer;

typedef struct View {
  Vec3 eye;
  Axes axes;
  Vec3 middle_ray; /* Straight ahead, but for a sample's part of a pixel. */
  Vec2 spread;     /* The tangents of half the field of view, across and up. */
  double pixel;    /* A pixel's size at 1 m. */
  int width, height;
  mat4 matrix;            /* From relative to the eye, to clip space. */
  vec4 sides[VIEW_SIDES]; /* Planes that face inward: the picture's edges, and up to two more. */
  bool is_flipped;        /* It swaps left and right, so triangles wind the other way. */
  double mirror;          /* The height over the eye of the mirror that flips it. */
  bool is_second;         /* It is seen in a water's surface, and needs less detail. */
  double shows_above;     /* Of a second view: nothing shows from under this height in the world. */
  double submerged;       /* 1 with the eye under water, 0.5 at a waterline, and otherwise 0. */
  double texel;           /* Of a shadow map, in metres; otherwise 0. */
  int cascade;            /* Which shadow map it is. */
  Layer layer;
  double window_depth; /* Over 0 for a view from view_through_window. */
} View;

View view_perspective(Pose pose, double fov, int width, int height);
/* Keeps the eye and its lens, for detail levels, and looks through another matrix. */
void view_set_matrix(View *view, mat4 matrix);
/* The same view in a level mirror that is `level` over the eye, clipped to the eye's side of it. */
View view_mirrored(const View *view, double level);
/* The same view through a level surface that is `depth` over an eye under water. project() in
 * shaders/lib/frame.glsl does the refracting. */
View view_through_window(const View *view, double depth);
/* Leaves out of a shadow map's view what can shade nothing that `lens` shows, directly or in a
 * water. `light` is the way to the light. */
void view_keep_casters(View *view, const View *lens, Vec3 light);
/* About the sine of the greatest elevation in the picture. */
double view_highest(const View *view);
/* Where to centre a map of this extent, seen from `from` and aimed at `toward`: ahead of the eye,
 * but not so far as to lose what is underfoot, unless the eye is too high to see that. */
Vec3 view_focus(Vec3 from, Vec3 toward, double extent);
/* Where a position, relative to the eye, appears to be in a mirror. */
static inline Vec3 view_as_seen(const View *view, Vec3 position) {
  return view->is_flipped ? (Vec3){position.x, 2 * view->mirror - position.y, position.z}
                          : position;
}
/* Both take positions relative to the eye. */
bool view_sees_ball(const View *view, Vec3 center, double radius);
bool view_sees_box(const View *view, Vec3 low, Vec3 high);

static inline void put_color(float *to, Color from) {
  put_vec3(to, (Vec3){from.r, from.g, from.b});
}
