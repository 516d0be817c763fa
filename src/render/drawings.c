/* What the renderer keeps for each object, and the services of a Frame. */
#include "render/internal.h"

#include <string.h>

static int rank_of(const Renderer *renderer, const ObjectType *type) {
  for (int rank = 0; rank < renderer->types.count; rank++)
    if (renderer->types.items[rank]->type == type) return rank;
  return -1;
}

const DrawType *frame_draw_type(const Frame *frame, const Object *object) {
  int rank = object ? rank_of(frame->renderer, object->type) : -1;
  return rank < 0 ? NULL : frame->renderer->types.items[rank];
}

const Object *frame_find(const Frame *frame, Ref ref, unsigned role) {
  const Object *object = world_find(frame->world, ref.name);
  return object && type_roles(object->type) & role ? object : NULL;
}

/* The index of the first kept drawing that does not sort before the object's. */
static int position_of(const Renderer *renderer, int rank, const char *name) {
  int low = 0, high = renderer->drawings.count;
  while (low < high) {
    int middle = (low + high) / 2;
    const KeptDrawing *kept = renderer->drawings.items[middle];
    if (kept->rank < rank || (kept->rank == rank && strcmp(kept->name, name) < 0))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

static KeptDrawing *find(const Renderer *renderer, const Object *object) {
  int rank = rank_of(renderer, object->type), at = position_of(renderer, rank, object->name);
  KeptDrawing *kept = at < renderer->drawings.count ? renderer->drawings.items[at] : NULL;
  return kept && kept->rank == rank && strcmp(kept->name, object->name) == 0 ? kept : NULL;
}

Drawing *frame_drawing(Frame *frame, const Object *object) {
  Renderer *renderer = frame->renderer;
  const DrawType *type = frame_draw_type(frame, object);
  if (!type) return NULL;
  KeptDrawing *kept = find(renderer, object);
  if (!kept) {
    kept = NEW(KeptDrawing, 1);
    *kept = (KeptDrawing){.drawing = {.type = type, .state = memory_new(1, type->state_size)},
                          .name = memory_string(object->name),
                          .rank = rank_of(renderer, object->type)};
    ARRAY_INSERT(&renderer->drawings, position_of(renderer, kept->rank, kept->name), kept);
  }
  kept->drawing.object = object;
  kept->present = true;
  return &kept->drawing;
}

double renderer_object_seconds(const Renderer *renderer, const Object *object) {
  const KeptDrawing *kept = find(renderer, object);
  return kept ? kept->seconds : 0;
}

const Costs *renderer_object_costs(const Renderer *renderer, const Object *object) {
  const KeptDrawing *kept = find(renderer, object);
  return kept && kept->drawing.type->draw ? &kept->costs : NULL;
}

static void free_absent(Renderer *renderer) {
  int count = 0;
  ARRAY_EACH (each, &renderer->drawings) {
    KeptDrawing *kept = *each;
    if (kept->present) {
      renderer->drawings.items[count++] = kept;
      continue;
    }
    if (kept->drawing.type->clear) kept->drawing.type->clear(kept->drawing.state);
    free(kept->drawing.state);
    free(kept->name);
    free(kept);
  }
  renderer->drawings.count = count;
}

void drawings_match(Frame *frame) {
  ARRAY_EACH (kept, &frame->renderer->drawings) {
    (*kept)->present = false;
    (*kept)->seconds = 0;
    (*kept)->costs = (Costs){0};
  }
  ARRAY_EACH (object, &frame->world->objects) frame_drawing(frame, *object);
  free_absent(frame->renderer);
}

void drawings_free(Renderer *renderer) {
  ARRAY_EACH (kept, &renderer->drawings) (*kept)->present = false;
  free_absent(renderer);
  ARRAY_FREE(&renderer->drawings);
}

void drawings_find_features(Renderer *renderer, World *world) {
  Text *features = &renderer->features;
  features->length = 0;
  text_printf(features, "QUALITY=%d CASCADES=%d ", (int)renderer->quality,
              shadows_cascade_count(renderer->quality));
  for (int rank = 0; rank < renderer->types.count; rank++) {
    const DrawType *type = renderer->types.items[rank];
    const char *fullest = NULL;
    ARRAY_EACH (object, &world->objects) {
      const char *words =
          type->features && (*object)->type == type->type ? type->features(*object) : NULL;
      if (words && (!fullest || strlen(words) > strlen(fullest))) fullest = words;
    }
    if (fullest) text_printf(features, "%s ", fullest);
  }
}

const Program *frame_plain_program(Frame *frame, ProgramName name) {
  Renderer *renderer = frame->renderer;
  if (!name.vertex) name.vertex = "post/screen.vert";
  if (!name.defines) name.defines = "";
  const Program *program =
      programs_get(renderer->programs, renderer->earlier_programs, name, renderer->report);
  if (program) program_use(program);
  return program;
}

const Program *frame_program(Frame *frame, ProgramName name) {
  char defines[256];
  snprintf(defines, sizeof defines, "%s%s", frame->renderer->features.data,
           name.defines ? name.defines : "");
  name.defines = defines;
  return frame_plain_program(frame, name);
}

const Program *frame_pass_program(Frame *frame, Pass pass, ProgramName name) {
  if (pass != PASS_SHADOW) return frame_program(frame, name);
  char defines[256];
  snprintf(defines, sizeof defines, "SHADOW_PASS %s", name.defines ? name.defines : "");
  return frame_plain_program(
      frame,
      (ProgramName){.vertex = name.vertex, .fragment = "post/depth.frag", .defines = defines});
}

void frame_fit(const Frame *frame, RenderTarget *target, TargetShape shape) {
  if (!target_fit(target, shape))
    report_error(frame_report(frame), NOWHERE,
                 "this OpenGL driver has no room for a map of %dx%d; lower --size or --quality",
                 shape.color.width, shape.color.height);
}

void frame_cover_screen(const Frame *frame) { geometry_draw(&frame->renderer->screen, 1, NULL); }

/* A whole frame at low is few triangles, and a wait would leave a core idle. */
void frame_share_work(const Frame *frame) {
  backlog_share(&frame->renderer->backlog, frame->quality > QUALITY_LOW);
}

const Texture *frame_image(const Frame *frame, const Image *image) {
  return uploads_image(&frame->renderer->uploads, image, true, frame->quality);
}

const Pattern *frame_pattern(const Frame *frame) { return &frame->renderer->pattern; }

Fonts *frame_fonts(const Frame *frame) {
  if (!frame->renderer->fonts) frame->renderer->fonts = fonts_create();
  return frame->renderer->fonts;
}

Report *frame_report(const Frame *frame) { return frame->renderer->report; }

const RenderTarget *frame_backdrop(Frame *frame) {
  Renderer *renderer = frame->renderer;
  if (frame->pass != PASS_SURFACE)
    return renderer->scene.shape.samples > 1 ? &renderer->resolved : &renderer->scene;
  target_copy(&renderer->scene, &renderer->resolved, GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  target_use(&renderer->scene);
  return &renderer->resolved;
}
