/* A lamp. It has no running state. */
#pragma once

#include "world/world.h"

typedef enum LightKind { LIGHT_POINT, LIGHT_SPOT } LightKind;

typedef struct LightParams {
  LightKind kind;
  Vec3 position;
  Color color;
  double intensity, range, heading, pitch, angle, softness, crush_radius;
} LightParams;

extern const ObjectType light_type;
