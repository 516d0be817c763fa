/* A flock as fireflies: glowing dots, and the pools of light under them. */
#pragma once

#include "objects/flock/flock_members.h"

/* All-zero is empty. */
typedef struct Fireflies {
  Members seen, some;
  Geometry quad;
} Fireflies;

void fireflies_programs(Frame *frame, Programs *programs);
void fireflies_draw_glow(Frame *frame, const Drawing *drawing, Fireflies *kept,
                         const Roster *roster);
void fireflies_defer(Frame *frame, Drawing *drawing, Fireflies *kept, const Roster *roster);
void fireflies_draw_deferred(Frame *frame, const Drawing *drawing, Fireflies *kept,
                             const Deferred *run, int count);
void fireflies_free(Fireflies *kept);
