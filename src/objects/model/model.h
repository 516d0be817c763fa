/* A mesh, placed in the world. Its only state is the Swell that it floats on. */
#pragma once

#include "world/appearance.h"
#include "world/floating.h"

typedef struct ModelParams {
  Appearance appearance;
  Vec3 position;
  double heading, pitch, roll;
  Vec3 scale;
  double crush_radius;
  Floating floating;
} ModelParams;

/* Where the mesh's own axes go, scale included. */
Axes model_axes(const ModelParams *params, Pose pose);

extern const ObjectType model_type;
