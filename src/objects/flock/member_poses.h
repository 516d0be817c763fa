/* A member's mesh as plain data, with a length of 1 and its front toward +x. */
#pragma once

#include "objects/flock/flock_data.h"

#define FULL_EFFORT                                                                                \
  1.35 /* Of a fish at its greatest speed, as spine() in shaders/flock/swim.glsl has it. */

#define FULL_CURL 0.4 /* Likewise, in its tightest turn. */

/* What swims has two more targets after those of its stroke: curled to its right, and to its left.
 */
enum { STROKE_POSES = 8, SWIMMING_POSES = STROKE_POSES + 2 };

/* At rest it is straight, or gliding, and its morph targets are evenly spaced through a stroke or a
 * clip. `modeled` is an author's mesh, or NULL. */
void member_poses_build(Mesh *mesh, const FlockParams *params, const Mesh *modeled, int clip,
                        int poses);
