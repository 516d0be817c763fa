#include "render/shadows.h"

#include "render/drawings.h"
#include "render/sharing.h"

#include <cglm/cglm.h>

enum { MOST_CASCADES = 3 };

static const struct {
  int cascades, size;
  double radii[MOST_CASCADES];
} LEVELS[QUALITY_LEVELS] = {
    {1, 512, {14}}, {2, 1024, {12, 120}}, {3, 1536, {9, 40, 320}}, {3, 3072, {12, 55, 450}}};

/* A cascade reaches this many radii along the light, each way. Nearer casters are clamped to it. */
static const double DEPTH_RADII = 4;

int shadows_cascade_count(Quality quality) { return LEVELS[quality].cascades; }

TargetShape shadows_shape(Quality quality) {
  int size = LEVELS[quality].size;
  return (TargetShape){.color = {.width = size,
                                 .height = size,
                                 .layers = LEVELS[quality].cascades,
                                 .compares = true},
                       .depth = TEXELS_DEPTH24};
}

void shadows_fit(Frame *frame) {
  ShadowBlock *block = &frame->renderer->cascades;
  Vec3 along = vec3_scale(frame->key.at_eye, -1);
  Vec3 across = vec3_unit(vec3_cross(along, VEC3_UP), (Vec3){1, 0, 0}),
       up = vec3_cross(across, along);
  put_vec4(block->axes[0], across, 2.0 / LEVELS[frame->quality].size);
  put_vec4(block->axes[1], up, 0);
  put_vec4(block->axes[2], vec3_scale(along, 1 / DEPTH_RADII), 0);

  for (int cascade = 0; cascade < LEVELS[frame->quality].cascades; cascade++) {
    double radius = LEVELS[frame->quality].radii[cascade],
           texel = 2 * radius / LEVELS[frame->quality].size;
    Vec3 ahead = vec3_scale(frame->view.axes.x, 0.6 * radius),
         center = vec3_add(frame->view.eye, ahead);
    double x = vec3_dot(center, across), y = vec3_dot(center, up);
    put_vec4(block->cascades[cascade],
             (Vec3){vec3_dot(ahead, across) - remainder(x, texel),
                    vec3_dot(ahead, up) - remainder(y, texel),
                    vec3_dot(ahead, along) / DEPTH_RADII},
             1 / radius);
  }
  frame_publish_block(frame, NULL, "ShadowBlock", &frame->renderer->shadow_block, block,
                      sizeof *block);
}

static void look_along_light(View *view, const ShadowBlock *block, int cascade) {
  const float *place = block->cascades[cascade];
  mat4 matrix = GLM_MAT4_IDENTITY_INIT;
  for (int axis = 0; axis < 3; axis++)
    put_vec4(matrix[axis], vec3_scale(get_vec3(block->axes[axis]), place[3]),
             -place[axis] * place[3]);
  /* Depth falls from 1 to 0 along the light. */
  glm_vec4_scale(matrix[2], -0.5F, matrix[2]);
  matrix[2][3] += 0.5F;
  glm_mat4_transpose(matrix);
  view_set_matrix(view, matrix);
  view->texel = block->axes[0][3] / place[3];
  view->cascade = cascade;
}

static void draw_cascades(const Frame *frame, const RenderTarget *maps, Phase phase, Layer layer) {
  Frame light = *frame;
  light.view.layer = layer;
  for (int cascade = 0; cascade < LEVELS[frame->quality].cascades; cascade++) {
    target_use_part(maps, cascade, ATTACHMENT_COLOR);
    target_clear(maps, ATTACHMENT_COLOR | ATTACHMENT_DEPTH, NULL);
    /* A cascade is skipped when the one before already reaches as far as can be seen. */
    if (cascade > 0 && 1.6 * LEVELS[frame->quality].radii[cascade - 1] >= frame->sight * 0.6)
      continue;
    look_along_light(&light.view, &frame->renderer->cascades, cascade);
    view_keep_casters(&light.view, &frame->view, frame->key.at_eye);
    frame_show_view(&light);
    drawings_run(&light, phase);
  }
  frame_show_view(frame);
}

void shadows_draw(Frame *frame, const Programs *programs) {
  (void)programs;
  draw_cascades(frame, &frame->renderer->shadows, PHASE_SHADOW, LAYER_SOLID);
}

/* They are read with one tap, so coarser texels stand in for the blur. */
void shadows_draw_partial(Frame *frame, const Programs *programs) {
  (void)programs;
  int size = LEVELS[frame->quality].size / (frame->quality >= QUALITY_HIGH ? 2 : 1);
  TextureShape shape = {size, size, LEVELS[frame->quality].cascades, .format = TEXELS_RG16F};
  const RenderTarget *maps =
      frame_target(frame, "partial shadows", 0, (TargetShape){.color = shape});
  if (!maps) return;
  draw_cascades(frame, maps, PHASE_PARTIAL_SHADOW, LAYER_ALL);
  frame_publish_texture(frame, NULL, "u_partial_shadows", &maps->colors[0]);
}
