#include "render/frame.h"

#include "base/period.h"
#include "render/internal.h"
#include "render/sharing.h"

#include <cglm/cglm.h>

const Object *frame_find(const Frame *frame, Ref ref, unsigned role) {
  const Object *object = world_find(frame->world, ref.name);
  return object && type_roles(object->type) & role ? object : NULL;
}

static void want(Frame *frame, Programs *programs, int slot, ProgramName name,
                 const char *features) {
  Renderer *renderer = frame->renderer;
  if (!name.vertex) name.vertex = "post/screen.vert";
  char *looping =
      frame->world && frame->world->period > 0 ? text_format("%s LOOPS", features) : NULL;
  while (programs->count <= slot) ARRAY_PUSH(programs, NULL);
  programs->items[slot] = programs_get(renderer->programs, renderer->earlier_programs, name,
                                       looping ? looping : features, renderer->report);
  free(looping);
}

void frame_want_lit(Frame *frame, Programs *programs, int slot, ProgramName name) {
  want(frame, programs, slot, name, frame->renderer->defines.data);
}

void frame_want_plain(Frame *frame, Programs *programs, int slot, ProgramName name) {
  want(frame, programs, slot, name, "");
}

void frame_want_shadow(Frame *frame, Programs *programs, int slot, ProgramName name) {
  if (!name.fragment) name.fragment = "post/depth.frag";
  want(frame, programs, slot, name, "SHADOW_PASS");
}

const Program *frame_use(const Frame *frame, const Programs *programs, int slot) {
  const Program *program = slot < programs->count ? programs->items[slot] : NULL;
  if (!program) return NULL;
  program_use(program);
  frame_borrow(frame, program, NULL);
  for (int i = 0; i < frame->input_count; i++) program_offer(program, frame->inputs[i]);
  return program;
}

void frame_cover_screen(const Frame *frame, DrawState state) {
  geometry_draw(&frame->renderer->screen, state, 1, NULL);
}

void frame_defer(Frame *frame, Drawing *drawing, double distance, int item) {
  int order = frame->deferred->count;
  ARRAY_PUSH(frame->deferred, (Deferred){drawing, distance, item, order});
}

/* A whole frame at low is few triangles, and a wait would leave a core idle. */
void frame_share_work(const Frame *frame) {
  backlog_share(&frame->renderer->backlog, frame->quality > QUALITY_LOW);
}

void frame_show_view(const Frame *frame) {
  const double golden_ratio = 0.6180339887498949;
  const View *view = &frame->view;
  double glow_texel = GLOW_EXTENT / frame->renderer->glow.shape.color.width;
  double period = period_of_shaders(frame->world->period);
  ViewBlock block = {
      .pixel = (float)view->pixel,
      .near_plane = (float)NEAR_PLANE,
      .clock = (float)period_time(period, frame->time),
      .period = (float)period,
      .eye_under = (float)view->submerged,
      .size = {(float)view->width, (float)view->height},
      .glow_offset = {(float)(0.5 + remainder(view->eye.x, glow_texel) / GLOW_EXTENT),
                      (float)(0.5 + remainder(view->eye.z, glow_texel) / GLOW_EXTENT)},
      .glow_scale = (float)(1 / GLOW_EXTENT),
      .window_depth = (float)view->window_depth,
      .handedness = view->is_flipped ? -1 : 1,
      .is_second = view->is_second,
      .layer = (float)view->layer,
      .depth_doubt = frame->renderer->scene.shape.samples > 1 ? 0.5F : 0,
      .grain = (float)wrap(frame->shot.sample.index * golden_ratio, 1)};
  glm_mat4_copy((vec4 *)view->matrix, block.view_projection);
  put_vec3(block.forward, view->middle_ray);
  put_vec3(block.right, vec3_scale(view->axes.z, view->spread.x));
  put_vec3(block.up, vec3_scale(view->axes.y, view->spread.y));
  put_vec3(block.pattern_origin, (Vec3){remainder(view->eye.x, PATTERN_PERIOD), view->eye.y,
                                        remainder(view->eye.z, PATTERN_PERIOD)});
  block_write(&frame->renderer->view_block, &block, sizeof block);
}

bool frame_fit(const Frame *frame, RenderTarget *target, TargetShape shape) {
  return target_fit(target, shape) ||
         report_error(
             frame_report(frame), NOWHERE,
             "this OpenGL driver has no room for a map of %dx%d; lower --size or --quality",
             shape.color.width, shape.color.height);
}

const RenderTarget *frame_target(const Frame *frame, const char *name, int number,
                                 TargetShape shape) {
  NamedTarget *found = NULL;
  ARRAY_EACH (each, &frame->renderer->targets) {
    if ((*each)->number == number && strcmp((*each)->name, name) == 0) found = *each;
  }
  if (!found) {
    found = NEW(NamedTarget, 1);
    found->name = name, found->number = number;
    ARRAY_PUSH(&frame->renderer->targets, found);
  }
  return frame_fit(frame, &found->target, shape) ? &found->target : NULL;
}

const Texture *frame_image(const Frame *frame, const Image *image) {
  return uploads_image(&frame->renderer->uploads, image,
                       (ImageUse){.is_color = true, .cutoff = image->has_holes ? 128 : 0},
                       frame->quality);
}

const Texture *frame_sprite(const Frame *frame, const Image *image) {
  ImageUse use = {true, SOFT_CUTOFF, {.wrap_u = WRAP_CLAMP, .wrap_v = WRAP_CLAMP}};
  return uploads_image(&frame->renderer->uploads, image, use, frame->quality);
}

const Pattern *frame_pattern(const Frame *frame) { return &frame->renderer->pattern; }

Fonts *frame_fonts(const Frame *frame) {
  if (!frame->renderer->fonts)
    frame->renderer->fonts = fonts_create(frame->renderer->sources->data_folder);
  return frame->renderer->fonts;
}

Report *frame_report(const Frame *frame) { return frame->renderer->report; }
