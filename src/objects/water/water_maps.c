#include "objects/water/water_maps.h"

#include "objects/water/water.h"
#include "sim/caustic_tile.h"

/* ---- Caustics */

/* Those that bend light enough to matter, in `terms`. */
static int focusing_waves(const Object *water, WaveTerm *terms) {
  const double least_share = 0.02; /* Of the greatest curvature. */
  const Water *state = water->state;
  int skipped = state->generated ? SPECTRUM_SWELLS : 0, count = 0;
  const WaveTerm *all = state->sea.terms + skipped, *end = state->sea.terms + state->sea.count;
  double greatest = 0;
  for (const WaveTerm *term = all; term < end; term++)
    greatest = fmax(greatest, term->amplitude * term->k * term->k);
  for (const WaveTerm *term = all; term < end; term++)
    if (term->amplitude * term->k * term->k >= least_share * greatest) terms[count++] = *term;
  return count;
}

static void plan_tile(Bake *bake, const WaveTerm *terms, int count) {
  const double worth_telling = 0.01;
  WaveTile tile;
  if (bake->side == 0) bake->side = wave_tile_side(terms, count, SPECTRUM_TILE);
  bake->tiles = true;
  double change = wave_tile_fit(&tile, terms, count, bake->side);
  if (change > worth_telling)
    report_warning(NOWHERE,
                   "to tile over %.4g m, the waves of \"%s\" are changed by up to %.0f%%; a larger "
                   "--square changes them less",
                   bake->side, bake->object->name, 100 * change);
}

static bool plan_caustics(Bake *bake) {
  const double brightest = 12;
  WaveTerm terms[MOST_WAVES];
  plan_tile(bake, terms, focusing_waves(bake->object, terms));
  bake->high = brightest;
  return true;
}

static void fill_channels(void *context, int begin, int end) {
  /* At 680, 590 and 450 nm. */
  static const double indices[] = {1.330, 1.333, 1.339};
  const Bake *bake = context;
  WaveTerm terms[MOST_WAVES];
  WaveTile waves;
  wave_tile_fit(&waves, terms, focusing_waves(bake->object, terms), bake->side);
  for (int channel = begin; channel < end; channel++) {
    CausticTile tile = {&waves,
                        bake->time,
                        ((const WaterParams *)bake->object->params)->caustic_depth,
                        indices[bake->map->channels == 1 ? 1 : channel],
                        bake->sun,
                        bake->center,
                        bake->width,
                        bake->height,
                        bake->map->channels};
    caustic_tile_fill(&tile, bake->texels + channel);
    if (bake->is_clipped) caustic_tile_spill(&tile, bake->texels + channel, (float)bake->high);
  }
}

static void fill_caustics(Bake *bake) {
  jobs_run(bake->object->world->host->jobs, bake->map->channels, 1, fill_channels, bake);
}

const BakeMap WATER_MAPS[] = {
    {"caustics", "The sunlight at `caustic_depth`, relative to flat water.", .channels = 1,
     .takes_square = true, .plan = plan_caustics, .fill = fill_caustics},
    {"color_caustics", "The same for red, green and blue, which gives each line its fringes.",
     .channels = 3, .takes_square = true, .plan = plan_caustics, .fill = fill_caustics},
};
