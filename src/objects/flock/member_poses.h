/* A member's mesh as plain data, with a length of 1 and its front toward +x. */
#pragma once

#include "objects/flock/flock_data.h"

#define FULL_EFFORT                                                                                \
  1.35 /* Of a fish at its greatest speed, as spine() in shaders/flock/swim.glsl has it. */

/* At rest it is straight, or gliding, and its morph targets are evenly spaced through a stroke.
 * `modeled` is an author's mesh, or NULL. */
void member_poses_build(Mesh *mesh, const FlockParams *params, const Mesh *modeled, int clip,
                        int poses);
