#include "render/drawings.h"

#include "platform/clock.h"
#include "render/frame.h"
#include "render/ids.h"

#include <string.h>

static int rank_of(const Renderer *renderer, const ObjectType *type) {
  for (int rank = 0; rank < renderer->type_count; rank++)
    if (renderer->types[rank]->type == type) return rank;
  return -1;
}

const DrawType *drawings_type_of(const Renderer *renderer, const Object *object) {
  int rank = rank_of(renderer, object->type);
  return rank < 0 ? NULL : renderer->types[rank];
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

KeptDrawing *drawings_find(const Renderer *renderer, const Object *object) {
  int rank = rank_of(renderer, object->type), at = position_of(renderer, rank, object->name);
  KeptDrawing *kept = at < renderer->drawings.count ? renderer->drawings.items[at] : NULL;
  return kept && kept->rank == rank && strcmp(kept->name, object->name) == 0 ? kept : NULL;
}

static void match(Frame *frame, const Object *object) {
  Renderer *renderer = frame->renderer;
  int rank = rank_of(renderer, object->type);
  if (rank < 0) return;
  const DrawType *type = renderer->types[rank];
  KeptDrawing *kept = drawings_find(renderer, object);
  if (!kept) {
    if (!renderer->shared[rank]) renderer->shared[rank] = memory_new(1, type->shared_size);
    kept = NEW(KeptDrawing, 1);
    *kept = (KeptDrawing){.drawing = {.type = type,
                                      .state = memory_new(1, type->state_size),
                                      .shared = renderer->shared[rank]},
                          .name = memory_string(object->name),
                          .rank = rank};
    ARRAY_INSERT(&renderer->drawings, position_of(renderer, rank, kept->name), kept);
  }
  kept->drawing.object = object;
  kept->drawing.programs.count = 0;
  kept->present = true;
  if (type->programs) type->programs(frame, object, &kept->drawing.programs);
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
    ARRAY_FREE(&kept->drawing.programs);
    free(kept->drawing.state);
    free(kept->name);
    free(kept);
  }
  renderer->drawings.count = count;
  for (int rank = 0; rank < renderer->type_count; rank++) {
    int first = position_of(renderer, rank, "");
    if (!renderer->shared[rank] || (first < count && renderer->drawings.items[first]->rank == rank))
      continue;
    if (renderer->types[rank]->clear_shared)
      renderer->types[rank]->clear_shared(renderer->shared[rank]);
    free(renderer->shared[rank]);
    renderer->shared[rank] = NULL;
  }
}

void drawings_match(Frame *frame) {
  ARRAY_EACH (kept, &frame->renderer->drawings) {
    (*kept)->present = false;
    (*kept)->seconds = 0;
    (*kept)->costs = (Costs){0};
  }
  ARRAY_EACH (object, &frame->world->objects) {
    object_ready(frame->world, *object);
    match(frame, *object);
  }
  free_absent(frame->renderer);
}

Drawing *drawings_match_one(Frame *frame, const Object *object) {
  match(frame, object);
  return &drawings_find(frame->renderer, object)->drawing;
}

void drawings_free(Renderer *renderer) {
  ARRAY_EACH (kept, &renderer->drawings) (*kept)->present = false;
  free_absent(renderer);
  ARRAY_FREE(&renderer->drawings);
}

void drawings_describe(Frame *frame) {
  const Renderer *renderer = frame->renderer;
  for (int first = 0, end = 0; first < renderer->drawings.count; first = end) {
    const KeptDrawing *kept = renderer->drawings.items[first];
    end = position_of(renderer, kept->rank + 1, "");
    if (kept->drawing.type->describe)
      kept->drawing.type->describe(frame, (Drawing *const *)renderer->drawings.items + first,
                                   end - first);
  }
}

bool drawings_take_part(const Renderer *renderer, Phase phase) {
  for (int rank = 0; rank < renderer->type_count; rank++)
    if (renderer->shared[rank] && renderer->types[rank]->phases[phase]) return true;
  return false;
}

/* With a `run`, of what it has deferred. */
static void give_turn(Frame *frame, KeptDrawing *kept, Phase phase, const Deferred *run,
                      int count) {
  Profile *profile = &frame->renderer->profile;
  if (!ids_mark(frame, kept, phase)) return;
  profile_switch(profile, (Account){profile->account.stage, &kept->costs});
  double start = clock_seconds();
  if (run)
    kept->drawing.type->draw_deferred(frame, &kept->drawing, run, count);
  else
    kept->drawing.type->phases[phase](frame, &kept->drawing);
  if (phase == PHASE_OPAQUE) frame_share_work(frame);
  kept->seconds += clock_seconds() - start;
}

static int compare_farthest_first(const void *first, const void *second) {
  const Deferred *a = first, *b = second;
  return a->distance != b->distance ? (a->distance < b->distance ? 1 : -1) : a->order - b->order;
}

void drawings_run(Frame *frame, Phase phase) {
  Account outer = frame->renderer->profile.account;
  DeferredList deferred = {0};
  frame->deferred = &deferred;
  ARRAY_EACH (kept, &frame->renderer->drawings) {
    if ((*kept)->drawing.type->phases[phase]) give_turn(frame, *kept, phase, NULL, 0);
  }
  frame->deferred = NULL;
  if (deferred.count)
    qsort(deferred.items, (size_t)deferred.count, sizeof(Deferred), compare_farthest_first);
  for (int first = 0, end = 0; first < deferred.count; first = end) {
    Drawing *drawing = deferred.items[first].drawing;
    while (end < deferred.count && deferred.items[end].drawing == drawing) end++;
    give_turn(frame, (KeptDrawing *)drawing, phase, deferred.items + first, end - first);
  }
  ARRAY_FREE(&deferred);
  profile_switch(&frame->renderer->profile, outer);
}
