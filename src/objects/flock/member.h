/* The members of a flock as a frame shows them, between two ticks. */
#pragma once

#include "objects/flock/flock_data.h"

/* Matches the instance attributes of swim.glsl and firefly.vert in shaders/flock. */
typedef struct Member {
  float position[3], stroke;
  float heading[3], bank;
  float quirks[2], effort, altitude;
} Member;

enum { MEMBERS_AT_ONCE = 4 };

/* Those with indices from `first` up to `end`, with `anchor` added to their positions. It writes a
 * multiple of MEMBERS_AT_ONCE. */
void members_at(const Object *flock, double blend, Vec3 anchor, int first, int end,
                Member *members);
