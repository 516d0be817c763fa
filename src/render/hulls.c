#include "render/hulls.h"

#include "render/internal.h"
#include "render/sharing.h"

enum { MOST_DRY_HULLS = 32, MOST_DRY_SHAPES = 8 };
_Static_assert(BASIN_LEVELS == 8 && CONTOUR_STATIONS == 16, "as in shaders/blocks/hulls.glsl");

typedef struct HullsBlock {
#include "shaders/blocks/hulls.glsl"
} HullsBlock;

typedef struct OpenHull {
  const Basin *basin;
  Affine box;      /* Takes the cube from -1 to 1 to the basin's box, as the eye has it. */
  double distance; /* In its own sizes. */
  int order;
} OpenHull;

struct Hulls {
  ARRAY(OpenHull) all;
  bool holds_eye;
  Block block;
};

Hulls *hulls_create(void) { return NEW(Hulls, 1); }

void hulls_destroy(Hulls *hulls) {
  ARRAY_FREE(&hulls->all);
  block_free(&hulls->block);
  free(hulls);
}

static Affine cube_to(Box box) {
  Vec3 half = vec3_scale(vec3_sub(box.high, box.low), 0.5);
  return (Affine){{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}, box_middle(box)};
}

void frame_add_hull(const Frame *frame, const Basin *basin, Affine place) {
  Hulls *hulls = frame->renderer->hulls;
  Affine box = affine_product(place, cube_to(basin->box));
  double size = vec3_length(vec3_add(box.x, box.z));
  if (!isnormal((float)affine_volume(box))) return;
  hulls->holds_eye |= basin_holds(basin, affine_inverse(place).origin);
  OpenHull hull = {basin, box, vec3_length(box.origin) / size, hulls->all.count};
  ARRAY_PUSH(&hulls->all, hull);
}

bool frame_eye_is_dry(const Frame *frame) { return frame->renderer->hulls->holds_eye; }

static int compare_distances(const void *first, const void *second) {
  const OpenHull *a = first, *b = second;
  return a->distance != b->distance ? (a->distance > b->distance ? 1 : -1) : a->order - b->order;
}

static void put_shape(HullsBlock *block, int shape, const Basin *basin) {
  Affine in = affine_inverse(cube_to(basin->box));
  for (int i = 0; i < BASIN_LEVELS; i++) {
    const Contour *contour = &basin->levels[i];
    int level = shape * BASIN_LEVELS + i;
    put_vec3(block->levels[level],
             (Vec3){in.y.y * contour->y + in.origin.y, in.x.x * contour->first_x + in.origin.x,
                    in.x.x * contour->last_x + in.origin.x});
    for (int side = 0; side < 2 * CONTOUR_STATIONS; side++)
      block->sides[level * CONTOUR_STATIONS / 2 + side / 4][side % 4] =
          (float)(in.z.z * contour->sides[side / 2][side % 2] + in.origin.z);
  }
}

static void put_hull(HullsBlock *block, const OpenHull *hull, int shape) {
  const double skin = 0.04; /* Of half its beam: how far its contours may be from its planks. */
  Affine in = affine_inverse(hull->box);
  vec4 *rows = block->rows + 4 * (ptrdiff_t)block->count++;
  put_vec4(rows[0], (Vec3){in.x.x, in.y.x, in.z.x}, in.origin.x);
  put_vec4(rows[1], (Vec3){in.x.y, in.y.y, in.z.y}, in.origin.y);
  put_vec4(rows[2], (Vec3){in.x.z, in.y.z, in.z.z}, in.origin.z);
  rows[3][0] = (float)(shape * BASIN_LEVELS);
  rows[3][1] = (float)(skin * lesser(vec3_length(hull->box.x), vec3_length(hull->box.z)));
}

void hulls_publish(Hulls *hulls, Frame *frame) {
  hulls->all.count = 0, hulls->holds_eye = false;
  if (!frame_defined(frame, NULL, "HULLS")) return;
  ARRAY_EACH (kept, &frame->renderer->drawings) {
    Drawing *drawing = &(*kept)->drawing;
    if (drawing->type->hulls) drawing->type->hulls(frame, drawing);
  }
  if (hulls->all.count)
    qsort(hulls->all.items, (size_t)hulls->all.count, sizeof(OpenHull), compare_distances);
  HullsBlock block = {0};
  const Basin *shapes[MOST_DRY_SHAPES] = {0};
  ARRAY_EACH (hull, &hulls->all) {
    int shape = 0;
    while (shape < MOST_DRY_SHAPES && shapes[shape] && shapes[shape] != hull->basin) shape++;
    if (shape == MOST_DRY_SHAPES || block.count == MOST_DRY_HULLS) continue;
    if (!shapes[shape]) put_shape(&block, shape, shapes[shape] = hull->basin);
    put_hull(&block, hull, shape);
  }
  frame_publish_block(frame, NULL, "HullsBlock", &hulls->block, &block, sizeof block);
}
