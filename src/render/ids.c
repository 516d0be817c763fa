#include "render/ids.h"

#include "render/frame.h"

enum { BATCH = 256 };

void ids_begin(Renderer *renderer) {
  renderer->ids.objects.count = 0;
  ARRAY_PUSH(&renderer->ids.objects, NULL);
  ARRAY_EACH (kept, &renderer->drawings) (*kept)->id = 0;
}

/* These are small, and are built at their first use, so that a load does not pay for them. */
const Program *ids_use(Frame *frame, IdProgram slot, const char *shader) {
  Programs *programs = &frame->renderer->ids.programs;
  frame_want_plain(frame, programs, slot, (ProgramName){.fragment = shader});
  return frame_use(frame, programs, slot);
}

static void fill(const Frame *frame, const Program *program, Blend blend, int bits, int id) {
  const int bytes[3] = {id % BATCH, id / BATCH % BATCH, id / BATCH / BATCH};
  program_vec4(program, "u_color", bytes[0] / 255.0, bytes[1] / 255.0, bytes[2] / 255.0, 0);
  frame_cover_screen(frame, (DrawState){.blend = blend, .stencil = STENCIL_TESTED, .mark = bits});
}

void ids_read_marks(Frame *frame) {
  Ids *ids = &frame->renderer->ids;
  int last = ids->objects.count - 1, first = last - last % BATCH;
  TargetShape shape = {
      .color = {frame->shot.width, frame->shot.height, .format = TEXELS_RGBA8, .nearest = true},
      .depth = TEXELS_DEPTH32F_STENCIL};
  const Program *program = ids_use(frame, ID_FILL, "ids/fill.frag");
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
    ids_read_marks(frame);
    ARRAY_PUSH(&ids->objects, NULL);
    target_use_part(frame->scene, 0, frame->view.layer == LAYER_IDS ? ATTACHMENT_COLOR : ~0U);
    target_clear_stencil();
  }
  kept->id = ids->objects.count;
  ARRAY_PUSH(&ids->objects, kept->drawing.object);
  return kept->id % BATCH;
}

/* A fish or a sea bed keeps its outline under water, but land is outlined at its shore. */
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

void ids_free(Renderer *renderer) {
  target_free(&renderer->ids.target);
  ARRAY_FREE(&renderer->ids.objects);
  ARRAY_FREE(&renderer->ids.programs);
}
