#include "platform/clock.h"
#include "render/internal.h"

#include <cglm/cglm.h>
#include <string.h>

static const int SAMPLES[QUALITY_LEVELS] = {1, 1, 4, 8},
                 GLOW_SIZE[QUALITY_LEVELS] = {96, 192, 256, 512};

static ProgramSet *new_programs(Sources *sources) {
  static const char *const samplers[] = {[UNIT_PATTERN] = "u_pattern",
                                         [UNIT_SHARP_PATTERN] = "u_sharp_pattern",
                                         [UNIT_SKY] = "u_sky",
                                         [UNIT_SHADOW] = "u_shadows",
                                         [UNIT_CAUSTICS] = "u_caustics",
                                         [UNIT_GLOW] = "u_glow",
                                         NULL};
  static const char *const blocks[] = {[BLOCK_FRAME] = "Frame", [BLOCK_WAVES] = "Waves", NULL};
  return programs_create(sources, (SharedNames){samplers, blocks});
}

Renderer *renderer_create(Sources *sources, DrawTypeList types, Quality quality) {
  Renderer *renderer = NEW(Renderer, 1);
  *renderer = (Renderer){
      .sources = sources, .types = types, .quality = quality, .programs = new_programs(sources)};
  pattern_create(&renderer->pattern, quality);
  geometry_create(&renderer->screen,
                  (GeometryShape){.indices = (const uint32_t[]){0, 1, 2}, .index_count = 3});
  return renderer;
}

void renderer_destroy(Renderer *renderer) {
  if (!renderer) return;
  drawings_free(renderer);
  programs_destroy(renderer->programs);
  text_free(&renderer->features);
  pattern_free(&renderer->pattern);
  geometry_free(&renderer->screen);
  buffer_free(&renderer->block);
  target_free(&renderer->shadows);
  target_free(&renderer->glow);
  target_free(&renderer->scene);
  target_free(&renderer->resolved);
  uploads_free(&renderer->uploads);
  fonts_destroy(renderer->fonts);
  ARRAY_FREE(&renderer->lines);
  geometry_free(&renderer->line_quad);
  exposure_free(&renderer->exposure);
  post_free(&renderer->post);
  timer_free(&renderer->timer);
  backlog_free(&renderer->backlog);
  free(renderer);
}

Quality renderer_quality(const Renderer *renderer) { return renderer->quality; }

static Frame begin_frame(Renderer *renderer, World *world, double blend, Report *report) {
  renderer->report = report;
  drawings_find_features(renderer, world);
  return (Frame){.renderer = renderer,
                 .world = world,
                 .quality = renderer->quality,
                 .blend = blend,
                 .time = world->time - (1 - blend) * TICK_SECONDS,
                 .patient = true,
                 .sight = INFINITY};
}

bool renderer_load(Renderer *renderer, World *world, Report *report) {
  Report faults = {0};
  Frame frame = begin_frame(renderer, world, 1, &faults);
  renderer->earlier_programs = renderer->programs;
  renderer->programs = new_programs(renderer->sources);
  frame.lens = frame_draw_type(&frame, world_view(world))->lens(world_view(world));
  exposure_warm(&frame);
  post_warm(&frame, SAMPLES[renderer->quality] == 1);
  ARRAY_EACH (object, &world->objects) {
    const DrawType *type = frame_draw_type(&frame, *object);
    if (type && type->warm) type->warm(&frame, *object);
  }
  bool built = !report_failed(&faults);
  programs_destroy(built ? renderer->earlier_programs : renderer->programs);
  if (!built) renderer->programs = renderer->earlier_programs;
  renderer->earlier_programs = NULL;
  report_move(report, &faults);
  return built;
}

int renderer_compiled(const Renderer *renderer) { return programs_compiled(renderer->programs); }

static void describe(Frame *frame) {
  for (int rank = 0; rank < frame->renderer->types.count; rank++) {
    const DrawType *type = frame->renderer->types.items[rank];
    ARRAY_EACH (object, &frame->world->objects) {
      if (!type->describe || (*object)->type != type->type) continue;
      object_ready(frame->world, *object);
      type->describe(frame, frame_drawing(frame, *object));
    }
  }
}

bool renderer_answer(void *context, MethodCall *call) {
  Frame frame = begin_frame(context, call->world, 1, call->report);
  describe(&frame);
  Drawing *drawing = frame_drawing(&frame, call->object);
  return drawing->type->answer(&frame, drawing, call);
}

