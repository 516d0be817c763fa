#include "sim/ocean.h"

#include "sim/waves.h"
#include "sim/whole_part.h"

const Stripes STRIPES = {{0.68, 0.42},
                         {{-0.071, 0.127}, {0.173, -0.117}},
                         {1.7, 1.1},
                         {0.754877666246693, 0.569840290998053}};
/* One step toward where the water came from sharpens less than going all the way would. */
static const double SHARPENING = 1.4;
static const double STEEPEST = 0.22; /* Any more would pinch the troughs too. */

Ocean *ocean_create(uint64_t seed, double period) {
  Ocean *ocean = NEW(Ocean, 1);
  for (int i = 0; i < CASCADES; i++) cascade_init(&ocean->cascades[i], i, seed, period);
  ocean->surf = (Surf){.seed = seed, .period = period};
  return ocean;
}

void ocean_destroy(Ocean *ocean) {
  if (!ocean) return;
  for (int i = 0; i < CASCADES; i++) cascade_free(&ocean->cascades[i]);
  surf_clear(&ocean->surf);
  free(ocean);
}

static void hold_crests(Ocean *ocean, double time) {
  for (int i = FIRST_FELT_CASCADE; ocean->spectrum.whitecaps > 0 && i <= LAST_FOAMING_CASCADE; i++)
    if (cascade_has_waves(&ocean->cascades[i]))
      cascade_hold_crests(&ocean->cascades[i], time, ocean->squeeze);
}

void ocean_set(Ocean *ocean, const Spectrum *spectrum, uint64_t bed_shape, double level,
               double time, bool at_once) {
  const double deviations = bed_shape ? 7 : 5;
  at_once = at_once || !spectra_are_near(&ocean->stepped, spectrum);
  ocean->spectrum = *spectrum;
  if (at_once) ocean->stepped = *spectrum;
  double variance = 0;
  ocean->squeeze = 0;
  for (int i = 0; i < CASCADES; i++) {
    Cascade *cascade = &ocean->cascades[i];
    cascade_set(cascade, spectrum, at_once);
    ocean->sharpness[i] =
        lesser(SHARPENING * spectrum->choppiness, STEEPEST / sqrt(cascade->slope_variance + 1e-12));
    if (i < FIRST_FELT_CASCADE) continue;
    variance += cascade->variance;
    ocean->squeeze = greater(ocean->squeeze, sqrt(cascade->slope_variance));
  }
  ocean->deviation = sqrt(variance);
  ocean->reach = deviations * ocean->deviation;
  ocean->breaks_at = mix(4.2, 1.9, sqrt(spectrum->whitecaps));
  hold_crests(ocean, time);

  ocean->surf.level = level;
  if (bed_shape != ocean->bed_shape) surf_clear(&ocean->surf);
  if (bed_shape && (at_once || bed_shape != ocean->bed_shape))
    surf_set(&ocean->surf, spectrum_dominant(spectrum));
  ocean->bed_shape = bed_shape;
}

void ocean_step(Ocean *ocean, double time) {
  ocean->stepped = ocean->spectrum;
  for (int i = 0; i < CASCADES; i++) cascade_latch(&ocean->cascades[i], time);
  hold_crests(ocean, time);
  if (ocean->bed_shape) surf_follow(&ocean->surf, spectrum_dominant(&ocean->spectrum), time);
}

/* From 0 to 1 and back, smoothly, once in each turn. */
static double wave_of(double turns) {
  double x = fabs(2 * (turns - (double)whole_part(turns)) - 1);
  return x * x * (3 - 2 * x);
}

/* The two stripes that meet at a place. */
typedef struct Blend {
  Vec2 offsets[2]; /* In tiles. */
  float weights[2];
} Blend;

static Blend blend_at(Vec2 tiles) {
  double number = STRIPES.ramp.x * tiles.x + STRIPES.ramp.y * tiles.y;
  for (int i = 0; i < 2; i++)
    number +=
        STRIPES.reaches[i] * wave_of(STRIPES.winds[i].x * tiles.x + STRIPES.winds[i].y * tiles.y);
  double first = (double)whole_part(number),
         share = smoothstep(0, 1, (number - first - 0.15) * (1 / 0.7)),
         scale = 1 / sqrt(share * share + (1 - share) * (1 - share));
  return (Blend){{{first * STRIPES.step.x, first * STRIPES.step.y},
                  {(first + 1) * STRIPES.step.x, (first + 1) * STRIPES.step.y}},
                 {(float)((1 - share) * scale), (float)(share * scale)}};
}

/* Two texels side by side. */
typedef float Pair __attribute__((vector_size(16)));

static Pair pair_at(const float *from) {
  Pair pair;
  memcpy(&pair, from, sizeof pair);
  return pair;
}

typedef const float (*Plane)[CASCADE_ROW];

