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
  view.middle_ray = view.axes.x;
  /* A projection with no far plane: w is the distance ahead, and z is that of the near plane. */
  mat4 matrix;
  put_vec4(matrix[0], vec3_scale(view.axes.z, 1 / view.spread.x), 0);
  put_vec4(matrix[1], vec3_scale(view.axes.y, 1 / view.spread.y), 0);
  put_vec4(matrix[2], (Vec3){0}, NEAR_PLANE);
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
  for (int side = 4; side < VIEW_SIDES; side++) put_vec4(view->sides[side], (Vec3){0}, 1e30);
}

/* The mirror's plane replaces the near one (Lengyel 2005), so no shader needs to clip. */
View view_mirrored(const View *view, double level) {
  const double overlap = 0.04; /* m past the mirror, so that ripples uncover no gap at a bank. */
  View mirrored = *view;
  mat4 flip = GLM_MAT4_IDENTITY_INIT, matrix;
  flip[1][1] = -1;
  flip[3][1] = (float)(2 * level);
  glm_mat4_mul(mirrored.matrix, flip, matrix);
  double side = level < 0 ? 1 : -1, scale = 0.5 / (1 + view->spread.x + view->spread.y);
  const double plane[4] = {0, scale * side, 0, scale * (overlap - side * level)};
  for (int column = 0; column < 4; column++)
    matrix[column][2] = matrix[column][3] - (float)plane[column];
  view_set_matrix(&mirrored, matrix);
  mirrored.is_flipped = mirrored.is_second = true;
  mirrored.mirror = level;
  mirrored.submerged = level > 0;
  mirrored.shows_above = level > 0 ? -INFINITY : view->eye.y + level;
  put_vec4(mirrored.sides[VIEW_SIDES - 1], (Vec3){0, side, 0}, overlap - side * level);
  return mirrored;
}

/* One of 3 × 3 rays, through the picture's corners, the middles of its edges, and its center. */
static Vec3 sample_ray(const View *view, int index) {
  int across = index % 3 - 1, up = index / 3 - 1;
  return vec3_unit(axes_apply(view->axes, (Vec3){1, up * view->spread.y, across * view->spread.x}),
                   VEC3_UP);
}

double view_highest(const View *view) {
  double highest = -1;
  for (int i = 0; i < 9; i++) highest = fmax(highest, sample_ray(view, i).y);
  return highest;
}

/* A level water keeps a ray's heading, so what can be seen is a wedge, unless the zenith is near.
 * This is half its angle, in degrees. */
static double widest_turn(const View *view) {
  double heading = vec3_heading(view->axes.x), widest = 0;
  for (int i = 0; i < 9; i++)
    widest = fmax(widest, fabs(remainder(vec3_heading(sample_ray(view, i)) - heading, 360)));
  return widest;
}

/* Sets two sides to a wedge between headings, with a margin in metres, unless it is too wide. */
static void set_wedge(vec4 *sides, double from, double to, double margin) {
  if (to - from >= 178) return;
  put_vec4(sides[0], vec3_toward(from + 90, 0), margin);
  put_vec4(sides[1], vec3_toward(to - 90, 0), margin);
}

/* The wedge opens to take in the light's heading. The margin is for blur, and for what is lit at
 * its vertices. */
void view_keep_casters(View *view, const View *lens, Vec3 light) {
  double heading = vec3_heading(lens->axes.x), widest = widest_turn(lens),
         turn = remainder(vec3_heading(light) - heading, 360);
  set_wedge(view->sides + 4, heading + fmin(-widest, turn), heading + fmax(widest, turn),
            1 + 16 * view->texel);
}

View view_through_window(const View *view, double depth) {
  View window = *view;
  window.window_depth = depth;
  window.is_second = true;
  window.submerged = 0;
  window.shows_above = view->eye.y + depth;
  double heading = vec3_heading(view->axes.x), widest = widest_turn(view);
  for (int side = 0; side < VIEW_SIDES; side++) put_vec4(window.sides[side], VEC3_UP, -depth);
  set_wedge(window.sides, heading - widest, heading + widest, 0);
  return window;
}

Vec3 view_focus(Vec3 from, Vec3 toward, double extent) {
  Vec3 level = {toward.x - from.x, 0, toward.z - from.z};
  return vec3_step(from, vec3_unit(level, (Vec3){0}),
                   fmin(vec3_length(level), fmax(0.35 * extent, 2.5 * fabs(toward.y - from.y))));
}

static double height_over(const float *plane, Vec3 point) {
  return plane[0] * point.x + plane[1] * point.y + plane[2] * point.z + plane[3];
}

bool view_sees_ball(const View *view, Vec3 center, double radius) {
  for (int side = 0; side < VIEW_SIDES; side++)
    if (height_over(view->sides[side], center) < -radius) return false;
  return true;
}

bool view_sees_box(const View *view, Vec3 low, Vec3 high) {
  for (int side = 0; side < VIEW_SIDES; side++) {
    const float *plane = view->sides[side];
    if (height_over(plane, (Vec3){plane[0] > 0 ? high.x : low.x, plane[1] > 0 ? high.y : low.y,
                                  plane[2] > 0 ? high.z : low.z}) < 0)
      return false;
  }
  return true;
}
