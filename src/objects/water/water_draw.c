/* Water as a medium that colors all light in it, and the order in which its parts are drawn. */
#include "objects/water/caustics.h"
#include "objects/water/surface.h"
#include "objects/water/volume.h"
#include "render/lines.h"

static const struct {
  int texels, slices, blur_taps;
  double cells_per_wave;
} LEVELS[QUALITY_LEVELS] = {{256, 1, 2, 3.6}, {640, 2, 8, 6}, {1024, 3, 12, 8}, {2048, 4, 16, 12}};

/* Waves that do not tile get a map of this side round the camera. */
static const double CAUSTIC_WINDOW[QUALITY_LEVELS] = {16, 24, 28, 28};
static const double LENS_RADIUS = 0.25;
enum { SWAYING_WAVES = 4 };

typedef struct WaterDrawing {
  CausticMaps caustics;
  Volume volume;
  Surface surface;
} WaterDrawing;

static void clear(void *state) {
  WaterDrawing *kept = state;
  caustics_free(&kept->caustics);
  volume_free(&kept->volume);
  surface_free(&kept->surface);
}

static const char *features(const Object *object) {
  const WaterParams *params = object->params;
  return params->show_residual              ? "WATER CAUSTICS RESIDUAL"
         : params->caustics == CAUSTICS_OFF ? "WATER"
                                            : "WATER CAUSTICS";
}

/* Where the middle of the picture meets the water's level, or a point far ahead. */
static Vec3 aim_of(const Frame *frame, const Object *object) {
  double level = ((const WaterParams *)object->params)->level - frame->view.eye.y,
         slope = frame->view.axes.x.y;
  Vec3 aim = vec3_step(frame->view.eye, frame->view.axes.x,
                       level * slope > 0 ? fmin(level / slope, 1e6) : 1e6);
  return (Vec3){aim.x, frame->view.eye.y + level, aim.z};
}

/* A generated sea leaves its swells out: they focus no light, and what remains tiles, unless
 * there are ripples on it. */
static CausticJob caustic_job(const Frame *frame, const Object *object) {
  const WaterParams *params = object->params;
  int skipped = params->waves.items ? 0 : SPECTRUM_SWELLS;
  /* A small picture could not show a fine map. */
  int texels = clamp_int(frame->view.height / 16 * 64, LEVELS[QUALITY_LOW].texels,
                         LEVELS[frame->quality].texels);
  bool has_ripples = world_next_ripples(object, &(int){-1}) != NULL;
  CausticJob job = {.waves = {((const Water *)object->state)->sea.terms + skipped,
                              water_wave_count(params) - skipped},
                    .mode = params->show_residual ? CAUSTICS_SINGLE : params->caustics,
                    .residual = params->show_residual,
                    .bisections = params->bisections,
                    .newton_steps = params->newton_steps,
                    .sun = get_vec3(frame->block.key),
                    .time = frame->time,
                    .size = SPECTRUM_TILE,
                    .texels = texels,
                    .has_ripples = has_ripples,
                    .tiles = skipped > 0 && !has_ripples,
                    .slices = LEVELS[frame->quality].slices,
                    .depth = params->caustic_depth,
                    .cells_per_wave = LEVELS[frame->quality].cells_per_wave,
                    .lean = frame->quality == QUALITY_LOW,
                    .most_cells = frame->quality == QUALITY_LOW ? 104 : texels / 2,
                    .refine = frame->quality >= QUALITY_HIGH,
                    .blur_taps = LEVELS[frame->quality].blur_taps};
  if (job.tiles) return job;

  double window = CAUSTIC_WINDOW[frame->quality];
  job.size =
      params->bounds == BOUNDS_NONE
          ? window
          : fmin(1.5 * (fmax(params->size.x, params->size.y) + params->caustic_depth), window);
  Vec3 under = caustics_refract(job.sun),
       center = job.size < window
                    ? (Vec3){params->center.x, 0, params->center.y}
                    : view_focus(frame->view.eye, aim_of(frame, object), 0.9 * job.size);
  center = vec3_step(center, under, params->caustic_depth / under.y);
  double texel = job.size / texels;
  job.center = (Vec2){center.x - remainder(center.x, texel), center.z - remainder(center.z, texel)};
  return job;
}

