#include "objects/path/path.h"
#include "render/lines.h"

enum { MOST_MARKS = 5000, STEPS_PER_MARK = 8 };

static void draw(Frame *frame, Drawing *drawing) {
  const Spline *spline = &((const Path *)drawing->object->state)->spline;
  double spacing = ((const PathParams *)drawing->object->params)->show_marks;
  if (spacing <= 0) return;
  Vec3 last = spline_at(spline, 0, NULL);
  for (int step = 0;
       step < MOST_MARKS * STEPS_PER_MARK && (step - 1) * spacing / STEPS_PER_MARK < spline->length;
       step++) {
    double distance = step * spacing / STEPS_PER_MARK;
    Vec3 tangent, at = spline_at(spline, fmin(distance, spline->length), &tangent);
    lines_add(frame, last, at, LINE_WHITE);
    last = at;
    Vec3 across = vec3_scale(vec3_unit(vec3_cross(tangent, frame_relative(frame, at)), VEC3_UP),
                             0.2 * spacing);
    if (step % STEPS_PER_MARK == 0 && distance <= spline->length)
      lines_add(frame, vec3_sub(at, across), vec3_add(at, across), LINE_YELLOW);
  }
}

const DrawType path_draw_type = {.type = &path_type, .phases = {[PHASE_PREPARE] = draw}};
