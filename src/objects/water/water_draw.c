/* Water as a medium that colors all light in it, and as things to see: the surface, shafts of
 * light, and specks. */
#include "objects/water/caustics.h"
#include "objects/water/projected_grid.h"

static const struct {
  int texels, slices, blur_taps;
  double cells_per_wave;
  double pixels_per_cell; /* Of the surface's mesh. */
  int shaft_divisor, specks;
} LEVELS[QUALITY_LEVELS] = {{320, 1, 4, 4.5, 9, 4, 400},
                            {640, 2, 8, 6, 7, 3, 900},
                            {1024, 3, 12, 8, 6, 2, 1600},
                            {2048, 4, 16, 12, 4, 2, 2000}};

/* Waves that do not tile get a map of this side round the camera. */
static const double CAUSTIC_WINDOW = 28, HORIZON = 1e5, SPECK_BOX = 12;
enum { SWAYING_WAVES = 4, SPECKS_PER_BATCH = 50 };

#define SHAFTS ((ProgramName){.fragment = "water/shafts.frag"})
#define SOFTEN ((ProgramName){.fragment = "post/bloom.frag", .defines = "BOX"})
#define SPECKS ((ProgramName){.vertex = "water/speck.vert", .fragment = "water/speck.frag"})

typedef struct WaterDrawing {
  CausticMaps caustics;
  RenderTarget shafts[2];
  Geometry grid, specks;
  GLuint waves;
} WaterDrawing;

static void clear(void *state) {
  WaterDrawing *kept = state;
  caustics_free(&kept->caustics);
  target_free(&kept->shafts[0]);
  target_free(&kept->shafts[1]);
  geometry_free(&kept->grid);
  geometry_free(&kept->specks);
  buffer_free(&kept->waves);
}

static const char *features(const Object *object) {
  return ((const WaterParams *)object->params)->caustics == CAUSTICS_OFF ? "WATER"
                                                                         : "WATER CAUSTICS";
}

/* From the parameters alone, so that it is known before the object has any state. */
static int wave_count(const WaterParams *params) {
  return params->waves.items ? params->waves.count : SPECTRUM_WAVES;
}

/* A generated sea leaves its swells out: they focus no light, and what remains tiles. */
static CausticJob caustic_job(const Frame *frame, const Object *object) {
  const WaterParams *params = object->params;
  int skipped = params->waves.items ? 0 : SPECTRUM_SWELLS, texels = LEVELS[frame->quality].texels;
  CausticJob job = {
      .waves = {((const Water *)object->state)->sea.terms + skipped, wave_count(params) - skipped},
      .mode = params->caustics,
      .sun = get_vec3(frame->block.key),
      .time = frame->time,
      .size = SPECTRUM_TILE,
      .texels = texels,
      .tiles = skipped > 0,
      .slices = LEVELS[frame->quality].slices,
      .depth = params->caustic_depth,
      .cells_per_wave = LEVELS[frame->quality].cells_per_wave,
      .most_cells = texels / 2,
      .refine = frame->quality >= QUALITY_HIGH,
      .blur_taps = LEVELS[frame->quality].blur_taps};
  if (job.tiles) return job;

  job.size = clamp(5 * params->caustic_depth, CAUSTIC_WINDOW / 2, CAUSTIC_WINDOW);
  Vec3 under = caustics_refract(job.sun),
       center = vec3_step(frame->view.eye, frame->view.axes.x, 0.3 * job.size);
  center = vec3_step(center, under, params->caustic_depth / under.y);
  double texel = job.size / texels;
  job.center = (Vec2){center.x - remainder(center.x, texel), center.z - remainder(center.z, texel)};
  return job;
}

static const Program *surface_program(Frame *frame, const Object *object, bool from_below) {
  char defines[64];
  snprintf(defines, sizeof defines, "WAVES=%d%s", wave_block_size(wave_count(object->params)),
           from_below ? " FROM_BELOW" : "");
  return frame_program(frame, (ProgramName){.vertex = "water/surface.vert",
                                            .fragment = "water/surface.frag",
                                            .defines = defines});
}

