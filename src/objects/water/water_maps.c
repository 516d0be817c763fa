#include "objects/water/water_maps.h"

#include "objects/water/water_data.h"
#include "sim/caustic_tile.h"
#include "sim/ocean_tile.h"

static const Water *water_of(const Bake *bake) { return bake->object->state; }

static void plan_tile(Bake *bake, const WaveTerm *terms, int count) {
  const double worth_telling = 0.01;
  if (bake->side == 0) bake->side = wave_tile_side(terms, count, CHOP_TILE);
  bake->tiles = true;
  WaveTile tile;
  double change = wave_tile_fit(&tile, terms, count, bake->side);
  if (change > worth_telling)
    report_warning(NOWHERE,
                   "to tile over %.4g m, the waves of \"%s\" are changed by up to %.0f%%; a larger "
                   "--square changes them less",
                   bake->side, bake->object->name, 100 * change);
}

/* ---- Caustics */

/* Puts those that bend light enough to matter in `terms`, so that a swell asks for no larger tile.
 */
static int focusing_waves(const Bake *bake, WaveTerm *terms) {
  const double least_share = 0.02; /* Of the greatest curvature. */
  const Sea *sea = &water_of(bake)->sea;
  double greatest = 0;
  int count = 0;
  for (const WaveTerm *term = sea->terms; term < sea->terms + sea->count; term++)
    greatest = fmax(greatest, term->amplitude * term->k * term->k);
  for (const WaveTerm *term = sea->terms; term < sea->terms + sea->count; term++)
    if (term->amplitude * term->k * term->k >= least_share * greatest) terms[count++] = *term;
  return count;
}

static bool plan_caustics(Bake *bake) {
  const double brightest = 12;
  WaveTerm terms[MOST_WAVES];
  plan_tile(bake, terms, focusing_waves(bake, terms));
  bake->high = brightest;
  return true;
}

static void fill_channels(void *context, int begin, int end) {
  /* At 680, 590 and 450 nm. */
  static const double indices[] = {1.330, 1.333, 1.339};
  const Bake *bake = context;
  const Sea *sea = &water_of(bake)->sea;
  WaveTile waves;
  wave_tile_fit(&waves, sea->terms, sea->count, bake->side);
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

/* ---- The surface */

typedef struct Surface {
  WaveTile waves;
  OceanTile ocean;
} Surface;

static bool plan_surface(Bake *bake) {
  const Water *water = water_of(bake);
  const Ocean *ocean = water->ocean;
  if (ocean && bake->side == 0) bake->side = ocean_tile_side(ocean);
  bool is_a_tile = !ocean;
  for (int i = 0; ocean && i < CASCADES; i++) is_a_tile |= bake->side == ocean->cascades[i].tile;
  _Static_assert(CASCADES == 4, "the message names each");
  if (!is_a_tile)
    return report_error(bake->report, (Place){.file = BAKE_OPTION},
                        "a generated sea tiles over a --square of %g, %g, %g or %g m, not %g",
                        ocean->cascades[0].tile, ocean->cascades[1].tile, ocean->cascades[2].tile,
                        ocean->cascades[3].tile, bake->side);
  plan_tile(bake, water->sea.terms, water->sea.count);
  bake->high = 1;
  return true;
}

static bool plan_normals(Bake *bake) {
  bake->low = -1;
  return plan_surface(bake);
}

static bool plan_displacement(Bake *bake) {
  const Water *water = water_of(bake);
  if (!plan_surface(bake)) return false;
  bake->high = fmax(water->sea.reach + (water->ocean ? water->ocean->reach : 0), 1e-3);
  bake->low = -bake->high;
  return true;
}

/* Waves of only a texel or two would show as longer ones, so they fade out of a map that is
 * their sum. */
static void fill_surface(Bake *bake, BakeSampler *sample, bool is_linear) {
  const Water *water = water_of(bake);
  double texel = bake->side / fmin(bake->width, bake->height);
  Surface surface = {0};
  wave_tile_fit(&surface.waves, water->sea.terms, water->sea.count, bake->side);
  for (WaveTerm *term = surface.waves.terms; term < surface.waves.terms + surface.waves.count;
       term++) {
    double kept = is_linear ? smoothstep(2, 3, TAU / term->k / texel) : 1;
    term->amplitude *= kept, term->sideways *= kept;
  }
  if (water->ocean)
    surface.ocean = ocean_tile_at(water->ocean, bake->time, bake->side, is_linear ? texel : 0);
  bake->context = &surface;
  bake_each(bake, sample);
  bake->context = NULL;
}

static TilePoint point_at(const Bake *bake, Vec2 rest) {
  const Surface *surface = bake->context;
  TilePoint point = wave_tile_at(&surface->waves, rest, bake->time);
  ocean_tile_add(&surface->ocean, rest, &point);
  return point;
}

static void displacement_at(const Bake *bake, Vec2 rest, float *texel) {
  put_vec3(texel, point_at(bake, rest).moved);
}

static void normal_at(const Bake *bake, Vec2 rest, float *texel) {
  Vec3 normal = tile_point_normal(point_at(bake, rest));
  put_vec3(texel, (Vec3){normal.x, -normal.z, normal.y});
}

/* Written waves foam where they squeeze the surface to a small share of its area. */
static void foam_at(const Bake *bake, Vec2 rest, float *texel) {
  const double clear = 0.76, white = 0.5, most = 0.8; /* As in shaders/water/skin.glsl. */
  const Surface *surface = bake->context;
  double amount = 0;
  if (surface->ocean.ocean) {
    amount = ocean_tile_foam(&surface->ocean, rest);
  } else {
    TilePoint point = point_at(bake, rest);
    amount = most * smoothstep(clear, white, vec3_cross(point.along_z, point.along_x).y);
  }
  *texel = (float)lesser(amount * ((const WaterParams *)bake->object->params)->foam, 1);
}

static void fill_displacement(Bake *bake) { fill_surface(bake, displacement_at, true); }
static void fill_normals(Bake *bake) { fill_surface(bake, normal_at, true); }
static void fill_foam(Bake *bake) { fill_surface(bake, foam_at, false); }

const BakeMap WATER_MAPS[] = {
    {"caustics", "The sunlight at `caustic_depth`, relative to flat water.", .channels = 1,
     .takes_square = true, .plan = plan_caustics, .fill = fill_caustics},
    {"color_caustics", "The same for red, green and blue, which gives each line its fringes.",
     .channels = 3, .takes_square = true, .plan = plan_caustics, .fill = fill_caustics},
    {"displacement", "How far the water has moved from where it rests, in x, y and z.", "m", 3,
     .takes_square = true, .plan = plan_displacement, .fill = fill_displacement},
    {"normals", "That water's normal, as a normal map with green up: x, -z and y.", .channels = 3,
     .takes_square = true, .plan = plan_normals, .fill = fill_normals},
    {"foam", "How much foam its crests make and leave behind, from 0 to 1.", .channels = 1,
     .takes_square = true, .plan = plan_surface, .fill = fill_foam},
};
