/* The view. It stands, rides a path or orbits, and the mouse can borrow it. */
#pragma once

#include "world/world.h"

typedef struct CameraParams {
  Vec3 position;
  Target target;
  double fov, roll;
  Ref path;
  double speed, travel;
  Ref orbit;
  double distance, orbit_heading, orbit_pitch, orbit_height, lag, chase, clearance;
  double return_after, crush_radius;
  double aperture, focus;
  double exposure, bloom, vignette, contrast, saturation;
  Color tint;
  FileName shader;
  UniformList uniforms;
} CameraParams;

extern const ObjectType camera_type;

/* How far ahead its picture is sharp, in metres. */
double camera_focus(const Object *object);
