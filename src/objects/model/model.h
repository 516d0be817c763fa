/* A mesh, placed in the world. It has no running state. */
#pragma once

#include "scene/appearance.h"

typedef struct ModelParams {
  Appearance appearance;
  Vec3 position;
  double heading, pitch, roll;
  Vec3 scale;
  double crush_radius;
} ModelParams;

extern const ObjectType model_type;
