#include "objects/grass/grass_tiles.h"

enum { LARGEST_BLOCK = 64 };
/* A block is drawn whole from this many of its own sides away. Its far side then has most of
 * the blades that are sent for it. */
static const double SIDES_AWAY = 6;

/* Bounds on the ground in a square. In a small one, the centre's height and slope give closer ones.
 */
static Vec2 ground_bounds(const Object *ground, Vec3 center, double size) {
  const double small = 8, bend = 0.4; /* m; and how far the slope may stray from the centre's. */
  if (!ground) return (Vec2){0, 0};
  Vec2 range = ground->type->ground.range(ground, center.x, center.z, size / 2);
  if (size > small) return range;
  GroundPoint middle = ground->type->ground.at(ground, center.x, center.z);
  double spread = (fabs(middle.slope_x) + fabs(middle.slope_z) + 2 * bend) * size / 2;
  return (Vec2){fmax(middle.height - spread, range.x), fmin(middle.height + spread, range.y)};
}

/* For the number of blades, the ground's usual height is a better guide than bounds on it. */
static double height_over(const Object *ground, Vec3 eye, Vec3 center, double size) {
  return fmax(fabs(eye.y - ground_height(ground, center.x, center.z, 0)) - size, 0);
}

static double gap(double low, double high) { return fmax(fmax(low, -high), 0); }

static void select_block(const GrassField *field, const View *view, GrassBlock block,
                         GrassBlocks *blocks) {
  const double edge = 0.5; /* m of height over which grass thins out at the ends of its range. */
  double size = block.side * GRASS_TILE;
  Vec3 corner = {(double)block.x * GRASS_TILE, 0, (double)block.z * GRASS_TILE},
       low = vec3_sub(corner, view->eye);
  if (hypot(gap(low.x, low.x + size), gap(low.z, low.z + size)) > field->far) return;
  Vec3 center = vec3_add(corner, (Vec3){size / 2, 0, size / 2});
  Vec2 ground = ground_bounds(field->ground, center, size);
  if (ground.y < field->heights.x - edge || ground.x > field->heights.y + edge) return;

  Vec3 high = vec3_add(low, (Vec3){size, ground.y, size}),
       reach = {field->height, 0, field->height};
  low.y += ground.x;
  block.distance = vec3_length((Vec3){
      gap(low.x, high.x), height_over(field->ground, view->eye, center, size), gap(low.z, high.z)});
  if (block.distance > field->far ||
      !view_sees_box(view, vec3_sub(low, reach),
                     vec3_step(vec3_add(high, reach), VEC3_UP, field->height)))
    return;

  if (block.side > 1 && block.distance < SIDES_AWAY * size) {
    int half = block.side / 2;
    for (int child = 0; child < 4; child++)
      select_block(field, view,
                   (GrassBlock){.x = block.x + (child & 1 ? half : 0),
                                .z = block.z + (child & 2 ? half : 0),
                                .side = half},
                   blocks);
    return;
  }
  block.ranks = (int)ceil(field->density * GRASS_TILE * GRASS_TILE *
                          pow(field->near / fmax(block.distance, field->near), 2));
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
