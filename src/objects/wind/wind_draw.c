#include "objects/wind/wind.h"
#include "render/frame.h"
#include "sim/noise.h"

static void bind_flow(Frame *frame, Drawing *drawing, const Program *program, Vec3 near) {
  (void)near;
  const WindParams *params = drawing->object->params;
  Vec2 place = wind_pattern_place(drawing->object, frame->view.eye, 1 - frame->blend);
  Vec3 toward = vec3_toward(params->direction, 0);
  program_vec4(program, "u_wind", toward.x, toward.z, params->speed, params->gustiness);
  program_vec3(program, "u_gusts",
               (Vec3){place.x, place.y, 1 / (PATTERN_FEATURES * params->gust_size)});
}

const DrawType wind_draw_type = {
    .type = &wind_type, .bind_flow = bind_flow, .flow_define = "SWAY_WIND"};
