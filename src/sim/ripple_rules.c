#include "sim/ripple_rules.h"

#include "sim/pyramid.h"

static const double MOST_COURANT = 0.5;

/* `speeds` are per substep, so they are rescaled with the Courant number, which keeps wave heights.
 */
void ripples_follow_rules(Ripples *ripples, const RippleRules *rules) {
  double speed = rules->dispersion ? pyramid_plain_speed(rules->cell) : rules->speed,
         cells = speed * rules->dt / rules->cell;
  ripples->cell = rules->cell;
  ripples->substeps = (int)fmax(ceil(cells / MOST_COURANT), 1);
  double courant = cells / ripples->substeps;
  if (courant == ripples->courant) return;
  float scale = ripples->courant > 1e-9 ? (float)(courant / ripples->courant) : 0;
  /* A change can add this much to a wave, so a run of them would pump it as one pumps a swing. */
  bool in_a_run = ripples->steps < ripples->settles_at;
  float fade = in_a_run ? (float)exp(-1.4 * fabs(courant - ripples->courant)) : 1;
  ARRAY_EACH (tile, &ripples->tiles) {
    for (int i = 0; i < RIPPLE_SIDE * RIPPLE_SIDE; i++) {
      (*tile)->speeds[i / RIPPLE_SIDE][i % RIPPLE_SIDE] *= scale * fade;
      (*tile)->heights[ripples->current][i / RIPPLE_SIDE + 1][i % RIPPLE_SIDE + 1] *= fade;
    }
  }
  if (ripples->tiles.count) ripples->settles_at = ripples->steps + 120;
  ripples->courant = courant;
}
