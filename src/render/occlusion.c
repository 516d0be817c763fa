#include "render/occlusion.h"

#include "render/targets.h"

enum { GATHER, BLUR, APPLY };

void occlusion_programs(Frame *frame, Programs *programs) {
  static const char *const taps[QUALITY_LEVELS] = {NULL, "TAPS=6", "TAPS=8", "TAPS=16"};
  if (!taps[frame->quality]) return;
  frame_want_plain(
      frame, programs, GATHER,
      (ProgramName){.fragment = "occlusion/gather.frag", .defines = taps[frame->quality]});
  frame_want_plain(frame, programs, BLUR, (ProgramName){.fragment = "occlusion/blur.frag"});
  frame_want_plain(frame, programs, APPLY, (ProgramName){.fragment = "occlusion/apply.frag"});
}

void occlusion_draw(Frame *frame, const Programs *programs) {
  TargetShape half = {
      .color = {(frame->view.width + 1) / 2, (frame->view.height + 1) / 2, .format = TEXELS_RG16F}};
  const RenderTarget *latest = NULL;
  for (int step = GATHER; step <= APPLY; step++) {
    const RenderTarget *to = step < APPLY ? frame_target(frame, "occlusion", step, half) : NULL;
    const Program *program = frame_use(frame, programs, step);
    if (!program || (step < APPLY && !to)) return;
    if (latest) program_texture(program, "u_occlusion", &latest->colors[0]);
    if (to)
      target_use(to);
    else
      targets_write(frame, SCENE_LIGHT, 0);
    frame_cover_screen(frame, to ? (DrawState){0} : frame->state);
    latest = to;
  }
}
