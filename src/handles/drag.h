/* What a drag makes of a thing. That depends only on where it began and where the pointer is now.
 * Numbers that it changes are rounded to within a few pixels, and the rest stay. */
#pragma once

#include "handles/grips.h"

typedef struct Drag {
  Grip grip; /* But for its object, which may be gone. */
  Thing start;
  Sight sight;
  Vec2 press;
} Drag;

typedef struct Manner {
  double snap; /* In metres. Unless it is 0, angles and scales snap too. */
  bool lands;  /* A slide puts the thing on the ground, instead of keeping its height over it. */
} Manner;

/* False where the pointer means nothing, as in the sky for a slide. */
bool drag_to(const Drag *drag, Object *object, Vec2 pointer, Manner manner, Thing *thing);
/* To a multiple of the snap, or with none to a power of ten that is about `precision`. */
double drag_round(double metres, double precision, Manner manner);
