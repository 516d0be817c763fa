#include "render/exposure.h"

#include <cglm/cglm.h>

#define DEFOCUS ((ProgramName){.fragment = "post/defocus.frag"})
#define WEIGH ((ProgramName){.fragment = "post/weigh.frag"})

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

void exposure_shift(Frame *frame, Sample sample) {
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
  put_vec3(frame->block.forward,
           axes_apply(view->axes, (Vec3){1, shift.y * view->pixel, shift.x * view->pixel}));
}

/* Half floats would lose each sample's last bits. */
static bool fit_sum(RenderTarget *sum, int width, int height) {
  return target_fit(
      sum, (TargetShape){.color = {.width = width, .height = height, .format = GL_RGBA32F}});
}

bool exposure_fit(Exposure *exposure, int width, int height, Sample sample) {
  return sample.count <= 1 || fit_sum(&exposure->light, width, height);
}

void exposure_warm(Frame *frame) {
  if (frame->lens.aperture > 0) frame_plain_program(frame, DEFOCUS);
}

static const Texture *defocus(Exposure *exposure, Frame *frame, const RenderTarget *scene,
                              Sample sample) {
  const Lens *lens = &frame->lens;
  const Program *program = lens->aperture > 0 ? frame_plain_program(frame, DEFOCUS) : NULL;
  if (!program || !target_fit(&exposure->defocused, (TargetShape){.color = scene->color.shape}))
    return &scene->color;
  double far_blur = lens->aperture / 2 / lens->focus / frame->view.pixel,
         widest = fmin(fmax(WIDEST_NEAR_BLUR * far_blur, lens->aperture / 2 / frame->view.pixel),
                       WIDEST_BLUR * frame->view.height);
  target_use(&exposure->defocused);
  program_texture(program, "u_light", &scene->color);
  program_texture(program, "u_depth", &scene->depth);
  program_vec4(program, "u_lens", far_blur, fmax(widest, 1), lens->focus,
               (double)sample.index / fmax(sample.count, 1));
  program_number(program, "u_taps", DEFOCUS_TAPS[frame->quality]);
  frame_cover_screen(frame);
  return &exposure->defocused.color;
}

static void add_to(const RenderTarget *sum, bool is_first, Frame *frame, const Texture *light,
                   int count) {
  const Program *program = frame_plain_program(frame, WEIGH);
  if (!program) return;
  target_use(sum);
  if (!is_first) glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  program_texture(program, "u_source", light);
  program_number(program, "u_weight", 1.0 / count);
  frame_cover_screen(frame);
  glDisable(GL_BLEND);
}

const Texture *exposure_add(Exposure *exposure, Frame *frame, const RenderTarget *scene,
                            Sample sample) {
  const Texture *light = defocus(exposure, frame, scene, sample), *volume = frame->volume_light;
  if (sample.count <= 1) return light;
  add_to(&exposure->light, sample.index == 0, frame, light, sample.count);
  exposure->has_volume &= sample.index > 0;
  if (volume && (exposure->has_volume ||
                 fit_sum(&exposure->volume, volume->shape.width, volume->shape.height))) {
    add_to(&exposure->volume, !exposure->has_volume, frame, volume, sample.count);
    exposure->has_volume = true;
  }
  frame->volume_light = exposure->has_volume ? &exposure->volume.color : NULL;
  return &exposure->light.color;
}

void exposure_free(Exposure *exposure) {
  target_free(&exposure->defocused);
  target_free(&exposure->light);
  target_free(&exposure->volume);
}
