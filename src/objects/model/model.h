/* A mesh, placed in the world. */
#pragma once

#include "world/appearance.h"
#include "world/floating.h"
#include "world/playback.h"

typedef struct ModelParams {
  Appearance appearance;
  Vec3 position;
  double heading, pitch, roll;
  Vec3 scale;
  double crush_radius;
  Floating floating;
  Animation animation;
} ModelParams;

typedef struct ModelState {
  Afloat afloat;
  Playback playback;
} ModelState;

/* Where the mesh's own axes go, scale included. */
Axes model_axes(const ModelParams *params, Pose pose);
/* What it plays when the scene's clock says `time`. */
ClipMix model_clips(const Object *object, double time);

extern const ObjectType model_type;
