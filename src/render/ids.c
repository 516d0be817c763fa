#include "render/ids.h"

#include "render/targets.h"

enum { BATCH = 256 };
enum { FILL, OUTLINE, PROBE };

void ids_begin(Renderer *renderer) {
  renderer->ids.objects.count = 0;
  ARRAY_PUSH(&renderer->ids.objects, NULL);
  ARRAY_EACH (kept, &renderer->drawings) (*kept)->id = 0;
}

/* These are small, and are built at their first use, so that a load does not pay for them. */
static const Program *use(Frame *frame, int slot, const char *shader) {
  Programs *programs = &frame->renderer->ids.programs;
  frame_want_plain(frame, programs, slot, (ProgramName){.fragment = shader});
  return frame_use(frame, programs, slot);
}

static void fill(const Frame *frame, const Program *program, Blend blend, int bits, int id) {
  const int bytes[3] = {id % BATCH, id / BATCH % BATCH, id / BATCH / BATCH};
  program_vec4(program, "u_color", bytes[0] / 255.0, bytes[1] / 255.0, bytes[2] / 255.0, 0);
  frame_cover_screen(frame, (DrawState){.blend = blend, .stencil = STENCIL_TESTED, .mark = bits});
}

/* Lays the latest batch over the ids so far. */
static void read_marks(Frame *frame) {
  Ids *ids = &frame->renderer->ids;
  int last = ids->objects.count - 1, first = last - last % BATCH;
  TargetShape shape = {
      .color = {frame->shot.width, frame->shot.height, .format = TEXELS_RGBA8, .nearest = true},
      .depth = TEXELS_DEPTH32F_STENCIL};
  const Program *program = use(frame, FILL, "ids/fill.frag");
  if (!program || !frame_fit(frame, &ids->target, shape)) return;
  target_copy_stencil(&frame->renderer->scene, &ids->target);
  target_use(&ids->target);
  if (first == 0)
    target_clear(&ids->target, ATTACHMENT_COLOR, NULL);
  else
    fill(frame, program, BLEND_NONE, BATCH - 1, first);
  for (int bit = 1; bit <= last - first; bit *= 2) fill(frame, program, BLEND_ADD, bit, bit);
}

static int mark_of(Frame *frame, KeptDrawing *kept) {
  Ids *ids = &frame->renderer->ids;
  if (kept->id && kept->id / BATCH == (ids->objects.count - 1) / BATCH) return kept->id % BATCH;
  if (ids->objects.count % BATCH == 0) {
    read_marks(frame);
    ARRAY_PUSH(&ids->objects, NULL);
    targets_write(frame, frame->view.layer == LAYER_IDS ? SCENE_LIGHT : WHOLE_SCENE, 0);
    target_clear_stencil();
  }
  kept->id = ids->objects.count;
  ARRAY_PUSH(&ids->objects, kept->drawing.object);
  return kept->id % BATCH;
}

/* A fish keeps its outline under water, and so does a sea bed, but land is outlined at its shore.
 */
static bool hides_outline(const Frame *frame, const Object *object, Phase phase) {
  const double reach = 500; /* m */
  const Object *outlined = frame->shot.outlined;
  Vec3 eye = frame->view.eye;
  return phase == PHASE_OPAQUE || (object->type->water.level && outlined->type->ground.range &&
                                   outlined->type->ground.range(outlined, eye.x, eye.z, reach).y >
                                       object->type->water.level(object));
}

bool ids_mark(Frame *frame, KeptDrawing *kept, Phase phase) {
  const Object *object = kept->drawing.object, *outlined = frame->shot.outlined;
  bool is_extra = frame->view.layer == LAYER_IDS;
  if (!ids_are_wanted(frame->shot) || frame->scene != &frame->renderer->scene ||
      !(is_extra || phase == PHASE_OPAQUE || phase == PHASE_SURFACE))
    return true;
  if (object == frame->shot.left_out) return false;
  bool is_other = outlined && object != outlined;
  frame->state.mark = is_other ? 0 : mark_of(frame, kept);
  frame->state.stencil =
      is_other && !hides_outline(frame, object, phase) ? STENCIL_IGNORED : STENCIL_WRITTEN;
  return !(is_other && is_extra);
}

void ids_finish(Frame *frame) {
  const double widths_in_height = 400;
  read_marks(frame);
  if (!frame->shot.outlined) return;
  targets_read(frame, SCENE_IDS | SCENE_DEPTH, PICTURE);
  targets_write(frame, PICTURE, 0);
  const Program *program = use(frame, OUTLINE, "ids/outline.frag");
  if (!program) return;
  program_number(program, "u_width", fmax(round(frame->shot.height / widths_in_height), 2));
  frame_cover_screen(frame, (DrawState){.blend = BLEND_OVER});
}

void ids_probe(Frame *frame, TexelBox box, Seen *seen) {
  const Ids *ids = &frame->renderer->ids;
  int count = box.width * box.height;
  memset(seen, 0, (size_t)count * sizeof(Seen));
  const RenderTarget *target = frame_target(
      frame, "probe", 0,
      (TargetShape){.color = {box.width, box.height, .format = TEXELS_RGBA32F, .nearest = true}});
  if (!target || !ids->target.framebuffer) return;
  targets_read(frame, SCENE_IDS | SCENE_DEPTH, 0);
  const Program *program = use(frame, PROBE, "ids/probe.frag");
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

void ids_free(Renderer *renderer) {
  target_free(&renderer->ids.target);
  ARRAY_FREE(&renderer->ids.objects);
  ARRAY_FREE(&renderer->ids.programs);
}
