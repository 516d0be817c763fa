#include "render/layers.h"

#include "render/internal.h"

void matte_programs(Frame *frame, Programs *programs) {
  if (frame->shot.no_sky)
    frame_want_plain(frame, programs, 0,
                     (ProgramName){"sky/sky.vert", "ids/fill.frag", .defines = NULL});
}

/* The depth test finds the sky in each of a pixel's samples, so the matte's edge is smooth. Under
 * water, what lies beyond everything is more water, and the last step is left out. */
void matte_draw(Frame *frame, const Programs *programs) {
  static const struct {
    DrawState state;
    double light, alpha;
  } STEPS[] = {{{.blend = BLEND_MULTIPLY}, 1, 0},
               {{.blend = BLEND_ADD}, 0, 1},
               {{.depth = DEPTH_TESTED}, 0, 0}};
  const Program *program = frame_use(frame, programs, 0);
  for (int i = 0; program && i < COUNT_OF(STEPS) - (frame->view.submerged == 1); i++) {
    program_vec4(program, "u_color", STEPS[i].light, STEPS[i].light, STEPS[i].light,
                 STEPS[i].alpha);
    frame_cover_screen(frame, STEPS[i].state);
  }
}

void layers_programs(Frame *frame, Programs *programs) {
  if (frame->shot.has_layers)
    frame_want_plain(frame, programs, 0, (ProgramName){.fragment = "post/layers.frag"});
}

void layers_draw(Frame *frame, const Programs *programs) {
  const RenderTarget *target = frame->renderer->layers =
      frame_target(frame, "layers", 0,
                   (TargetShape){.color = {frame->shot.width, frame->shot.height,
                                           .format = TEXELS_RGBA32F, .nearest = true}});
  if (!target || !frame_use(frame, programs, 0)) return;
  target_use(target);
  frame_cover_screen(frame, frame->state);
}