static void warm(Frame *frame, const Object *object) {
  CausticJob job = caustic_job(frame, object);
  if (job.mode != CAUSTICS_OFF) caustics_warm(frame, &job);
  surface_warm(frame, object);
  volume_warm(frame);
}

/* The lens is a dome round the eye, and the surface across it a quadratic, so a lens that is half
 * under shows a curved waterline. shaders/lib/water.glsl decides for each pixel. */
static void describe_lens(Frame *frame, const Object *object) {
  const WaterFace *face = &object->type->water;
  FrameBlock *block = &frame->block;
  Vec3 eye = frame->view.eye;
  double over[3][3]; /* By z, then x. */
  for (int i = 0; i < 9; i++) {
    int x = i % 3 - 1, z = i / 3 - 1;
    over[z + 1][x + 1] =
        (face->height(object, eye.x + x * LENS_RADIUS, eye.z + z * LENS_RADIUS, frame->time) -
         eye.y) /
        LENS_RADIUS;
  }
  double middle = over[1][1];
  put_vec3(block->lens_water,
           (Vec3){middle, (over[1][2] - over[1][0]) / 2, (over[2][1] - over[0][1]) / 2});
  put_vec3(block->lens_curve,
           (Vec3){(over[1][2] + over[1][0]) / 2 - middle, (over[2][1] + over[0][1]) / 2 - middle,
                  (over[0][0] + over[2][2] - over[0][2] - over[2][0]) / 4});
  block->eye_under = face->inside(object, eye.x, eye.z) < 0 || middle < -1.3 ? 0.0F
                     : middle > 1.3                                          ? 1.0F
                                                                             : 0.5F;
}

static void describe_color(Frame *frame, const WaterParams *params) {
  const double furthest_adapted = 14 /* m */, usual_subject = 3.5 /* m from the eye */;
  FrameBlock *block = &frame->block;
  const double absorption[3] = {params->absorption.x, params->absorption.y, params->absorption.z};
  const double glow[3] = {params->color.r, params->color.g, params->color.b},
               deep[3] = {params->deep_color.r, params->deep_color.g, params->deep_color.b};
  double depth = block->eye_under > 0 ? fmax(block->water_level, 0) : 0, clearest = INFINITY;
  double adapted = params->adaptation * (fmin(depth, furthest_adapted) / block->water_key[1] +
                                         fmin(depth, usual_subject));
  for (int c = 0; c < 3; c++) {
    double daylight = block->key_color[c] * block->key[1] + block->ambient[c];
    double dimming =
        exp(-absorption[c] * 0.5 * (depth - params->adaptation * fmin(depth, furthest_adapted)));
    block->absorption[c] = (float)absorption[c];
    block->water_gain[c] = (float)exp(fmin(absorption[c] * adapted, 4));
    block->water_color[c] = (float)(glow[c] * daylight * dimming);
    block->water_deep[c] = (float)(deep[c] * daylight * dimming);
    clearest = fmin(clearest, absorption[c] + params->turbidity);
  }
  block->turbidity = (float)params->turbidity;
  frame->sight =
      block->eye_under == 1 ? 4.6 / fmax(clearest, 1e-4) : INFINITY; /* Where 1% is left. */
}

static double distance_to(const Frame *frame, const Object *water) {
  Vec3 eye = frame->view.eye;
  return hypot(water->type->water.level(water) - eye.y,
               fmin(water->type->water.inside(water, eye.x, eye.z), 0));
}

/* Of several waters, the one nearest to the eye lights the scene. */
static void describe(Frame *frame, Drawing *drawing) {
  const WaterParams *params = drawing->object->params;
  FrameBlock *block = &frame->block;
  double level = params->level - frame->view.eye.y;
  if (frame->medium && distance_to(frame, drawing->object) >= distance_to(frame, frame->medium))
    return;
  frame->medium = drawing->object;
  put_vec4(block->water_key, caustics_refract(get_vec3(block->key)), level);
  Vec2 half = params->bounds == BOUNDS_NONE ? (Vec2){1e15, 1e15}
                                            : (Vec2){params->size.x / 2, params->size.y / 2};
  put_vec4(
      block->water_bounds,
      (Vec3){params->center.x - frame->view.eye.x, params->center.y - frame->view.eye.z, half.x},
      half.y);
  block->water_round = (float)(params->bounds == BOUNDS_ELLIPSE);
  describe_lens(frame, drawing->object);
  describe_color(frame, params);

  CausticJob job = caustic_job(frame, drawing->object);
  Vec2 offset = {(frame->view.eye.x - job.center.x) / job.size + 0.5,
                 (frame->view.eye.z - job.center.y) / job.size + 0.5};
  /* Shafts read the map at a quarter of its scale too, so the offset keeps four tiles. */
  block->caustic_offset[0] = (float)(job.tiles ? wrap(offset.x, 4) : offset.x);
  block->caustic_offset[1] = (float)(job.tiles ? wrap(offset.y, 4) : offset.y);
  block->caustic_scale = (float)(1 / job.size);
  block->caustic_edge = job.tiles ? 0.0F : 1.0F;
  block->caustic_slices = job.mode == CAUSTICS_OFF ? 0 : (float)job.slices;
  block->caustic_depth = (float)job.depth;
}