static void describe_view(Frame *frame, Shot shot) {
  const Object *camera = world_view(frame->world);
  frame->lens = frame_draw_type(frame, camera)->lens(camera);
  frame->view = view_perspective(shot.pose ? *shot.pose : object_pose_between(camera, shot.blend),
                                 frame->lens.fov, shot.width, shot.height);
  frame->patient = shot.patient;

  const View *view = &frame->view;
  FrameBlock *block = &frame->block;
  put_vec4(block->forward, view->axes.x, view->pixel);
  put_vec4(block->right, vec3_scale(view->axes.z, view->spread.x), NEAR_PLANE);
  put_vec4(block->up, vec3_scale(view->axes.y, view->spread.y), wrap(frame->time, CLOCK_PERIOD));
  put_vec3(block->pattern_origin, (Vec3){remainder(view->eye.x, PATTERN_PERIOD), view->eye.y,
                                         remainder(view->eye.z, PATTERN_PERIOD)});
  block->size[0] = (float)shot.width, block->size[1] = (float)shot.height;
  double texel = GLOW_EXTENT / GLOW_SIZE[frame->quality];
  block->glow_scale = (float)(1 / GLOW_EXTENT);
  block->glow_offset[0] = (float)(0.5 + remainder(view->eye.x, texel) / GLOW_EXTENT);
  block->glow_offset[1] = (float)(0.5 + remainder(view->eye.z, texel) / GLOW_EXTENT);
}

static void upload_block(Frame *frame) {
  glm_mat4_copy(frame->view.matrix, frame->block.view_projection);
  frame->block.window_depth = (float)frame->view.window_depth;
  buffer_write(&frame->renderer->block, GL_UNIFORM_BUFFER, &frame->block, sizeof frame->block);
  glBindBufferBase(GL_UNIFORM_BUFFER, BLOCK_FRAME, frame->renderer->block);
}

static void draw_all(Frame *frame, Pass pass) {
  Profile *profile = &frame->renderer->profile;
  int stage = frame->mirrored ? STAGE_MIRROR : (int)pass;
  Account outer = profile->account;
  frame->pass = pass;
  ARRAY_EACH (each, &frame->renderer->drawings) {
    KeptDrawing *kept = *each;
    if (!kept->drawing.type->draw) continue;
    profile_switch(profile, (Account){stage, &kept->costs});
    double start = clock_seconds();
    kept->drawing.type->draw(frame, &kept->drawing);
    if (pass == PASS_OPAQUE) frame_share_work(frame);
    kept->seconds += clock_seconds() - start;
  }
  profile_switch(profile, outer);
}

static void begin_pass(Renderer *renderer, Pass pass) {
  profile_switch(&renderer->profile, (Account){.stage = pass});
  timer_begin(&renderer->timer, pass);
}

static void run_pass(Frame *frame, Pass pass) {
  begin_pass(frame->renderer, pass);
  draw_all(frame, pass);
  timer_end(&frame->renderer->timer);
}

static void draw_shadows(Frame *frame) {
  Renderer *renderer = frame->renderer;
  const View eye = frame->view;
  begin_pass(renderer, PASS_SHADOW);
  glEnable(GL_DEPTH_CLAMP);
  glEnable(GL_POLYGON_OFFSET_FILL);
  glPolygonOffset(1.5F, 4);
  for (frame->cascade = 0; frame->cascade < shadows_cascade_count(frame->quality);
       frame->cascade++) {
    mat4 matrix;
    shadows_matrix(&frame->block, frame->cascade, matrix);
    view_set_matrix(&frame->view, matrix);
    upload_block(frame);
    target_use_layer(&renderer->shadows, frame->cascade);
    target_clear(0, 0, 0, 0);
    /* A cascade is skipped when the one before already reaches as far as can be seen. */
    if (frame->cascade == 0 ||
        1.6 / frame->block.cascades[frame->cascade - 1][3] < frame->sight * 0.6)
      draw_all(frame, PASS_SHADOW);
  }
  glDisable(GL_POLYGON_OFFSET_FILL);
  glDisable(GL_DEPTH_CLAMP);
  timer_end(&renderer->timer);
  frame->view = eye;
  upload_block(frame);
  texture_bind(&renderer->shadows.depth, UNIT_SHADOW);
}

