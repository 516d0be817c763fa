#include "sim/wave_tile.h"

#include <stddef.h>

/* How many times the nearest wave that fits does so, along x and along z. */
static Vec2 repeats_of(const WaveTerm *term, double side) {
  return (Vec2){round(term->k * term->dx * side / TAU), round(term->k * term->dz * side / TAU)};
}

static double change_to(const WaveTerm *term, double side) {
  Vec2 repeats = repeats_of(term, side);
  double own = term->k * side / TAU;
  return hypot(repeats.x / own - term->dx, repeats.y / own - term->dz);
}

static double worst_change(const WaveTerm *terms, int count, double side) {
  double worst = 0;
  for (int i = 0; i < count; i++)
    if (terms[i].amplitude > 0) worst = fmax(worst, change_to(&terms[i], side));
  return worst;
}

/* The sides that are tried are those that the shortest wave fits exactly along its nearer axis. */
double wave_tile_side(const WaveTerm *terms, int count, double usual) {
  const double exact = 1e-4, near_enough = 0.01, shortest_ones = 32, longest_ones = 3,
               most_tried = 1000;
  const WaveTerm *shortest = NULL;
  double longest = 0, best = usual, least = INFINITY;
  for (const WaveTerm *term = terms; term < terms + count; term++) {
    if (term->amplitude > 0 && (!shortest || term->k > shortest->k)) shortest = term;
    if (term->amplitude > 0) longest = fmax(longest, TAU / term->k);
  }
  if (!shortest || worst_change(terms, count, usual) < exact) return usual;
  double step = TAU / shortest->k / fmax(fabs(shortest->dx), fabs(shortest->dz)),
         steps = fmax(shortest_ones, longest_ones * longest / step);
  int stride = (int)ceil(steps / most_tried);
  for (int i = stride; i <= steps && least > near_enough; i += stride) {
    double change = worst_change(terms, count, i * step);
    if (change < least) least = change, best = i * step;
  }
  return best;
}

double wave_tile_fit(WaveTile *tile, const WaveTerm *terms, int count, double side) {
  double worst = 0;
  tile->side = side, tile->count = 0;
  for (int i = 0; i < count; i++) {
    WaveTerm term = terms[i];
    Vec2 repeats = repeats_of(&term, side);
    double length = hypot(repeats.x, repeats.y);
    if (length == 0 || term.amplitude == 0) continue;
    worst = fmax(worst, change_to(&term, side));
    /* A wave that has got shorter is not to loop over itself. */
    term.sideways *= fmin(term.k * side / (TAU * length), 1);
    term.k = TAU * length / side, term.dx = repeats.x / length, term.dz = repeats.y / length;
    tile->terms[tile->count++] = term;
  }
  return worst;
}

TilePoint wave_tile_at(const WaveTile *tile, Vec2 rest, double time) {
  TilePoint point = TILE_POINT_AT_REST;
  for (const WaveTerm *term = tile->terms; term < tile->terms + tile->count; term++) {
    double phase = wave_phase(term, rest.x, rest.y, time);
    tile_point_add(&point, term, cos(phase), sin(phase));
  }
  return point;
}
