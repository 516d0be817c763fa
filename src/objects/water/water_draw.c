/* The order in which a water's parts are drawn, and what it publishes. */
#include "objects/water/caustic_answer.h"
#include "objects/water/generated.h"
#include "objects/water/medium.h"
#include "objects/water/spume.h"
#include "objects/water/surface.h"
#include "objects/water/sway.h"
#include "objects/water/volume.h"
#include "render/lines.h"

static const struct {
  int texels, slices, blur_taps;
  double cells_per_wave, least_texels_per_cell;
} LEVELS[QUALITY_LEVELS] = {
    {256, 1, 2, 3.6, 2.45}, {640, 2, 8, 4.5, 2.8}, {1024, 3, 12, 8, 2}, {2048, 4, 16, 12, 2}};

/* Waves that do not tile get a map of this side round the camera. */
static const double CAUSTIC_WINDOW[QUALITY_LEVELS] = {16, 24, 28, 28};
/* What a water defers. */
enum { ITS_SURFACE, ITS_SPECKS, ITS_SPUME };

static void clear(void *state) {
  WaterDrawing *kept = state;
  geometry_free(&kept->mesh);
  ripple_map_free(&kept->ripples);
  block_free(&kept->waves);
  block_free(&kept->flow_block);
  texture_free(&kept->cube);
  texture_free(&kept->surge);
  ocean_maps_free(&kept->ocean);
  surf_maps_free(&kept->surf);
}

static void clear_shared(void *shared) {
  Waters *waters = shared;
  block_free(&waters->block);
  target_free(&waters->heights);
  caustics_free(&waters->caustics);
  geometry_free(&waters->sides);
  geometry_free(&waters->specks);
  geometry_free(&waters->spume);
  texture_free(&waters->nothing);
}

/* The ground that its surf wets. */
static const Object *washed_by(const Frame *frame, const Object *object) {
  const WaterParams *params = object->params;
  return params->waves.items || params->bounds != BOUNDS_NONE ? NULL : water_shore(frame, object);
}

static void features(Frame *frame, const Object *object) {
  const WaterParams *params = object->params;
  if (frame_define(frame, NULL, "WATER") > 1) frame_define(frame, NULL, "MANY_WATERS");
  if (params->bounds != BOUNDS_NONE) frame_define(frame, NULL, "POOLS");
  if (params->show_residual || params->caustics != CAUSTICS_OFF)
    frame_define(frame, NULL, "CAUSTICS");
  if (params->show_residual) frame_define(frame, NULL, "RESIDUAL");
  if (washed_by(frame, object)) frame_define(frame, washed_by(frame, object), "WASHED");
}

/* Where the middle of the picture meets the water's level, or a point far ahead. */
static Vec3 aim_of(const Frame *frame, const Object *object) {
  double level = ((const WaterParams *)object->params)->level - frame->view.eye.y,
         slope = frame->view.axes.x.y;
  Vec3 aim = vec3_step(frame->view.eye, frame->view.axes.x,
                       level * slope > 0 ? fmin(level / slope, 1e6) : 1e6);
  return (Vec3){aim.x, frame->view.eye.y + level, aim.z};
}

/* Of a generated sea only the chop focuses light, and that tiles, unless there are ripples on it.
 * This much is known without the water's state. */
static CausticJob plan_caustics(const Frame *frame, const Object *object) {
  const WaterParams *params = object->params;
  const double closest_slices = 0.5; /* m */
  int ripples = ripple_map_layers(object);
  return (CausticJob){.is_chop = !params->waves.items,
                      .ripple_layers = ripples,
                      .mode = params->show_residual ? CAUSTICS_SINGLE : params->caustics,
                      .residual = params->show_residual,
                      .bisections = params->bisections,
                      .newton_steps = params->newton_steps,
                      .sun = frame->key.toward,
                      .time = frame->time,
                      .size = CHOP_TILE,
                      .tiles = !params->waves.items && ripples == 0,
                      .slices = (int)fmin(LEVELS[frame->quality].slices,
                                          fmax(ceil(params->caustic_depth / closest_slices), 2)),
                      .depth = params->caustic_depth,
                      .cells_per_wave = LEVELS[frame->quality].cells_per_wave,
                      .lean = frame->quality == QUALITY_LOW,
                      .refine = frame->quality >= QUALITY_HIGH,
                      .blur_taps = LEVELS[frame->quality].blur_taps};
}

static void programs(Frame *frame, const Object *object, Programs *list) {
  CausticJob job = plan_caustics(frame, object);
  caustics_programs(frame, list, &job);
  surface_programs(frame, list, object);
  volume_programs(frame, list);
  spume_programs(frame, list, object);
}

