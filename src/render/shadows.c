/* Cascaded shadow maps. Each cascade is a square of fixed size, snapped to its own texels in the
 * world, so that edges hold still while the camera moves. */
#include "render/internal.h"

#include <cglm/cglm.h>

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
                       .depth = true};
}

void shadows_fit(Frame *frame) {
  FrameBlock *block = &frame->block;
  Vec3 along = vec3_scale(get_vec3(block->eye_under == 1 ? block->water_key : block->key), -1);
  Vec3 across = vec3_unit(vec3_cross(along, VEC3_UP), (Vec3){1, 0, 0}),
       up = vec3_cross(across, along);
  put_vec4(block->shadow_axes[0], across, 2.0 / LEVELS[frame->quality].size);
  put_vec4(block->shadow_axes[1], up, 0);
  put_vec4(block->shadow_axes[2], vec3_scale(along, 1 / DEPTH_RADII), 0);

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
}

void shadows_matrix(const FrameBlock *block, int cascade, mat4 matrix) {
  const float *place = block->cascades[cascade];
  glm_mat4_identity(matrix);
  for (int axis = 0; axis < 3; axis++)
    put_vec4(matrix[axis], vec3_scale(get_vec3(block->shadow_axes[axis]), place[3]),
             -place[axis] * place[3]);
  glm_mat4_transpose(matrix);
}
