#include "objects/grass/ground_cache.h"

#include "base/random.h"
#include "sim/noise.h"

/* As in growth_at: half the width of a bed's edge, in the pattern's values; half that of the ends
 * of the heights, and how far the pattern moves those, in metres. */
static const double BED_EDGE = 0.09, HEIGHT_EDGE = 0.2, HEIGHT_WOBBLE = 0.15;

typedef struct CachedPlot {
  uint64_t layout;
  GrassPlot plot;
} CachedPlot;

double grass_bed_level(double coverage) {
  double share = clamp(coverage, 1e-5, 1 - 1e-5);
  return 0.19 * log(share / (1 - share));
}

static Vec2 bed_pattern(GrassBeds beds, double x, double z) {
  return pattern_read(beds.pattern, x / beds.period + beds.shift, z / beds.period + 7 * beds.shift);
}

static bool is_near_patch(const GrassLand *land, Vec3 at, double reach) {
  for (int i = 0; land->patches.items && i < land->patches.count; i++) {
    const Patch *patch = (const Patch *)land->patches.items + i;
    Vec3 apart = {at.x - patch->x, 0, at.z - patch->z};
    if (vec3_dot(apart, apart) < (patch->radius + reach) * (patch->radius + reach)) return true;
  }
  return !land->patches.items;
}

double grass_most_growth(const GrassLand *land, Vec3 at, double spread) {
  if (!is_near_patch(land, at, 0.01)) return 0;
  Vec2 noise = bed_pattern(land->beds, at.x, at.z);
  double height = at.y + HEIGHT_WOBBLE * noise.y, over = height - land->heights.x,
         under = land->heights.y - height;
  return smoothstep(-BED_EDGE, BED_EDGE, land->beds.level - noise.x + PATTERN_ERROR) *
         smoothstep(-HEIGHT_EDGE, HEIGHT_EDGE, lesser(over, under) + spread);
}

/* In a small block the ground is close to a plane. */
static void fit_ground(const Object *ground, Vec3 center, GrassPlot *plot) {
  const double small = 8; /* m */
  double size = plot->side * GRASS_TILE;
  if (!ground) return;
  if (size > small) {
    Vec2 range = ground->type->ground.range(ground, center.x, center.z, size / 2);
    plot->plane.height = (range.x + range.y) / 2;
    plot->spread = (range.y - range.x) / 2;
    return;
  }
  /* Two opposite corners show how far the slope strays from the centre's. */
  plot->plane = ground->type->ground.at(ground, center.x, center.z);
  double bend = 0.03;
  for (int side = -1; side <= 1; side += 2) {
    GroundPoint corner =
        ground->type->ground.at(ground, center.x + side * size / 2, center.z + side * size / 2);
    bend += hypot(corner.slope_x - plot->plane.slope_x, corner.slope_z - plot->plane.slope_z);
  }
  plot->spread = bend * size / 2;
}

Vec2 grass_plot_heights(const GrassPlot *plot) {
  double reach = plot->spread + (fabs(plot->plane.slope_x) + fabs(plot->plane.slope_z)) *
                                    plot->side * GRASS_TILE / 2;
  return (Vec2){plot->plane.height - reach, plot->plane.height + reach};
}

/* One of 3 × 3 points of a square, from its center. */
static Vec3 sample_of(double size, int index) {
  int column = index % 3 - 1, row = index / 3 - 1;
  return (Vec3){size / 2 * column, 0, size / 2 * row};
}

/* True only for a square that is small beside the beds, and well clear of them at each sample. */
static bool is_between_beds(GrassBeds beds, Vec3 center, double size) {
  const double steepest = 1.5; /* Of the pattern, for each feature. */
  double features = size * PATTERN_FEATURES / beds.period,
         grows_under = beds.level + BED_EDGE + steepest * features / 4;
  if (features > 0.7) return false;
  for (int i = 0; i < 9; i++) {
    Vec3 at = vec3_add(center, sample_of(size, i));
    if (bed_pattern(beds, at.x, at.z).x < grows_under) return false;
  }
  return true;
}

static double mean_growth(const GrassLand *land, Vec3 center, const GrassPlot *plot) {
  double sum = 0;
  for (int i = 0; i < 9; i++) {
    Vec3 at = sample_of(0.7 * plot->side * GRASS_TILE, i);
    at.y = plot->plane.height + at.x * plot->plane.slope_x + at.z * plot->plane.slope_z;
    sum += grass_most_growth(land, vec3_add(center, at), plot->spread);
  }
  return sum / 9;
}

static void measure_plot(const GrassLand *land, GrassPlot *plot) {
  const double edge = HEIGHT_EDGE + HEIGHT_WOBBLE, patchy_under = 0.98;
  double size = plot->side * GRASS_TILE;
  Vec3 center = {(double)plot->x * GRASS_TILE + size / 2, 0,
                 (double)plot->z * GRASS_TILE + size / 2};
  plot->is_bare =
      !is_near_patch(land, center, size * sqrt(0.5)) || is_between_beds(land->beds, center, size);
  if (plot->is_bare) return;
  fit_ground(land->ground, center, plot);
  Vec2 ground = grass_plot_heights(plot), heights = land->heights;
  plot->is_bare = ground.y < heights.x - edge || ground.x > heights.y + edge;
  plot->nears_limit = ground.x < heights.x + HEIGHT_EDGE || ground.y > heights.y - HEIGHT_EDGE;
  plot->is_patchy = !plot->is_bare &&
                    (land->beds.level < 1 || land->patches.items || plot->nears_limit) &&
                    mean_growth(land, center, plot) < patchy_under;
}

void ground_cache_begin(GroundCache *cache, const GrassLand *land) {
  const double numbers[] = {land->heights.x,   land->heights.y,  land->beds.level,
                            land->beds.period, land->beds.shift, land->patches.items != NULL};
  uint64_t layout = land->ground ? land->ground->type->ground.shape(land->ground) : 0;
  layout = hash_bytes(layout, numbers, sizeof numbers);
  if (land->patches.items)
    layout = hash_bytes(layout, land->patches.items, (size_t)land->patches.count * sizeof(Patch));
  cache->land = land, cache->layout = layout;
  if (!cache->plots)
    cache->plots = NEW(CachedPlot, GRASS_BLOCK_SIZES * GROUND_CACHE_WINDOW * GROUND_CACHE_WINDOW);
}

const GrassPlot *ground_cache_plot(GroundCache *cache, int size, int64_t x, int64_t z) {
  const uint64_t window = GROUND_CACHE_WINDOW;
  CachedPlot *kept = &cache->plots[((uint64_t)size * window + (uint64_t)z % window) * window +
                                   (uint64_t)x % window];
  int side = 1 << size;
  if (kept->layout != cache->layout || kept->plot.x != x * side || kept->plot.z != z * side) {
    *kept = (CachedPlot){cache->layout, {.x = x * side, .z = z * side, .side = side}};
    measure_plot(cache->land, &kept->plot);
  }
  return &kept->plot;
}

void ground_cache_free(GroundCache *cache) {
  free(cache->plots);
  *cache = (GroundCache){0};
}