static void place_window(const Frame *frame, const Object *object, CausticJob *job) {
  const WaterParams *params = object->params;
  double window = CAUSTIC_WINDOW[frame->quality];
  job->size =
      params->bounds == BOUNDS_NONE
          ? window
          : fmin(1.5 * (fmax(params->size.x, params->size.y) + params->caustic_depth), window);
  Vec3 under = caustics_refract(job->sun),
       center = job->size < window
                    ? (Vec3){params->center.x, 0, params->center.y}
                    : water_focus(params, frame->view.eye, aim_of(frame, object), 0.9 * job->size);
  center = vec3_step(center, under, params->caustic_depth / under.y);
  double texel = job->size / job->texels;
  job->center =
      (Vec2){center.x - remainder(center.x, texel), center.z - remainder(center.z, texel)};
}

static void describe_caustics(const Frame *frame, const Drawing *drawing, WaterBody *body) {
  const Sea *sea = &((const Water *)drawing->object->state)->sea;
  WaterDrawing *kept = drawing->state;
  CausticJob *job = &kept->job;
  *job = plan_caustics(frame, drawing->object);
  job->waves = (WaveSet){sea->terms, sea->count};
  job->ripples = &kept->ripples;
  job->layer = kept->index, job->layers = ((const Waters *)drawing->shared)->layers;
  /* A small picture could not show a fine map, and many waters each fill little of it. */
  int finest = (int)(LEVELS[frame->quality].texels / ceil(sqrt(job->layers / 4.0))) / 64 * 64;
  job->texels = clamp_int(frame->view.height / 16 * 64, LEVELS[QUALITY_LOW].texels,
                          clamp_int(finest, LEVELS[QUALITY_LOW].texels, INT32_MAX));
  job->most_cells = (int)(job->texels / LEVELS[frame->quality].least_texels_per_cell);
  if (!job->tiles) place_window(frame, drawing->object, job);

  Vec2 offset = {(frame->view.eye.x - job->center.x) / job->size + 0.5,
                 (frame->view.eye.z - job->center.y) / job->size + 0.5};
  /* Shafts read the map at a quarter of its scale too, so the offset keeps four tiles. */
  body->caustic_offset[0] = (float)(job->tiles ? wrap(offset.x, 4) : offset.x);
  body->caustic_offset[1] = (float)(job->tiles ? wrap(offset.y, 4) : offset.y);
  body->caustic_scale = (float)(1 / job->size);
  body->caustic_edge = job->tiles ? 0.0F : 1.0F;
  body->caustic_slices = job->mode == CAUSTICS_OFF ? 0 : (float)job->slices;
  body->caustic_depth = (float)job->depth;
  body->shows_residual = job->residual;
}

static void describe(Frame *frame, Drawing *const *drawings, int count) {
  Waters *waters = drawings[0]->shared;
  waters->layers = clamp_int(count, 1, MOST_WATERS);
  waters->last = NULL;
  memset(waters->mirrors, 0, sizeof waters->mirrors);
  medium_describe(frame, drawings, count);
  for (int i = 0; i < count; i++) {
    const WaterDrawing *kept = drawings[i]->state;
    sway_publish(frame, drawings[i]);
    if (kept->index < 0) continue;
    surface_describe(frame, drawings[i], &waters->in_view.all[kept->index]);
    describe_caustics(frame, drawings[i], &waters->in_view.all[kept->index]);
    if (kept->job.mode != CAUSTICS_OFF) waters->last = drawings[i];
  }
  frame_publish_block(frame, NULL, "WatersBlock", &waters->block, &waters->in_view,
                      sizeof waters->in_view);
  frame_publish_texture(frame, NULL, "u_water_heights", &waters->heights.colors[0]);
  frame_publish_texture(frame, NULL, "u_caustics", &waters->caustics.light.colors[0]);
}

static void draw_rays(const Frame *frame, const Object *object) {
  enum { SHOWN_RAYS = 80 };
  const WaterParams *params = object->params;
  const double step = 1e-3,
               span = params->bounds == BOUNDS_NONE ? 6 : fmin(0.6 * params->size.x, 6);
  Vec3 sun = frame->key.toward;
  for (int i = 0; i <= SHOWN_RAYS; i++) {
    Vec3 at = {params->center.x + span * ((double)i / SHOWN_RAYS - 0.5), 0, params->center.y};
    at.y = object->type->water.height(object, at.x, at.z, frame->time);
    Vec3 normal = vec3_unit(
        (Vec3){at.y - object->type->water.height(object, at.x + step, at.z, frame->time), step,
               at.y - object->type->water.height(object, at.x, at.z + step, frame->time)},
        VEC3_UP);
    double cosine = vec3_dot(sun, normal), eta = 1 / WATER_INDEX;
    Vec3 ray = vec3_step(vec3_scale(sun, -eta), normal,
                         eta * cosine - sqrt(1 - eta * eta * (1 - cosine * cosine)));
    lines_add(frame, vec3_step(at, sun, 0.1 * span), at, LINE_WHITE);
    lines_add(
        frame, at,
        vec3_step(at, ray, (params->level - params->caustic_depth - at.y) / fmin(ray.y, -0.05)),
        LINE_YELLOW);
  }
}

