#include "objects/water/medium.h"

#include "render/hulls.h"

static const double LENS_RADIUS = 0.25; /* m */
static const double LENS_CLEAR = 1.3;   /* A surface this many radii away misses the lens. */

typedef struct Candidate {
  Drawing *drawing;
  double rank;
} Candidate;

static bool is_in_view(const Frame *frame, const Object *water) {
  const WaterParams *params = water->params;
  Vec3 corner = {params->size.x / 2, 0, params->size.y / 2},
       top = frame_relative(
           frame, (Vec3){params->center.x, water->type->water.range(water).y, params->center.y});
  return params->bounds == BOUNDS_NONE ||
         view_sees_box(&frame->view, vec3_step(vec3_sub(top, corner), VEC3_UP, -WORLD_EXTENT),
                       vec3_add(top, corner));
}

/* First come those that the eye is in, the one whose surface is nearest leading; then the rest, by
 * their distance. */
static double rank_of(const Frame *frame, const Object *water) {
  const WaterInterface *of_water = &water->type->water;
  Vec3 eye = frame->view.eye;
  double inside = of_water->inside(water, eye.x, eye.z),
         distance = hypot(of_water->level(water) - eye.y, fmin(inside, 0));
  bool holds_eye = inside >= 0 && eye.y < of_water->height(water, eye.x, eye.z, frame->time) +
                                              LENS_CLEAR * LENS_RADIUS;
  return holds_eye ? -1 / (1 + distance) : distance;
}

static int compare_ranks(const void *first, const void *second) {
  const Candidate *a = first, *b = second;
  return a->rank != b->rank ? (a->rank > b->rank ? 1 : -1)
                            : strcmp(a->drawing->object->name, b->drawing->object->name);
}

/* The lens is a dome round the eye, and the surface across it a quadratic, so a lens that is half
 * under shows a curved waterline. shaders/lib/water.glsl decides for each pixel. */
static void describe_lens(Frame *frame, WatersBlock *block, const Object *object) {
  const WaterInterface *of_water = &object->type->water;
  Vec3 eye = frame->view.eye;
  double over[3][3]; /* By z, then x. */
  for (int i = 0; i < 9; i++) {
    int x = i % 3 - 1, z = i / 3 - 1;
    over[z + 1][x + 1] =
        (of_water->height(object, eye.x + x * LENS_RADIUS, eye.z + z * LENS_RADIUS, frame->time) -
         eye.y) /
        LENS_RADIUS;
  }
  double middle = over[1][1];
  put_vec3(block->lens_water,
           (Vec3){middle, (over[1][2] - over[1][0]) / 2, (over[2][1] - over[0][1]) / 2});
  put_vec3(block->lens_curve,
           (Vec3){(over[1][2] + over[1][0]) / 2 - middle, (over[2][1] + over[0][1]) / 2 - middle,
                  (over[0][0] + over[2][2] - over[0][2] - over[2][0]) / 4});
  frame->view.submerged = of_water->inside(object, eye.x, eye.z) < 0 || middle < -LENS_CLEAR ? 0
                          : middle > LENS_CLEAR                                              ? 1
                                                                                             : 0.5;
}

/* `depth` is that of the eye in this water, or 0. */
static void describe_color(const Frame *frame, WaterBody *body, const WaterParams *params,
                           double depth) {
  const double furthest_adapted = 14 /* m */, usual_subject = 3.5 /* m from the eye */;
  const double absorption[3] = {params->absorption.x, params->absorption.y, params->absorption.z},
               glow[3] = {params->color.r, params->color.g, params->color.b},
               deep[3] = {params->deep_color.r, params->deep_color.g, params->deep_color.b},
               daylight[3] = {frame->key.daylight.r, frame->key.daylight.g, frame->key.daylight.b};
  double adapted =
      params->adaptation * (fmin(depth, furthest_adapted) / caustics_refract(frame->key.toward).y +
                            fmin(depth, usual_subject));
  for (int c = 0; c < 3; c++) {
    double dimming =
        exp(-absorption[c] * 0.5 * (depth - params->adaptation * fmin(depth, furthest_adapted)));
    body->absorption[c] = (float)absorption[c];
    body->gain[c] = (float)exp(fmin(absorption[c] * adapted, 4));
    body->color[c] = (float)(glow[c] * daylight[c] * dimming);
    body->deep[c] = (float)(deep[c] * daylight[c] * dimming);
  }
  body->turbidity = (float)params->turbidity;
}

static WaterBody body_of(const Frame *frame, const WaterParams *params, int index) {
  const double endless = 1e15;
  Vec3 eye = frame->view.eye;
  bool is_bounded = params->bounds != BOUNDS_NONE;
  WaterBody body = {.level = (float)(params->level - eye.y),
                    .is_round = (float)(params->bounds == BOUNDS_ELLIPSE),
                    .is_bounded = is_bounded,
                    .layer = (float)index,
                    .bounds = {(float)(params->center.x - eye.x), (float)(params->center.y - eye.z),
                               (float)(is_bounded ? params->size.x / 2 : endless),
                               (float)(is_bounded ? params->size.y / 2 : endless)}};
  describe_color(frame, &body, params,
                 index == 0 && frame->view.submerged > 0 ? fmax(body.level, 0) : 0);
  return body;
}

/* Where 1% of the light is left, unless the water ends sooner and what is beyond it shows. */
static double sight_in(const Frame *frame, const Object *water) {
  const WaterParams *params = water->params;
  double clearest = fmin(params->absorption.x, fmin(params->absorption.y, params->absorption.z)),
         sight = 4.6 / fmax(clearest + params->turbidity, 1e-4);
  return water->type->water.inside(water, frame->view.eye.x, frame->view.eye.z) > sight ? sight
                                                                                        : INFINITY;
}

void medium_describe(Frame *frame, Drawing *const *drawings, int count) {
  Waters *waters = drawings[0]->shared;
  WatersBlock *block = &waters->in_view;
  Candidate *candidates = NEW(Candidate, count);
  int found = 0;
  for (int i = 0; i < count; i++) {
    double rank = rank_of(frame, drawings[i]->object);
    ((WaterDrawing *)drawings[i]->state)->index = -1;
    if (rank < 0 || is_in_view(frame, drawings[i]->object))
      candidates[found++] = (Candidate){drawings[i], rank};
  }
  qsort(candidates, (size_t)found, sizeof(Candidate), compare_ranks);
  if (found > MOST_WATERS && !waters->has_warned)
    report_warning(
        candidates[MOST_WATERS].drawing->object->place,
        "over %d waters are in view, which is a fixed limit, so the furthest are not drawn",
        MOST_WATERS);
  waters->has_warned |= found > MOST_WATERS;

  *block = (WatersBlock){.count = (float)clamp_int(found, 0, MOST_WATERS), .open_sea = -1};
  put_vec3(block->key, caustics_refract(frame->key.toward));
  if (found) describe_lens(frame, block, candidates[0].drawing->object);
  if (frame_eye_is_dry(frame)) frame->view.submerged = 0;
  if (found && frame->view.submerged == 1) {
    frame->key.at_eye = caustics_refract(frame->key.toward);
    frame->sight = sight_in(frame, candidates[0].drawing->object);
  }
  for (int i = (int)block->count - 1; i >= 0; i--) {
    ((WaterDrawing *)candidates[i].drawing->state)->index = i;
    block->all[i] = body_of(frame, candidates[i].drawing->object->params, i);
    if (block->all[i].is_bounded == 0) block->open_sea = (float)i;
  }
  free(candidates);
}
