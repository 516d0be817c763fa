#include "render/lines.h"

#include "render/internal.h"

enum { MOST_LINES = 200000 };

void lines_add(const Frame *frame, Vec3 from, Vec3 to, Color color) {
  Line line = {0};
  put_vec3(line.from, frame_relative(frame, from));
  put_vec3(line.to, frame_relative(frame, to));
  put_color(line.color, color);
  if (frame->renderer->lines.count < MOST_LINES) ARRAY_PUSH(&frame->renderer->lines, line);
}

static Vec3 corner_of(Vec3 low, Vec3 high, int bits) {
  return (Vec3){bits & 1 ? high.x : low.x, bits & 2 ? high.y : low.y, bits & 4 ? high.z : low.z};
}

void lines_add_box(const Frame *frame, Vec3 low, Vec3 high, Color color) {
  for (int corner = 0; corner < 8; corner++)
    for (int axis = 1; axis < 8; axis *= 2)
      if (!(corner & axis))
        lines_add(frame, corner_of(low, high, corner), corner_of(low, high, corner | axis), color);
}

void lines_add_arrow(const Frame *frame, Vec3 from, Vec3 along, Color color) {
  Vec3 tip = vec3_add(from, along),
       side = vec3_scale(vec3_unit(vec3_cross(along, frame_relative(frame, tip)), VEC3_UP),
                         0.08 * vec3_length(along));
  lines_add(frame, from, tip, color);
  for (int way = -1; way <= 1; way += 2)
    lines_add(frame, tip, vec3_step(vec3_step(tip, along, -0.2), side, way), color);
}

static void add_axes(const Frame *frame) {
  const View *view = &frame->view;
  const Color colors[3] = {LINE_RED, LINE_GREEN, LINE_BLUE};
  /* A small set rides in the picture's corner, since the origin is seldom in view. */
  const double ahead = 0.1;
  Vec3 corner = axes_apply(
      view->axes,
      vec3_scale((Vec3){1, -0.8 * view->spread.y, view->spread.x - 0.2 * view->spread.y}, ahead));
  for (int axis = 0; axis < 3; axis++) {
    Vec3 along = {axis == 0, axis == 1, axis == 2};
    lines_add_arrow(frame, (Vec3){0}, vec3_scale(along, fmax(1, 0.15 * vec3_length(view->eye))),
                    colors[axis]);
    lines_add_arrow(frame, vec3_add(view->eye, corner),
                    vec3_scale(along, 0.13 * ahead * view->spread.y), colors[axis]);
  }
}

void lines_programs(Frame *frame, Programs *programs) {
  frame_want_plain(frame, programs, 0,
                   (ProgramName){.vertex = "post/line.vert", .fragment = "post/line.frag"});
}

void lines_draw(Frame *frame, const Programs *programs) {
  Renderer *renderer = frame->renderer;
  if (frame->shot.axes) add_axes(frame);
  if (!frame_use(frame, programs, 0)) return;
  geometry_fit_grid(&renderer->line_quad, 1, 1, 3);
  geometry_draw(&renderer->line_quad, frame->state, renderer->lines.count,
                (const float *)renderer->lines.items);
}
