/* What the files of render/ share. */
#pragma once

#include "gpu/backlog.h"
#include "render/post.h"
#include "render/renderer.h"
#include "render/timer.h"
#include "render/uploads.h"

typedef struct KeptDrawing {
  Drawing drawing;
  char *name;
  int rank; /* Of its type in the registry. */
  bool present;
  double seconds;
  Costs costs;
} KeptDrawing;

/* Matches the attributes of line.vert. */
typedef struct Line {
  float from[4], to[4], color[4];
} Line;

struct Renderer {
  Sources *sources;
  DrawTypeList types;
  Quality quality;
  ProgramSet *programs, *earlier_programs;
  Text features;
  Report *report;
  ARRAY(KeptDrawing *) drawings; /* By rank, then by name. */

  Pattern pattern;
  Geometry screen;
  GLuint block;
  RenderTarget shadows, glow, scene, resolved;
  Uploads uploads;
  Fonts *fonts; /* NULL until some text needs them. */
  ARRAY(Line) lines;
  Geometry line_quad;
  Exposure exposure;
  Post post;
  PassTimer timer;
  Profile profile;
  Backlog backlog;
};

/* drawings.c */
/* Lists the features of the world's objects in `features`. */
void drawings_find_features(Renderer *renderer, World *world);
/* Frees what is kept for objects that are not in the world, and points the rest at theirs. */
void drawings_match(Frame *frame);
void drawings_free(Renderer *renderer);

/* shadows.c */
int shadows_cascade_count(Quality quality);
TargetShape shadows_shape(Quality quality);
/* Places the cascades in the frame's block. */
void shadows_fit(Frame *frame);
void shadows_matrix(const FrameBlock *block, int cascade, mat4 matrix);

/* lines.c */
void lines_add_axes(const Frame *frame);
/* Draws the lines that have been added, and forgets them. */
void lines_draw(Frame *frame);