static void warm(Frame *frame, const Object *object) {
  CausticJob job = caustic_job(frame, object);
  if (job.mode != CAUSTICS_OFF) caustics_warm(frame, &job);
  surface_program(frame, object, false);
  surface_program(frame, object, true);
  frame_program(frame, SHAFTS);
  frame_program(frame, SPECKS);
  frame_plain_program(frame, SOFTEN);
}

static bool is_under(const Frame *frame, const Object *object) {
  return frame->view.eye.y <
         object->type->water.height(object, frame->view.eye.x, frame->view.eye.z, frame->time);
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
      block->eye_under > 0 ? 4.6 / fmax(clearest, 1e-4) : INFINITY; /* Where 1% is left. */
}

/* Of several waters, the one whose level is nearest to the eye lights the scene. */
static void describe(Frame *frame, Drawing *drawing) {
  const WaterParams *params = drawing->object->params;
  FrameBlock *block = &frame->block;
  double level = params->level - frame->view.eye.y;
  if (frame->medium && fabs(level) >= fabsf(block->water_level)) return;
  frame->medium = drawing->object;
  put_vec4(block->water_key, caustics_refract(get_vec3(block->key)), level);
  block->eye_under = is_under(frame, drawing->object);
  describe_color(frame, params);

  CausticJob job = caustic_job(frame, drawing->object);
  Vec2 offset = {(frame->view.eye.x - job.center.x) / job.size + 0.5,
                 (frame->view.eye.z - job.center.y) / job.size + 0.5};
  /* Shafts read the map at a quarter of its scale too, so the offset keeps four tiles. */
  block->caustic_offset[0] = (float)(job.tiles ? wrap(offset.x, 4) : offset.x);
  block->caustic_offset[1] = (float)(job.tiles ? wrap(offset.y, 4) : offset.y);
  block->caustic_scale = (float)(1 / job.size);
  block->caustic_edge = !job.tiles;
  block->caustic_slices = job.mode == CAUSTICS_OFF ? 0 : (float)job.slices;
  block->caustic_depth = (float)job.depth;
}

static void draw_caustics(Frame *frame, Drawing *drawing) {
  CausticMaps *maps = &((WaterDrawing *)drawing->state)->caustics;
  CausticJob job = caustic_job(frame, drawing->object);
  if (job.mode == CAUSTICS_OFF || !caustics_render(frame, maps, &job)) return;
  texture_make_mipmaps(&maps->light.color);
  texture_bind(&maps->light.color, UNIT_CAUSTICS);
}

static void draw_surface(Frame *frame, Drawing *drawing) {
  const WaterParams *params = drawing->object->params;
  const Sea *sea = &((const Water *)drawing->object->state)->sea;
  WaterDrawing *kept = drawing->state;
  const View *view = &frame->view;
  double level = params->level - view->eye.y;
  ProjectedGrid grid =
      projected_grid_fit(view, level, sea->reach, fmin(frame->sight, HORIZON + 100 * fabs(level)));
  bool from_below = is_under(frame, drawing->object);
  const RenderTarget *backdrop = grid.visible && !from_below ? frame_backdrop(frame) : NULL;
  const Program *program =
      grid.visible ? surface_program(frame, drawing->object, from_below) : NULL;
  if (!program) return;

  double cell = LEVELS[frame->quality].pixels_per_cell / params->fineness;
  int columns = clamp_int((int)(view->width / cell), 8, 1024),
      rows = clamp_int((int)(view->height / cell), 8, 1024);
  geometry_fit_grid(&kept->grid, columns, rows, 0);
  wave_block_bind(&kept->waves, (WaveSet){sea->terms, sea->count}, (Vec2){view->eye.x, view->eye.z},
                  frame->time, 0);
  program_vec3(program, "u_corner", grid.corner);
  program_vec3(program, "u_across", vec3_scale(grid.across, 1.0 / columns));
  program_vec3(program, "u_along", vec3_scale(grid.up, 1.0 / rows));
  program_vec3(program, "u_grid", (Vec3){columns + 1, grid.height, level});
  program_number(program, "u_detail",
                 params->detail *
                     (params->waves.items ? sea->count > 0 : sqrt(params->weather.wind_speed / 4)));
  if (backdrop) {
    program_texture(program, "u_backdrop", &backdrop->color);
    program_texture(program, "u_backdrop_depth", &backdrop->depth);
  }
  geometry_draw(&kept->grid, 1, NULL);
}

