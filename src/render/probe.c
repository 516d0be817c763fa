#include "render/probe.h"

#include "render/ids.h"
#include "render/targets.h"

void probe_read(Frame *frame, TexelBox box, Seen *seen) {
  const Ids *ids = &frame->renderer->ids;
  int count = box.width * box.height;
  memset(seen, 0, (size_t)count * sizeof(Seen));
  const RenderTarget *target = frame_target(
      frame, "probe", 0,
      (TargetShape){.color = {box.width, box.height, .format = TEXELS_RGBA32F, .nearest = true}});
  if (!target || !ids->target.framebuffer) return;
  targets_read(frame, SCENE_IDS | SCENE_DEPTH, 0);
  const Program *program = ids_use(frame, ID_PROBE, "ids/probe.frag");
  if (!program) return;
  target_use(target);
  program_vec4(program, "u_corner", box.x, ids->target.shape.color.height - 1 - box.y, NEAR_PLANE,
               0);
  frame_cover_screen(frame, (DrawState){0});
  float(*texels)[4] = memory_new((size_t)count, sizeof *texels);
  target_read(target, texels);
  for (int i = 0; i < count; i++)
    seen[i] = (Seen){ids->objects.items[clamp_int((int)texels[i][0], 0, ids->objects.count - 1)],
                     texels[i][1] > 0 ? texels[i][1] : INFINITY};
  free(texels);
}
