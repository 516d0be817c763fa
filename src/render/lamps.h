/* Small lights, as many as there are.
 *
 * Space is cut into cells about half as wide as a usual lamp's range, and each cell lists the lamps
 * that reach into it, so a point pays only for those (after Olsson, Billeter and Assarsson 2012).
 * The grid is in the world rather than on the screen, so it serves mirrors and vertices too. It has
 * no end, because it wraps; cells that share a place share a list. */
#pragma once

#include "render/frame.h"

/* Three items of u_lamps in shaders/lib/lamps.glsl. */
typedef struct Lamp {
  float position[3], range; /* Relative to the eye. */
  float color[3], outer;    /* The cosines of a cone's outer and inner angles. */
  float direction[3], inner;
} Lamp;

/* In DrawType.describe, for a type that has the feature LAMPS. */
void frame_add_lamp(const Frame *frame, Lamp lamp);

typedef struct Lamps Lamps;

Lamps *lamps_create(void);
void lamps_destroy(Lamps *lamps);
void lamps_begin(Lamps *lamps);
void lamps_publish(Lamps *lamps, const Frame *frame);
