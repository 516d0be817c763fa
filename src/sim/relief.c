#include "sim/relief.h"

#include <stdbool.h>

/* A cubic B-spline's weights for four samples, and their slopes. It never overshoots, and it rounds
 * off the steps of an 8-bit map. Returns the index of the first. */
static int spline_weights(double share, int samples, double weights[4], double slopes[4]) {
  double at = clamp(share * samples - 0.5, -2, samples + 1), whole = floor(at), t = at - whole,
         s = 1 - t;
  weights[0] = s * s * s / 6, weights[1] = 2.0 / 3 - t * t + t * t * t / 2,
  weights[2] = 2.0 / 3 - s * s + s * s * s / 2, weights[3] = t * t * t / 6;
  slopes[0] = -s * s / 2, slopes[1] = 1.5 * t * t - 2 * t, slopes[2] = 2 * s - 1.5 * s * s,
  slopes[3] = t * t / 2;
  return (int)whole - 1;
}

/* Past its edge, a map's last samples carry on. */
static void add_map(const Heightmap *map, double x, double z, GroundPoint *point) {
  double across[4], across_slopes[4], along[4], along_slopes[4];
  int column =
      spline_weights((x - map->center.x) / map->size.x + 0.5, map->columns, across, across_slopes);
  int row = spline_weights((z - map->center.y) / map->size.y + 0.5, map->rows, along, along_slopes);
  for (int j = 0; j < 4; j++) {
    for (int i = 0; i < 4; i++) {
      double sample = map->samples[clamp_int(row + j, 0, map->rows - 1) * map->columns +
                                   clamp_int(column + i, 0, map->columns - 1)] *
                      map->height / UINT16_MAX;
      point->height += sample * across[i] * along[j];
      point->slope_x += sample * across_slopes[i] * along[j] * map->columns / map->size.x;
      point->slope_z += sample * across[i] * along_slopes[j] * map->rows / map->size.y;
    }
  }
}

/* From 0 in the deepest gully to 1 on a ridge. Folding noise about 0 makes ridges of the lines
 * where it crosses there (Musgrave 1993); the folds are rounded a little, so that the slope is
 * continuous. */
static Noise ridges_at(uint64_t seed, double x, double z, double size) {
  const double rounding = 0.06;
  Noise sum = {0};
  double frequency = 1 / size, weight = 1.3;
  for (uint64_t octave = 0; octave < 4; octave++, frequency *= 2.17, weight *= 0.45) {
    Noise noise = noise_perlin(~seed + octave, x * frequency + 0.37, z * frequency + 0.61, 0);
    double fold = sqrt(noise.value * noise.value + rounding * rounding),
           rate = weight * frequency * noise.value / fold;
    sum = (Noise){sum.value - weight * (fold - rounding), sum.dx - rate * noise.dx,
                  sum.dy - rate * noise.dy};
  }
  double left = exp(sum.value);
  return (Noise){left, left * sum.dx, left * sum.dy};
}

static double flank_of(const Landform *form) {
  static const double cores[] = {
      [LANDFORM_HILL] = 0, [LANDFORM_BASIN] = 0.2, [LANDFORM_FLAT] = 0.6};
  return form->radius * (1 - (isnan(form->core) ? cores[form->kind] : form->core));
}

static void add_landform(const Landform *form, const Relief *relief, double x, double z,
                         GroundPoint *point) {
  double dx = x - form->x, dz = z - form->z;
  if (dx * dx + dz * dz >= form->radius * form->radius) return;
  double distance = sqrt(dx * dx + dz * dz), flank = flank_of(form);
  double t = fmin((form->radius - distance) / flank, 1), weight = t * t * (3 - 2 * t),
         falloff = -6 * t * (1 - t) / (flank * distance + 1e-300);
  double change = form->kind == LANDFORM_FLAT   ? relief->level + form->height - point->height
                  : form->kind == LANDFORM_HILL ? form->height
                                                : -form->height;
  double kept = form->kind == LANDFORM_FLAT ? 1 - weight : 1;
  Noise left = {1, 0, 0};
  if (form->crags > 0 && form->kind != LANDFORM_FLAT) {
    Noise ridges = ridges_at(relief->noise.seed, dx + form->height, dz, 0.6 * form->radius);
    left = (Noise){mix(1, ridges.value, form->crags), form->crags * ridges.dx,
                   form->crags * ridges.dy};
  }
  *point = (GroundPoint){
      point->height + change * weight * left.value,
      point->slope_x * kept + change * (falloff * dx * left.value + weight * left.dx),
      point->slope_z * kept + change * (falloff * dz * left.value + weight * left.dy)};
}