static void draw_specks(Frame *frame, Drawing *drawing) {
  const WaterParams *params = drawing->object->params;
  Geometry *specks = &((WaterDrawing *)drawing->state)->specks;
  const Program *program = frame_program(frame, SPECKS);
  if (!program) return;
  if (!specks->array) {
    Indices indices = {0};
    for (uint32_t speck = 0; speck < SPECKS_PER_BATCH; speck++)
      indices_add_grid(&indices, 4 * speck, 1, 1);
    geometry_create(specks,
                    (GeometryShape){.indices = indices.items, .index_count = indices.count});
    ARRAY_FREE(&indices);
  }
  /* They ride the current, and the orbit of the water at the eye. */
  const Sea *sea = &((const Water *)drawing->object->state)->sea;
  Vec3 eye = frame->view.eye,
       shift = vec3_step(eye, (Vec3){params->current.x, -0.01, params->current.y}, -frame->time);
  for (const WaveTerm *term = sea->terms; term < sea->terms + sea->count; term++) {
    double phase = wave_phase(term, eye.x, eye.z, frame->time),
           orbit = term->amplitude * exp(term->k * fmin(eye.y - params->level, -2));
    shift =
        vec3_step(shift, (Vec3){term->dx * sin(phase), -cos(phase), term->dz * sin(phase)}, orbit);
  }
  program_vec4(program, "u_box", wrap(shift.x / SPECK_BOX, 1), wrap(shift.y / SPECK_BOX, 1),
               wrap(shift.z / SPECK_BOX, 1), SPECK_BOX);
  program_number(program, "u_batch", SPECKS_PER_BATCH);
  geometry_draw(specks, (int)(params->specks * LEVELS[frame->quality].specks / SPECKS_PER_BATCH),
                NULL);
}

static void draw_shafts(Frame *frame, Drawing *drawing) {
  double strength = ((const WaterParams *)drawing->object->params)->shafts;
  RenderTarget *targets = ((WaterDrawing *)drawing->state)->shafts;
  const Program *program = strength > 0 ? frame_program(frame, SHAFTS) : NULL;
  if (!program) return;
  int divisor = LEVELS[frame->quality].shaft_divisor;
  TextureShape shape = {.width = frame->view.width / divisor + 1,
                        .height = frame->view.height / divisor + 1,
                        .format = GL_RGBA16F};
  for (int i = 0; i < 2; i++) target_fit(&targets[i], (TargetShape){.color = shape});
  target_use(&targets[0]);
  program_texture(program, "u_depth", &frame_backdrop(frame)->depth);
  program_number(program, "u_strength", strength);
  frame_cover_screen(frame);

  program = frame_plain_program(frame, SOFTEN);
  if (!program) return;
  target_use(&targets[1]);
  program_texture(program, "u_source", &targets[0].color);
  program_vec2(program, "u_texel", 1.0 / shape.width, 1.0 / shape.height);
  frame_cover_screen(frame);
  frame->volume_light = &targets[1].color;
}

static void draw(Frame *frame, Drawing *drawing) {
  if (frame->pass == PASS_SURFACE) draw_surface(frame, drawing);
  if (frame->medium != drawing->object) return;
  if (frame->pass == PASS_PREPARE) draw_caustics(frame, drawing);
  if (frame->pass == PASS_BLEND && frame->block.eye_under > 0) draw_specks(frame, drawing);
  if (frame->pass == PASS_VOLUME && frame->block.eye_under > 0) draw_shafts(frame, drawing);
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