static void add_light(bool on) {
  (on ? glEnable : glDisable)(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  glDepthMask(!on);
}

const Texture *frame_draw_again(Frame *frame, View view, double share, RenderTarget *target) {
  const View eye = frame->view;
  const float eye_under = frame->block.eye_under;
  frame_fit(frame, target,
            (TargetShape){.color = {.width = (int)ceil(eye.width * share),
                                    .height = (int)ceil(eye.height * share),
                                    .format = GL_RGBA16F},
                          .depth = true});
  frame->view = view;
  frame->mirrored = true;
  frame->block.eye_under = view.is_under_water;
  upload_block(frame);
  target_use(target);
  target_clear(0, 0, 0, 0);
  draw_all(frame, PASS_OPAQUE);
  add_light(true);
  draw_all(frame, PASS_BLEND);
  add_light(false);

  frame->view = eye;
  frame->mirrored = false;
  frame->block.eye_under = eye_under;
  frame->pass = PASS_SURFACE;
  upload_block(frame);
  target_use(&frame->renderer->scene);
  return &target->color;
}

static void draw_scene(Frame *frame, Shot shot) {
  Renderer *renderer = frame->renderer;
  target_use(&renderer->glow);
  target_clear(0, 0, 0, 0);
  add_light(true);
  run_pass(frame, PASS_GLOW);
  add_light(false);
  texture_bind(&renderer->glow.color, UNIT_GLOW);

  target_use(&renderer->scene);
  target_clear(0, 0, 0, 1);
  GLenum fill = shot.wireframe ? GL_LINE : GL_FILL;
  glPolygonMode(GL_FRONT_AND_BACK, fill);
  run_pass(frame, PASS_OPAQUE);
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  run_pass(frame, PASS_SKY);
  glPolygonMode(GL_FRONT_AND_BACK, fill);
  run_pass(frame, PASS_SURFACE);
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  add_light(true);
  run_pass(frame, PASS_BLEND);
  add_light(false);
}

static void draw_overlay(Frame *frame, Shot shot) {
  target_use(&frame->renderer->post.picture);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  if (shot.axes) lines_add_axes(frame);
  lines_draw(frame);
  run_pass(frame, PASS_OVERLAY);
  glDisable(GL_BLEND);
}

static void develop(Frame *frame, Shot shot) {
  Renderer *renderer = frame->renderer;
  frame->pass = PASS_POST;
  begin_pass(renderer, PASS_POST);
  const RenderTarget *scene = frame_backdrop(frame);
  const Texture *light = exposure_add(&renderer->exposure, frame, scene, shot.sample);
  bool finishes = sample_is_last(shot.sample),
       is_jagged = SAMPLES[renderer->quality] == 1 && shot.sample.count <= 1;
  if (finishes) post_run(&renderer->post, frame, light, &scene->depth, is_jagged);
  timer_end(&renderer->timer);
  if (finishes && !shot.linear) draw_overlay(frame, shot);
  renderer->lines.count = 0;
}

static bool fit_targets(Renderer *renderer, Shot shot, Report *report) {
  TargetShape plain = {.color = {.width = shot.width, .height = shot.height, .format = GL_RGBA16F},
                       .depth = true,
                       .samples = 1},
              sampled = plain;
  sampled.samples = SAMPLES[renderer->quality];
  int glow = GLOW_SIZE[renderer->quality], largest = gl_integer(GL_MAX_TEXTURE_SIZE);
  bool fits =
      shot.width <= largest && shot.height <= largest &&
      post_fit(&renderer->post, shot.width, shot.height, shot.linear) &&
      exposure_fit(&renderer->exposure, shot.width, shot.height, shot.sample) &&
      target_fit(&renderer->resolved, plain) && target_fit(&renderer->scene, sampled) &&
      target_fit(&renderer->shadows, shadows_shape(renderer->quality)) &&
      target_fit(&renderer->glow,
                 (TargetShape){.color = {.width = glow, .height = glow, .format = GL_RGBA16F}});
  return fits ||
         report_error(
             report, NOWHERE,
             "this OpenGL driver cannot draw %dx%d pixels at %s quality; lower --size or --quality",
             shot.width, shot.height, quality_name(renderer->quality));
}

bool renderer_draw(Renderer *renderer, World *world, Shot shot, Report *report) {
  int faults = report->problems.count;
  if (!fit_targets(renderer, shot, report)) return false;
  if (!world) {
    target_use(&renderer->post.picture);
    target_clear(0.05F, 0.08F, 0.1F, 1);
    return true;
  }
  Frame frame = begin_frame(renderer, world, shot.blend, report);
  profile_begin(&renderer->profile, shot.profiled);
  drawings_match(&frame);
  describe_view(&frame, shot);
  describe(&frame);
  shadows_fit(&frame);
  exposure_shift(&frame, shot.sample);
  upload_block(&frame);
  texture_bind(&renderer->pattern.texture, UNIT_PATTERN);
  texture_bind(&renderer->pattern.sharp, UNIT_SHARP_PATTERN);
  timer_next_frame(&renderer->timer);

  run_pass(&frame, PASS_PREPARE);
  uploads_drop_unused(&renderer->uploads);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_LEQUAL);
  draw_shadows(&frame);
  draw_scene(&frame, shot);
  glDisable(GL_DEPTH_TEST);
  bool sampled = SAMPLES[renderer->quality] > 1;
  if (sampled)
    target_copy(&renderer->scene, &renderer->resolved, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  run_pass(&frame, PASS_VOLUME);

  develop(&frame, shot);
  profile_end(&renderer->profile);
  return report->problems.count == faults;
}

void renderer_present(const Renderer *renderer) {
  RenderTarget window = {.shape = renderer->post.picture.shape};
  if (renderer->post.picture.framebuffer)
    target_copy(&renderer->post.picture, &window, GL_COLOR_BUFFER_BIT);
  target_use(&window);
  if (!renderer->post.picture.framebuffer) target_clear(0, 0, 0, 1);
}

const RenderTarget *renderer_picture(const Renderer *renderer) { return &renderer->post.picture; }

void renderer_finish(const Renderer *renderer) {
  (void)renderer;
  glFinish();
}

void renderer_time_passes(Renderer *renderer, bool on) { renderer->timer.on = on; }

RenderTimes renderer_times(const Renderer *renderer) {
  RenderTimes times;
  memcpy(times.gpu, renderer->timer.seconds, sizeof times.gpu);
  return times;
}

const Costs *renderer_costs(const Renderer *renderer) { return &renderer->profile.total; }
