/* The methods that come with an interface. */
#pragma once

#include "world/type.h"

/* The row that every body has, and the one that every flow has. */
bool method_pose(MethodCall *call);
bool method_velocity(MethodCall *call);
#define POSE_METHOD                                                                                \
  {                                                                                                \
    "pose", "Where it is and how it is turned, with any tilt that ground or water gives it.",      \
        method_pose, .results = {                                                                  \
          "x",                                                                                     \
          "y",                                                                                     \
          "z",                                                                                     \
          "heading",                                                                               \
          "pitch",                                                                                 \
          "roll"                                                                                   \
        }                                                                                          \
  }
#define VELOCITY_METHOD                                                                            \
  {                                                                                                \
    "velocity", "Its flow at a point, in m/s.", method_velocity,                                   \
        .arguments = {COORDINATE("x"), COORDINATE("y"), COORDINATE("z")},                          \
        .results = {"vx", "vy", "vz"}, .cost = 50                                                  \
  }
