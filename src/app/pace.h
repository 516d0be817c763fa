/* Holds a window's frame rate by the share of its width and height that is drawn, and says when
 * that is not enough. It sees only how long drawings took, so it knows nothing of devices or
 * clocks. */
#pragma once

#include <stdbool.h>

#define LEAST_SCALE 0.5

enum { PACE_MEMORY = 3 };

/* All-zero draws the whole size. */
typedef struct Pace {
  int steps_down;              /* From the whole size. */
  double seconds[PACE_MEMORY]; /* Of the latest drawings at this scale. */
  int count;
  int warming, resting; /* Frames that have been let off so far, and that are still to be. */
} Pace;

double pace_scale(const Pace *pace);
/* Call it for each frame. Timing one means waiting for the GPU, so once the scale has settled it
 * asks for few. */
bool pace_wants_time(Pace *pace);
/* Takes the time of a drawing that it asked for. True if frames are too slow at the least scale,
 * and then it starts afresh for a lighter picture. */
bool pace_judge(Pace *pace, double seconds);