/* The two values of a plane in one key, and then the two in the next. */
static inline Pair read_planes(Plane from, Plane to, const Blend *blend, Vec2 tiles) {
  Pair sum = {0};
  for (int i = 0; i < 2; i++) {
    if (blend->weights[i] == 0) continue;
    double x = (tiles.x + blend->offsets[i].x) * CASCADE_SIDE,
           z = (tiles.y + blend->offsets[i].y) * CASCADE_SIDE;
    int64_t column = whole_part(x), row = whole_part(z);
    float across = (float)(x - (double)column), down = (float)(z - (double)row);
    size_t at = 2 * (size_t)(column & (CASCADE_SIDE - 1)), upper = row & (CASCADE_SIDE - 1),
           lower = (row + 1) & (CASCADE_SIDE - 1);
    Pair a = pair_at(from[upper] + at) * (1 - down) + pair_at(from[lower] + at) * down,
         b = pair_at(to[upper] + at) * (1 - down) + pair_at(to[lower] + at) * down;
    sum +=
        ((Pair){a[0], a[1], b[0], b[1]} * (1 - across) + (Pair){a[2], a[3], b[2], b[3]} * across) *
        blend->weights[i];
  }
  return sum;
}

/* What a bed leaves of each cascade at a place, and the surf there. */
typedef struct Shallows {
  double kept[CASCADES], depth;
  SurfPoint surf;
} Shallows;

static Shallows shallows_at(const Ocean *ocean, const Seabed *bed, Vec2 place, double time) {
  Shallows shallows = {.kept = {1, 1, 1, 1}, .depth = INFINITY};
  if (!bed->ground) return shallows;
  double depth = shallows.depth = seabed_depth(bed, place.x, place.y), handed = 0;
  for (int i = FIRST_FELT_CASCADE; i < CASCADES; i++) {
    const Cascade *cascade = &ocean->cascades[i];
    double kept = shallows.kept[i] = smoothstep(0.35, 1.3, depth * ocean_depth_scale(cascade));
    handed += (1 - kept * kept) * cascade->variance;
  }
  shallows.surf = surf_at(&ocean->surf, bed, place, depth, sqrt(8 * handed), time);
  double open = lesser(shallows.surf.shelter, 1) *
                clamp(shallows.surf.sill / (4 * ocean->deviation + 1e-6), 0, 1);
  for (int i = FIRST_FELT_CASCADE; i < CASCADES; i++) shallows.kept[i] *= open;
  return shallows;
}

typedef struct Motion {
  double height;
  Vec3 orbit, velocity;
} Motion;

/* `under` is the depth at which the motion is wanted, or NaN for none. Each cascade's fades as
 * that of its mean wavelength does. */
static inline Motion sum_cascades(const Ocean *ocean, const double *kept, Vec2 place, double time,
                                  double under) {
  Motion sum = {0};
  for (int i = CASCADES - 1; i >= FIRST_FELT_CASCADE; i--) {
    const Cascade *cascade = &ocean->cascades[i];
    if (!cascade_has_waves(cascade) || kept[i] == 0 || -cascade->mean_k * under < FLOW_TOO_DEEP)
      continue;
    Moment now = cascade_at(cascade, time);
    double per_metre = 1 / cascade->tile, sharpness = kept[i] * ocean->sharpness[i];
    Vec2 tiles = {place.x * per_metre, place.y * per_metre};
    Blend blend = blend_at(tiles);
    Pair shift = read_planes(now.from->shift, now.to->shift, &blend, tiles);
    place.x -= sharpness * mix(shift[0], shift[2], now.share);
    place.y -= sharpness * mix(shift[1], shift[3], now.share);
    Pair rise = read_planes(now.from->rise, now.to->rise, &blend,
                            (Vec2){place.x * per_metre, place.y * per_metre});
    /* Sharp crests hold less water than round ones, and the last term puts it back. */
    sum.height += kept[i] * (mix(rise[0], rise[2], now.share) +
                             sharpness * cascade->mean_k * cascade->variance);
    if (isnan(under)) continue;
    double fading = kept[i] * exp(-cascade->mean_k * under);
    sum.orbit =
        vec3_step(sum.orbit,
                  (Vec3){mix(shift[0], shift[2], now.share), mix(rise[0], rise[2], now.share),
                         mix(shift[1], shift[3], now.share)},
                  fading);
    sum.velocity =
        vec3_step(sum.velocity, (Vec3){shift[2] - shift[0], rise[2] - rise[0], shift[3] - shift[1]},
                  fading / cascade->spacing);
  }
  return sum;
}

double ocean_height(const Ocean *ocean, const Seabed *bed, Vec2 place, double time, double chop) {
  Shallows shallows = shallows_at(ocean, bed, place, time);
  double height =
      shallows.surf.height + sum_cascades(ocean, shallows.kept, place, time, NAN).height;
  return clamp(height, -ocean->reach, ocean->reach) +
         chop * smoothstep(0, ocean_chop_depth(ocean), shallows.depth + height);
}

Vec3 ocean_flow(const Ocean *ocean, const Seabed *bed, Vec3 point, double time) {
  Vec2 place = {point.x, point.z};
  Shallows shallows = shallows_at(ocean, bed, place, time);
  double under = greater(-point.y, 0);
  /* The surf's rise and fall end at the bed, and nothing moves far under that. */
  Vec3 surf = shallows.surf.velocity;
  if (bed->ground) {
    double share = under / greater(shallows.depth, 0.1);
    surf.y *= greater(1 - share, 0);
    surf = vec3_scale(surf, smoothstep(3, 1.5, share));
  }
  return vec3_add(surf, sum_cascades(ocean, shallows.kept, place, time, under).velocity);
}

Vec3 ocean_orbit(const Ocean *ocean, Vec3 point, double time) {
  return sum_cascades(ocean, (double[]){1, 1, 1, 1}, (Vec2){point.x, point.z}, time,
                      greater(-point.y, 0))
      .orbit;
}
