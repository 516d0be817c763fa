/* What the files of render/ share. */
#pragma once

#include "asset/lettering.h"
#include "gpu/backlog.h"
#include "render/draw_type.h"
#include "render/pattern.h"
#include "render/profile.h"
#include "render/uploads.h"

typedef struct ViewBlock {
#include "shaders/blocks/view.glsl"
} ViewBlock;

typedef struct ShadowBlock {
#include "shaders/blocks/shadows.glsl"
} ShadowBlock;

typedef struct KeptDrawing {
  Drawing drawing; /* First, so that one leads to the other. */
  char *name;
  int rank; /* Of its type in the registry. */
  int id;   /* Its latest in this frame, or 0. */
  bool present;
  double seconds;
  Costs costs;
} KeptDrawing;

typedef struct Feature {
  const Object *owner;
  const char *word;
  int count;
} Feature;

typedef struct Publication {
  const Object *owner;
  Binding binding;
  const void *bytes;
} Publication;

typedef struct NamedTarget {
  const char *name;
  int number;
  RenderTarget target;
} NamedTarget;

/* Matches the attributes of line.vert. */
typedef struct Line {
  float from[4], to[4], color[4];
} Line;

typedef struct Ids {
  RenderTarget target;
  ARRAY(const Object *) objects; /* By id. An object may have several. */
  Programs programs;
} Ids;

struct Renderer {
  Sources *sources;
  const DrawType *const *types;
  void **shared; /* For each type. */
  int type_count;
  Quality quality;
  ProgramSet *programs, *earlier_programs;
  Programs pass_programs[MOST_PASSES];
  ARRAY(KeptDrawing *) drawings; /* By rank, then by name. */

  /* Of the present frame. */
  Report *report;
  ARRAY(Feature) features;
  Text defines; /* Everyone's features. */
  ARRAY(Publication) published;
  ARRAY(Line) lines;
  ShadowBlock cascades;
  unsigned stale;            /* The parts of the scene that have changed since they were copied. */
  bool shows_backdrop;       /* Some surface does. */
  const Texture *volume_sum; /* NULL until a sample of the frame has light in its volume. */

  RenderTarget shadows, glow, scene, copy, picture;
  Ids ids;
  const RenderTarget *layers;
  ARRAY(NamedTarget *) targets;
  Block view_block, shadow_block;
  struct Lamps *lamps;
  struct Hulls *hulls;
  Pattern pattern;
  Geometry screen, line_quad;
  Uploads uploads;
  ARRAY(float) instances; /* Room for those of one draw. */
  Fonts *fonts;           /* NULL until some text needs them. */
  PassTimer timer;
  Profile profile;
  Backlog backlog;
};