GroundPoint relief_at(const Relief *relief, double x, double z) {
  GroundPoint point = {relief->level + relief->slope.x * x + relief->slope.y * z, relief->slope.x,
                       relief->slope.y};
  if (relief->map.samples) add_map(&relief->map, x, z, &point);
  for (int i = 0; i < relief->landform_count; i++)
    add_landform(&relief->landforms[i], relief, x, z, &point);
  Noise hills = relief->amplitude > 0 ? noise_fractal(&relief->noise, x, z) : (Noise){0};
  return (GroundPoint){point.height + relief->amplitude * hills.value,
                       point.slope_x + relief->amplitude * hills.dx,
                       point.slope_z + relief->amplitude * hills.dy};
}

static Vec2 widen(Vec2 range, double change) {
  return (Vec2){range.x + fmin(change, 0), range.y + fmax(change, 0)};
}

static bool is_within(const Landform *form, double x, double z, double reach) {
  return fabs(x - form->x) < form->radius + reach && fabs(z - form->z) < form->radius + reach;
}

Vec2 relief_range(const Relief *relief, double x, double z, double reach) {
  double mean = relief->level + relief->slope.x * x + relief->slope.y * z,
         tilt = (fabs(relief->slope.x) + fabs(relief->slope.y)) * reach;
  Vec2 range = {mean - tilt, mean + tilt};
  const Heightmap *map = &relief->map;
  if (map->samples)
    range = widen(widen(range, map->height * (1 + map->above)), -map->height * map->below);
  for (int i = 0; i < relief->landform_count; i++) {
    const Landform *form = &relief->landforms[i];
    if (!is_within(form, x, z, reach)) continue;
    if (form->kind == LANDFORM_FLAT)
      range = (Vec2){fmin(range.x, relief->level + form->height),
                     fmax(range.y, relief->level + form->height)};
    else
      range = widen(range, form->kind == LANDFORM_HILL ? form->height : -form->height);
  }
  return (Vec2){range.x - relief->amplitude, range.y + relief->amplitude};
}

double relief_steepest(const Relief *relief, double x, double z, double reach) {
  const double steepest_crags = 26; /* Of ridges_at, for a radius of 1. */
  const Heightmap *map = &relief->map;
  Vec2 range = relief_range(relief, x, z, reach);
  double slope = hypot(relief->slope.x, relief->slope.y) +
                 relief->amplitude * noise_fractal_steepest(&relief->noise);
  if (map->samples)
    slope += fabs(map->height) * (1 + map->below + map->above) *
             hypot(map->columns / map->size.x, map->rows / map->size.y);
  for (int i = 0; i < relief->landform_count; i++) {
    const Landform *form = &relief->landforms[i];
    if (form->radius <= 0 || !is_within(form, x, z, reach)) continue;
    double change = form->kind == LANDFORM_FLAT ? range.y - range.x : fabs(form->height);
    /* Near its rim, a landform is low and gentle. */
    double nearest =
        hypot(greater(fabs(x - form->x) - reach, 0), greater(fabs(z - form->z) - reach, 0));
    double t = clamp((form->radius - nearest) / flank_of(form), 0, 1), steepest_t = lesser(t, 0.5);
    slope += change * (6 * steepest_t * (1 - steepest_t) / flank_of(form) +
                       smoothstep(0, 1, t) * form->crags * steepest_crags / form->radius);
  }
  return slope;
}