static void prepare(Frame *frame, Drawing *drawing) {
  WaterDrawing *kept = drawing->state;
  Waters *waters = drawing->shared;
  if (((const WaterParams *)drawing->object->params)->show_rays) draw_rays(frame, drawing->object);
  surface_keep(frame, drawing);
  if (kept->index < 0) return;
  const Ocean *ocean = ((const Water *)drawing->object->state)->ocean;
  ocean_maps_publish(&kept->ocean, frame, drawing->object, ocean);
  if (ocean && water_shore(frame, drawing->object)) {
    Seabed bed = generated_seabed(drawing->object);
    surf_maps_update(&kept->surf, frame, ocean, &bed, aim_of(frame, drawing->object));
    surf_maps_publish(&kept->surf, frame, drawing->object);
    if (washed_by(frame, drawing->object))
      surf_maps_publish(&kept->surf, frame, washed_by(frame, drawing->object));
  }
  ripple_map_update(frame, &kept->ripples, drawing->object, &drawing->programs, RIPPLE_SLOPES,
                    frame->view.eye, aim_of(frame, drawing->object));
  if (kept->job.mode != CAUSTICS_OFF &&
      caustics_render(frame, &drawing->programs, &waters->caustics, &kept->job) &&
      drawing == waters->last)
    texture_make_mipmaps(&waters->caustics.light.colors[0]);
}

static void survey(Frame *frame, Drawing *drawing) {
  if (((const WaterDrawing *)drawing->state)->index >= 0) surface_draw_heights(frame, drawing);
}

/* One water can be seen through another, so the further goes first. */
static void defer_surface(Frame *frame, Drawing *drawing) {
  const WaterParams *params = drawing->object->params;
  Vec3 center = frame_relative(frame, (Vec3){params->center.x, params->level, params->center.y});
  if (((const WaterDrawing *)drawing->state)->index >= 0)
    frame_defer(frame, drawing,
                params->bounds == BOUNDS_NONE ? 4 * WORLD_EXTENT + fabs(center.y)
                                              : vec3_length(center),
                ITS_SURFACE);
}

static bool holds_eye(const Frame *frame, const Drawing *drawing) {
  return ((const WaterDrawing *)drawing->state)->index == 0 && frame->view.submerged > 0;
}

static void defer_motes(Frame *frame, Drawing *drawing) {
  const double usual_speck = 2, usual_spume = 12; /* m away */
  if (frame->view.is_second || frame->view.layer != LAYER_ALL) return;
  if (holds_eye(frame, drawing)) frame_defer(frame, drawing, usual_speck, ITS_SPECKS);
  if (((const WaterDrawing *)drawing->state)->index >= 0 && spume_shows(drawing))
    frame_defer(frame, drawing, usual_spume, ITS_SPUME);
}

static void draw_deferred(Frame *frame, Drawing *drawing, const Deferred *run, int count) {
  for (const Deferred *each = run; each < run + count; each++)
    (each->item == ITS_SURFACE  ? surface_draw
     : each->item == ITS_SPECKS ? volume_draw_specks
                                : spume_draw)(frame, drawing);
}

static void draw_shafts(Frame *frame, Drawing *drawing) {
  if (holds_eye(frame, drawing)) volume_draw_shafts(frame, drawing);
}

const DrawType water_draw_type = {.type = &water_type,
                                  .state_size = sizeof(WaterDrawing),
                                  .shared_size = sizeof(Waters),
                                  .clear = clear,
                                  .clear_shared = clear_shared,
                                  .features = features,
                                  .programs = programs,
                                  .describe = describe,
                                  .phases = {[PHASE_PREPARE] = prepare,
                                             [PHASE_SURVEY] = survey,
                                             [PHASE_SURFACE] = defer_surface,
                                             [PHASE_TRANSPARENT] = defer_motes,
                                             [PHASE_VOLUME] = draw_shafts},
                                  .draw_deferred = draw_deferred,
                                  .answer = caustics_answer};
