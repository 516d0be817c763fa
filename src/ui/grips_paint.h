/* What handles look like. */
#pragma once

#include "handles/placing.h"

/* `lit` is under the pointer or in the hand, or NULL. */
void grips_paint(const Grips *grips, const Sight *sight, const Grip *lit);
/* Where a click would add something. */
void grips_paint_landing(const Landing *landing, const Sight *sight);