static void draw_rays(const Frame *frame, const Object *object) {
  enum { RAYS = 80 };
  const WaterParams *params = object->params;
  const double step = 1e-3,
               span = params->bounds == BOUNDS_NONE ? 6 : fmin(0.6 * params->size.x, 6);
  Vec3 sun = get_vec3(frame->block.key);
  for (int i = 0; i <= RAYS; i++) {
    Vec3 at = {params->center.x + span * ((double)i / RAYS - 0.5), 0, params->center.y};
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
  CausticJob job = caustic_job(frame, drawing->object);
  caustics_add_ripples(frame, drawing->object, frame->view.eye, aim_of(frame, drawing->object),
                       &job);
  if (((const WaterParams *)drawing->object->params)->show_rays) draw_rays(frame, drawing->object);
  surface_prepare(frame, &kept->surface, drawing->object);
  if (frame->medium != drawing->object || job.mode == CAUSTICS_OFF ||
      !caustics_render(frame, &kept->caustics, &job))
    return;
  texture_make_mipmaps(&kept->caustics.light.color);
  texture_bind(&kept->caustics.light.color, UNIT_CAUSTICS);
}

static void draw(Frame *frame, Drawing *drawing) {
  if (frame->pass == PASS_PREPARE) prepare(frame, drawing);
  if (frame->pass == PASS_SURFACE)
    surface_draw(frame, &((WaterDrawing *)drawing->state)->surface, drawing->object);
  if (frame->medium == drawing->object && !frame->mirrored && frame->block.eye_under > 0)
    volume_draw(frame, &((WaterDrawing *)drawing->state)->volume, drawing->object);
}

static bool answer(Frame *frame, Drawing *drawing, MethodCall *call) {
  return caustics_answer(frame, drawing->object, call);
}

/* Plants get the few waves that move the water most at their depth. */
static void bind_flow(Frame *frame, Drawing *drawing, const Program *program, Vec3 near) {
  const WaterParams *params = drawing->object->params;
  const Sea *sea = &((const Water *)drawing->object->state)->sea;
  float chosen[SWAYING_WAVES][4] = {{0}};
  double strengths[MOST_WAVES];
  for (int i = 0; i < sea->count; i++)
    strengths[i] = sea->terms[i].amplitude * sea->terms[i].omega *
                   exp(sea->terms[i].k * fmin(near.y - params->level, -1));
  for (int slot = 0; slot < SWAYING_WAVES && slot < sea->count; slot++) {
    int best = 0;
    for (int i = 1; i < sea->count; i++) best = strengths[i] > strengths[best] ? i : best;
    const WaveTerm *term = &sea->terms[best];
    double phase = wrap(wave_phase(term, frame->view.eye.x, frame->view.eye.z, frame->time), TAU);
    put_vec4(chosen[slot], (Vec3){term->k * term->dx, term->k * term->dz, phase},
             term->amplitude * term->omega);
    strengths[best] = -1;
  }
  program_floats(program, "u_sway_waves", SWAYING_WAVES * 4, chosen[0]);
  program_vec3(program, "u_sway_water",
               (Vec3){params->current.x, params->level - frame->view.eye.y, params->current.y});
}

const DrawType water_draw_type = {.type = &water_type,
                                  .state_size = sizeof(WaterDrawing),
                                  .clear = clear,
                                  .features = features,
                                  .warm = warm,
                                  .describe = describe,
                                  .draw = draw,
                                  .answer = answer,
                                  .bind_flow = bind_flow,
                                  .flow_define = "SWAY_WATER"};
