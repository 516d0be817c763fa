#include "objects/instances/instances.h"

#include "base/random.h"
#include "world/footprint.h"

#define POSE(field, ...) PARAM_AT(Instance, pose.field, #field, __VA_ARGS__)

static const Param INSTANCE_ROWS[] = {
    POSE(position, .handle = HANDLE_PLACE, .initial = "[0, 0, 0]", ANY_POSITION,
         .doc = "Where the mesh's origin is."),
    POSE(heading, .handle = HANDLE_HEADING, .initial = "0", ANY_ANGLE,
         .doc = "Turns its +x toward +z, after pitch and roll."),
    POSE(pitch, .handle = HANDLE_PITCH, .initial = "0", ANY_ANGLE, .doc = "Raises its +x."),
    POSE(roll, .handle = HANDLE_ROLL, .initial = "0", ANY_ANGLE, .doc = "Turns it about its +x."),
    PARAM(Instance, scale, .handle = HANDLE_SCALE, .initial = "1", .min = 0, .max = 1e6,
          .slider_max = 10, .spreads = true,
          .doc = "Its size: one number, or one for each of its own axes."),
    PARAM(Instance, color, .initial = "\"#ffffff\"", .doc = "Multiplies the object's color."),
};
static const ParamTable INSTANCE_FIELDS = PARAM_TABLE(Instance, INSTANCE_ROWS);

static const Param PARAMS[] = {
    PARAM(InstancesParams, placed, .initial = "[]", .fields = &INSTANCE_FIELDS, .most = 4096,
          .doc = "The copies, until a script calls `place`."),
    APPEARANCE_FILE(InstancesParams, file, "file", "An OBJ or glTF mesh, with its materials.",
                    .group = "Mesh"),
    APPEARANCE_ROW(InstancesParams, shape, "shape", .initial = "\"box\"", CHOICES("box", "sphere"),
                   .loads = true, .when = "!file !mesh",
                   .doc = "With no file: a box with sides of 1 m, or a sphere 1 m across."),
    APPEARANCE_ROW(InstancesParams, faces, "faces", FACES_ROW),
    APPEARANCE_ROWS(InstancesParams),
};

/* Two lists here, and about as much again for drawing them. */
static size_t footprint(const void *params) {
  return 4 * (size_t)((const InstancesParams *)params)->room * sizeof(Instance);
}

static void *load(Object *object, World *world, Report *report) {
  Model *model =
      model_load(&((const InstancesParams *)object->params)->appearance, object, world, report);
  if (model) model->is_tinted = true;
  return model;
}

static void fill(InstanceList *list, RecordList from) {
  if (from.count > list->capacity) {
    list->items = memory_resize(list->items, (size_t)from.count, sizeof(Instance));
    list->capacity = from.count;
  }
  if (from.count) memcpy(list->items, from.items, (size_t)from.count * sizeof(Instance));
  list->count = from.count;
}

static void sync(Object *object, World *world) {
  InstancesParams *params = object->params;
  InstancesState *state = object->state;
  uint64_t placed =
      hash_bytes(1, params->placed.items, (size_t)params->placed.count * sizeof(Instance));
  if (placed != state->placed) {
    fill(&state->now, params->placed);
    state->before.count = 0;
    state->placed = placed;
  }
  params->room = clamp_int(state->now.capacity, state->before.capacity, INT32_MAX);
  footprint_recount(world, object);
}

static void clear(void *state) {
  ARRAY_FREE(&((InstancesState *)state)->now);
  ARRAY_FREE(&((InstancesState *)state)->before);
}

static uint64_t hash(const void *state, uint64_t seed) {
  const InstanceList *now = &((const InstancesState *)state)->now;
  return hash_bytes(seed, now->items, (size_t)now->count * sizeof(Instance));
}

static bool make_room(MethodCall *call) {
  Object *object = call->object;
  InstancesParams *params = object->params;
  if (call->records.count <= params->room) return true;
  size_t more = footprint(&(InstancesParams){.room = call->records.count}) - footprint(params);
  if (!footprint_allows(call->world, object->name, object->bytes + more, call->place, call->report))
    return false;
  if (!memory_has_room(more)) return footprint_refuse(object, call->report);
  params->room = call->records.count;
  footprint_recount(call->world, object);
  object->built_bytes = object->bytes;
  return true;
}

/* As with a model's position, calls in consecutive ticks are a motion, and a lone one is a jump. */
static bool call_place(MethodCall *call) {
  InstancesState *state = call->object->state;
  if (!make_room(call)) return false;
  if (state->tick != call->world->tick) {
    InstanceList spare = state->before;
    state->before = state->now, state->now = spare;
    if (state->tick != call->world->tick - 1) state->before.count = 0;
    state->tick = call->world->tick;
  }
  fill(&state->now, call->records);
  return true;
}

static bool call_count(MethodCall *call) {
  call->results[0] = ((const InstancesState *)call->object->state)->now.count;
  return true;
}

static const Method INSTANCES_METHODS[] = {
    {"place", "Replaces all the copies with a list of up to 100,000 items like those of `placed`.",
     call_place, .arguments = {{"list", .max = MOST_INSTANCES, .fields = &INSTANCE_FIELDS}},
     .acts = true},
    {"count", "How many copies there are.", call_count, .results = {"count"}},
};

const ObjectType instances_type = {
    .name = "instances",
    .doc = "Many copies of one mesh, which a script can move in one call.",
    .params = PARAM_TABLE(InstancesParams, PARAMS),
    METHODS(INSTANCES_METHODS),
    .state_size = sizeof(InstancesState),
    .footprint = footprint,
    .load = load,
    .unload = model_unload,
    .sync = sync,
    .clear = clear,
    .hash = hash,
};
