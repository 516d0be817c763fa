#include "render/view.h"

#include <cglm/cglm.h>

View view_perspective(Pose pose, double fov, int width, int height) {
  double up = tan(radians(fov) / 2);
  View view = {.eye = pose.position,
               .axes = pose_axes(pose),
               .spread = {up * width / height, up},
               .pixel = 2 * up / height,
               .width = width,
               .height = height};
  /* A projection with no far plane: w is the distance ahead, and z is w less twice the near one. */
  mat4 matrix;
  put_vec4(matrix[0], vec3_scale(view.axes.z, 1 / view.spread.x), 0);
  put_vec4(matrix[1], vec3_scale(view.axes.y, 1 / view.spread.y), 0);
  put_vec4(matrix[2], vec3_scale(view.axes.x, 1 - 1e-6), -2 * NEAR_PLANE);
  put_vec4(matrix[3], view.axes.x, 0);
  glm_mat4_transpose(matrix);
  view_set_matrix(&view, matrix);
  return view;
}

void view_set_matrix(View *view, mat4 matrix) {
  vec4 planes[6];
  glm_mat4_copy(matrix, view->matrix);
  glm_frustum_planes(matrix, planes);
  for (int side = 0; side < 4; side++) glm_vec4_copy(planes[side], view->sides[side]);
}

static double height_over(const float *plane, Vec3 point) {
  return plane[0] * point.x + plane[1] * point.y + plane[2] * point.z + plane[3];
}

bool view_sees_ball(const View *view, Vec3 center, double radius) {
  for (int side = 0; side < 4; side++)
    if (height_over(view->sides[side], center) < -radius) return false;
  return true;
}

bool view_sees_box(const View *view, Vec3 low, Vec3 high) {
  for (int side = 0; side < 4; side++) {
    const float *plane = view->sides[side];
    if (height_over(plane, (Vec3){plane[0] > 0 ? high.x : low.x, plane[1] > 0 ? high.y : low.y,
                                  plane[2] > 0 ? high.z : low.z}) < 0)
      return false;
  }
  return true;
}
