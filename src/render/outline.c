#include "render/outline.h"

#include "render/ids.h"
#include "render/targets.h"

void outline_draw(Frame *frame) {
  const double widths_in_height = 400;
  targets_read(frame, SCENE_IDS | SCENE_DEPTH, PICTURE);
  targets_write(frame, PICTURE, 0);
  const Program *program = ids_use(frame, ID_OUTLINE, "ids/outline.frag");
  if (!program) return;
  program_number(program, "u_width", fmax(round(frame->shot.height / widths_in_height), 2));
  frame_cover_screen(frame, (DrawState){.blend = BLEND_OVER});
}
