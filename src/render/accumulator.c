#include "render/accumulator.h"

#include "render/internal.h"
#include "render/targets.h"

#include <cglm/cglm.h>

enum { DEFOCUS, WEIGH };

static const int DEFOCUS_TAPS[QUALITY_LEVELS] = {12, 24, 48, 96};
/* The widest blur's radius: as a share of the picture's height; and over the blur at infinity, or
 * else the blur at 1 m. */
static const double WIDEST_BLUR = 0.04, WIDEST_NEAR_BLUR = 2;

/* Hammersley's points, from -0.5 to 0.5. */
static Vec2 place_in_pixel(Sample sample) {
  double mirrored = 0, digit = 0.5;
  for (int bit = 1; bit < sample.count; bit *= 2, digit /= 2)
    mirrored += sample.index & bit ? digit : 0;
  return (Vec2){mirrored + digit - 0.5, (sample.index + 0.5) / sample.count - 0.5};
}

void accumulator_shift(Frame *frame) {
  Sample sample = frame->shot.sample;
  if (sample.count <= 1) return;
  View *view = &frame->view;
  Vec2 shift = place_in_pixel(sample);
  mat4 matrix;
  glm_mat4_copy(view->matrix, matrix);
  for (int column = 0; column < 4; column++) {
    matrix[column][0] -= (float)(2 * shift.x / view->width) * matrix[column][3];
    matrix[column][1] -= (float)(2 * shift.y / view->height) * matrix[column][3];
  }
  view_set_matrix(view, matrix);
  view->middle_ray =
      axes_apply(view->axes, (Vec3){1, shift.y * view->pixel, shift.x * view->pixel});
}

void accumulator_programs(Frame *frame, Programs *programs) {
  if (frame->lens.aperture > 0)
    frame_want_plain(frame, programs, DEFOCUS, (ProgramName){.fragment = "post/defocus.frag"});
  frame_want_plain(frame, programs, WEIGH, (ProgramName){.fragment = "post/weigh.frag"});
}

static const Texture *defocus(Frame *frame, const Programs *programs, const Texture *light) {
  const Lens *lens = &frame->lens;
  const Program *program = frame_use(frame, programs, DEFOCUS);
  const RenderTarget *target =
      program ? frame_target(frame, "defocused", 0, (TargetShape){.color = light->shape}) : NULL;
  if (!target) return light;
  double far_blur = lens->aperture / 2 / lens->focus / frame->view.pixel,
         widest = fmin(fmax(WIDEST_NEAR_BLUR * far_blur, lens->aperture / 2 / frame->view.pixel),
                       WIDEST_BLUR * frame->view.height);
  target_use(target);
  program_vec4(program, "u_lens", far_blur, fmax(widest, 1), lens->focus,
               (double)frame->shot.sample.index / fmax(frame->shot.sample.count, 1));
  program_number(program, "u_taps", DEFOCUS_TAPS[frame->quality]);
  frame_cover_screen(frame, frame->state);
  return &target->colors[0];
}

/* Half floats lose each sample's last bits, so they serve only where whole ones cannot. */
static const RenderTarget *sum_of(const Frame *frame, const char *name, int width, int height) {
  const Capabilities *can = device_capabilities();
  TextureFormat format =
      can->blends_floats && can->filters_floats ? TEXELS_RGBA32F : TEXELS_RGBA16F;
  return frame_target(frame, name, 0, (TargetShape){.color = {width, height, .format = format}});
}

/* Returns the sum. */
static const Texture *add_to(Frame *frame, const Programs *programs, const char *name,
                             const Texture *light, bool is_first) {
  const RenderTarget *sum = sum_of(frame, name, light->shape.width, light->shape.height);
  const Program *program = sum ? frame_use(frame, programs, WEIGH) : NULL;
  if (!program) return light;
  target_use(sum);
  program_texture(program, "u_source", light);
  program_number(program, "u_weight", 1.0 / frame->shot.sample.count);
  frame_cover_screen(frame, (DrawState){.blend = is_first ? BLEND_NONE : BLEND_ADD});
  return &sum->colors[0];
}

void accumulator_add(Frame *frame, const Programs *programs) {
  const Texture **volume_sum = &frame->renderer->volume_sum;
  bool is_first = frame->shot.sample.index == 0;
  frame->light = defocus(frame, programs, targets_input(frame, SCENE_LIGHT));
  if (frame->shot.sample.count <= 1) return;
  frame->light = add_to(frame, programs, "sum of light", frame->light, is_first);
  if (is_first) *volume_sum = NULL;
  if (frame->volume_light)
    *volume_sum = add_to(frame, programs, "sum of volume", frame->volume_light, !*volume_sum);
  frame->volume_light = *volume_sum;
}
