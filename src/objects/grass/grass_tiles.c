#include "objects/grass/grass_tiles.h"

#include "sim/noise.h"

enum { LARGEST_BLOCK = 64 };
/* A block is drawn whole from this many of its own sides away. Its far side then has most of
 * the blades that are sent for it. */
static const double SIDES_AWAY = 7;

/* Bounds on the ground in a square. In a small one, the centre's height and slope give closer ones.
 */
static Vec2 ground_bounds(const Object *ground, Vec3 center, double size) {
  const double small = 8; /* m */
  if (!ground) return (Vec2){0, 0};
  Vec2 range = ground->type->ground.range(ground, center.x, center.z, size / 2);
  if (size > small) return range;
  /* Two opposite corners show how far the slope strays from the centre's. */
  GroundPoint middle = ground->type->ground.at(ground, center.x, center.z);
  double bend = 0.03;
  for (int side = -1; side <= 1; side += 2) {
    GroundPoint corner =
        ground->type->ground.at(ground, center.x + side * size / 2, center.z + side * size / 2);
    bend += hypot(corner.slope_x - middle.slope_x, corner.slope_z - middle.slope_z);
  }
  double spread = (fabs(middle.slope_x) + fabs(middle.slope_z) + bend) * size / 2;
  return (Vec2){fmax(middle.height - spread, range.x), fmin(middle.height + spread, range.y)};
}

/* True only for a square that is small beside the beds, and well clear of them at 3 × 3 points. */
static bool is_between_beds(GrassBeds beds, Vec3 corner, double size) {
  const double edge = 0.09, steepest = 1.5; /* Of the pattern, for each feature. */
  double features = size * PATTERN_FEATURES / beds.period;
  if (beds.coverage > 0.7 || features > 0.7) return false;
  double grows_under =
      0.19 * log(fmax(beds.coverage, 1e-5) / (1 - beds.coverage)) + edge + steepest * features / 4;
  for (int row = 0; row < 3; row++)
    for (int column = 0; column < 3; column++)
      if (noise_pattern(0, wrap((corner.x + size * column / 2) / beds.period + beds.shift, 1),
                        wrap((corner.z + size * row / 2) / beds.period + 7 * beds.shift, 1))
              .value < grows_under)
        return false;
  return true;
}

static double gap(double low, double high) { return fmax(fmax(low, -high), 0); }

static void select_block(const GrassField *field, const View *view, GrassBlock block,
                         GrassBlocks *blocks) {
  const double edge = 0.3; /* m of height over which grass thins out at the ends of its range. */
  double size = block.side * GRASS_TILE;
  Vec3 corner = {(double)block.x * GRASS_TILE, 0, (double)block.z * GRASS_TILE},
       low = vec3_sub(corner, view->eye);
  if (hypot(gap(low.x, low.x + size), gap(low.z, low.z + size)) > field->far) return;
  Vec3 center = vec3_add(corner, (Vec3){size / 2, 0, size / 2});
  Vec2 ground = ground_bounds(field->ground, center, size);
  if (ground.y < field->heights.x - edge || ground.x > field->heights.y + edge) return;

  /* A blade can reach its full height, or lean most of that far to the side. */
  Vec3 high = vec3_add(low, (Vec3){size, ground.y, size}),
       reach = {0.7 * field->height, 0, 0.7 * field->height};
  low.y += ground.x;
  block.distance = vec3_length((Vec3){gap(low.x, high.x), gap(low.y, high.y), gap(low.z, high.z)});
  if (block.distance > field->far ||
      !view_sees_box(view, vec3_sub(low, reach),
                     vec3_step(vec3_add(high, reach), VEC3_UP, field->height)) ||
      is_between_beds(field->beds, corner, size))
    return;

  block.ranks = (int)ceil(field->density * GRASS_TILE * GRASS_TILE *
                          pow(field->near / fmax(block.distance, field->near), 2));
  /* A draw costs about as much as this many plants, so a block with fewer is not worth dividing. */
  const double few = 48;
  bool is_patchy = ground.x < field->heights.x || ground.y > field->heights.y;
  if (block.side > 1 && (double)block.ranks * block.side * block.side > few &&
      block.distance < SIDES_AWAY * size * (is_patchy ? 2 : 1)) {
    int half = block.side / 2;
    for (int child = 0; child < 4; child++)
      select_block(field, view,
                   (GrassBlock){.x = block.x + (child & 1 ? half : 0),
                                .z = block.z + (child & 2 ? half : 0),
                                .side = half},
                   blocks);
    return;
  }
  if (block.ranks > 0) ARRAY_PUSH(blocks, block);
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
