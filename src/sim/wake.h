/* What a moving hull does to the ripples.
 *
 * A hull presses on the water with its imprint p, so η_tt = −L (η + p). The table holds h = η + p,
 * which is the surface with the hull's own hollow filled in. That leaves a hull at rest with calm
 * water, and one that moves adds p where it has come to and takes it away where it was. */
#pragma once

#include "sim/imprint.h"
#include "sim/ripple_table.h"

typedef struct Berth {
  Vec2 at, ahead; /* The second is a unit vector toward the bow. */
} Berth;

/* For one step's move. `height` is that of p. With dispersion it leaves foam too. A hull that
 * would need more tiles than there can be leaves nothing. */
void wake_leave(Ripples *ripples, const RippleRules *rules, const Imprint *imprint, Berth from,
                Berth to, double height);
/* Thins and spreads the foam by one step. */
void wake_age_foam(Ripples *ripples, const RippleRules *rules);
