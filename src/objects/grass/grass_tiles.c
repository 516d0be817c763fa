#include "objects/grass/grass_tiles.h"

#include "sim/noise.h"

enum { LARGEST_BLOCK = 64 };
/* A block is taken whole from this many of its own sides away. */
static const double SIDES_AWAY = 7;
/* As in growth_at: half the width of a bed's edge, in the pattern's values; half that of the ends
 * of the heights, and how far the pattern moves those, in metres. */
static const double BED_EDGE = 0.09, HEIGHT_EDGE = 0.2, HEIGHT_WOBBLE = 0.15;

double grass_bed_level(double coverage) {
  double share = clamp(coverage, 1e-5, 1 - 1e-5);
  return 0.19 * log(share / (1 - share));
}

static Vec2 bed_pattern(GrassBeds beds, double x, double z) {
  return pattern_read(beds.pattern, x / beds.period + beds.shift, z / beds.period + 7 * beds.shift);
}

static bool is_near_patch(const GrassField *field, Vec3 at, double reach) {
  for (int i = 0; field->patches.items && i < field->patches.count; i++) {
    const Patch *patch = (const Patch *)field->patches.items + i;
    if (vec3_length((Vec3){at.x - patch->x, 0, at.z - patch->z}) < patch->radius + reach)
      return true;
  }
  return !field->patches.items;
}

double grass_most_growth(const GrassField *field, Vec3 at, double spread) {
  if (!is_near_patch(field, at, 0.01)) return 0;
  Vec2 noise = bed_pattern(field->beds, at.x, at.z);
  double height = at.y + HEIGHT_WOBBLE * noise.y, over = height - field->heights.x,
         under = field->heights.y - height;
  return smoothstep(-BED_EDGE, BED_EDGE, field->beds.level - noise.x + PATTERN_ERROR) *
         smoothstep(-HEIGHT_EDGE, HEIGHT_EDGE, lesser(over, under) + spread);
}

/* In a small block the ground is close to a plane. */
static void fit_ground(const Object *ground, Vec3 center, GrassBlock *block) {
  const double small = 8; /* m */
  double size = block->side * GRASS_TILE;
  if (!ground) return;
  if (size > small) {
    Vec2 range = ground->type->ground.range(ground, center.x, center.z, size / 2);
    block->plane.height = (range.x + range.y) / 2;
    block->spread = (range.y - range.x) / 2;
    return;
  }
  /* Two opposite corners show how far the slope strays from the centre's. */
  block->plane = ground->type->ground.at(ground, center.x, center.z);
  double bend = 0.03;
  for (int side = -1; side <= 1; side += 2) {
    GroundPoint corner =
        ground->type->ground.at(ground, center.x + side * size / 2, center.z + side * size / 2);
    bend += hypot(corner.slope_x - block->plane.slope_x, corner.slope_z - block->plane.slope_z);
  }
  block->spread = bend * size / 2;
}

static Vec2 ground_bounds(const GrassBlock *block) {
  double reach = block->spread + (fabs(block->plane.slope_x) + fabs(block->plane.slope_z)) *
                                     block->side * GRASS_TILE / 2;
  return (Vec2){block->plane.height - reach, block->plane.height + reach};
}

static bool nears_height_limit(const GrassField *field, const GrassBlock *block) {
  Vec2 ground = ground_bounds(block);
  return ground.x < field->heights.x + HEIGHT_EDGE || ground.y > field->heights.y - HEIGHT_EDGE;
}

bool grass_is_patchy(const GrassField *field, const GrassBlock *block) {
  return field->beds.level < 1 || field->patches.items || nears_height_limit(field, block);
}

/* True only for a square that is small beside the beds, and well clear of them at 3 × 3 points. */
static bool is_between_beds(GrassBeds beds, Vec3 corner, double size) {
  const double steepest = 1.5; /* Of the pattern, for each feature. */
  double features = size * PATTERN_FEATURES / beds.period,
         grows_under = beds.level + BED_EDGE + steepest * features / 4;
  if (features > 0.7) return false;
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      if (bed_pattern(beds, corner.x + size * column / 2, corner.z + size * row / 2).x <
          grows_under)
        return false;
  return true;
}

static double gap(double low, double high) { return greater(greater(low, -high), 0); }

static void select_block(const GrassField *field, const View *view, GrassBlock block,
                         GrassBlocks *blocks) {
  const double edge = HEIGHT_EDGE + HEIGHT_WOBBLE;
  double size = block.side * GRASS_TILE;
  Vec3 corner = {(double)block.x * GRASS_TILE, 0, (double)block.z * GRASS_TILE},
       low = vec3_sub(corner, view->eye), center = vec3_add(corner, (Vec3){size / 2, 0, size / 2});
  if (hypot(gap(low.x, low.x + size), gap(low.z, low.z + size)) > field->far ||
      !is_near_patch(field, center, size * M_SQRT1_2) || is_between_beds(field->beds, corner, size))
    return;
  fit_ground(field->ground, center, &block);
  Vec2 ground = ground_bounds(&block);
  if (ground.y < field->heights.x - edge || ground.x > field->heights.y + edge) return;

  /* A blade can reach its full height, or lean most of that far to the side. */
  Vec3 high = vec3_add(low, (Vec3){size, ground.y, size}),
       reach = {0.7 * field->height, 0, 0.7 * field->height};
  low.y += ground.x;
  block.distance = vec3_length((Vec3){gap(low.x, high.x), gap(low.y, high.y), gap(low.z, high.z)});
  if (block.distance > field->far ||
      !view_sees_box(view, vec3_sub(low, reach),
                     vec3_step(vec3_add(high, reach), VEC3_UP, field->height)))
    return;

  /* Looking at the ground costs about as much as this many plants. */
  const double few = 48;
  double kept = field->near / fmax(block.distance, field->near),
         plants =
             ceil(field->density * GRASS_TILE * GRASS_TILE * kept * kept) * block.side * block.side;
  if (block.side == 1 || plants <= few ||
      block.distance >= SIDES_AWAY * size * (nears_height_limit(field, &block) ? 2 : 1)) {
    ARRAY_PUSH(blocks, block);
    return;
  }
  int half = block.side / 2;
  for (int child = 0; child < 4; child++)
    select_block(field, view,
                 (GrassBlock){.x = block.x + (child & 1 ? half : 0),
                              .z = block.z + (child & 2 ? half : 0),
                              .side = half},
                 blocks);
}

static int compare_distance(const void *a, const void *b) {
  double first = ((const GrassBlock *)a)->distance, second = ((const GrassBlock *)b)->distance;
  return (first > second) - (first < second);
}

void grass_tiles_select(const GrassField *field, const View *view, GrassBlocks *blocks) {
  double size = LARGEST_BLOCK * GRASS_TILE;
  blocks->count = 0;
  for (int64_t z = (int64_t)floor((view->eye.z - field->far) / size);
       (double)z * size < view->eye.z + field->far; z++)
    for (int64_t x = (int64_t)floor((view->eye.x - field->far) / size);
         (double)x * size < view->eye.x + field->far; x++)
      select_block(
          field, view,
          (GrassBlock){.x = x * LARGEST_BLOCK, .z = z * LARGEST_BLOCK, .side = LARGEST_BLOCK},
          blocks);
  if (blocks->count)
    qsort(blocks->items, (size_t)blocks->count, sizeof(GrassBlock), compare_distance);
}
