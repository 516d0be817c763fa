#include "world/world.h"

#include "base/random.h"
#include "param/json.h"

#include <assert.h>

World *world_create(Host *host) {
  World *world = NEW(World, 1);
  world->host = host;
  world->loading = true;
  return world;
}

void world_destroy(World *world) {
  if (!world) return;
  ARRAY_EACH (object, &world->objects) object_destroy(*object);
  ARRAY_FREE(&world->objects);
  ARRAY_FREE(&world->ripples);
  ARRAY_EACH (declaration, &world->declarations) free(declaration->name);
  ARRAY_FREE(&world->declarations);
  ARRAY_EACH (absent, &world->absent) {
    free(absent->object);
    value_free(&absent->slot.tuned);
  }
  ARRAY_FREE(&world->absent);
  ARRAY_EACH (document, &world->documents) value_free(&document->objects);
  ARRAY_FREE(&world->documents);
  value_free(&world->amendments);
  free(world);
}

/* The index of the first of these objects whose name is not before `name`. */
static int position_among(Object *const *objects, int count, const char *name) {
  int low = 0, high = count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (strcmp(objects[middle]->name, name) < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

#define POSITION_IN(array, name) position_among((array)->items, (array)->count, name)

Object *world_find(const World *world, const char *name) {
  int at = name ? POSITION_IN(&world->objects, name) : world->objects.count;
  return at < world->objects.count && strcmp(world->objects.items[at]->name, name) == 0
             ? world->objects.items[at]
             : NULL;
}

Slot *world_slot(const World *world, const char *name, const char *param) {
  const Object *object = world_find(world, name);
  int index = object ? param_find(&object->type->params, param) : -1;
  return index < 0 ? NULL : &object->slots[index];
}

Object *world_view(const World *world) {
  const ObjectType *const *type = world->host->types.items;
  while (!(*type)->is_view) type++;
  return world_find(world, (*type)->name);
}

Object *world_follow(World *world, Ref ref, unsigned roles) {
  Object *object = world_find(world, ref.name);
  if (!object || !(type_roles(object->type) & roles)) return NULL;
  object_ready(world, object);
  return object;
}

void world_suggest(const World *world, unsigned roles, Suggestion *suggestion) {
  ARRAY_EACH (object, &world->objects) {
    if (!roles || type_roles((*object)->type) & roles)
      suggestion_offer(suggestion, (*object)->name);
  }
}

static bool check_name(const World *world, const char *name, const ObjectType *type, Place place,
                       Report *report) {
  if (!param_is_name(name))
    return report_error(
        report, place,
        "\"%.80s\" cannot name an object; use up to 64 letters, digits and _, and no digit first",
        name);
  if ((size_t)world->objects.count >= world_limits(world)->most[LIMIT_OBJECTS] &&
      !world_find(world, name))
    return report_error(report, place, "the scene is over %s",
                        limit_describe(world_limits(world), LIMIT_OBJECTS).text);
  if (!memory_has_room(0)) return report_error(report, place, OUT_OF_MEMORY " for \"%s\"", name);
  for (int i = 0; i < world->host->types.count; i++) {
    const ObjectType *owner = world->host->types.items[i];
    if (owner->is_view && owner != type && strcmp(owner->name, name) == 0)
      return report_error(report, place,
                          "the object named \"%s\" is the view, so its type must be \"%s\"", name,
                          name);
  }
  return true;
}

size_t object_footprint(const Object *object, size_t value_bytes) {
  /* A slot keeps its value as it is and as loaded; a third stands for what is built from a list,
   * such as a spline. */
  const size_t copies = 3;
  const ObjectType *type = object->type;
  return sizeof(Object) + sizeof(Declaration) + (size_t)type->params.count * sizeof(Slot) +
         type->state_size + copies * value_bytes +
         (type->footprint ? type->footprint(object->params) : 0);
}

Object *object_create(World *world, const char *name, const ObjectType *type, Writer maker,
                      Place place, Report *report) {
  if (!check_name(world, name, type, place, report)) return NULL;
  assert(type->params.count <= MOST_PARAMS);
  Object *object = NEW(Object, 1);
  *object = (Object){.world = world,
                     .needs_load = true,
                     .name = memory_string(name),
                     .type = type,
                     .serial = ++world->counter,
                     .seed = hash_string(world->seed, name),
                     .maker = maker,
                     .place = place,
                     .added_later = !world->loading,
                     .params = memory_new(1, type->params.size),
                     .state = memory_new(1, type->state_size),
                     .slots = NEW(Slot, type->params.count),
                     .is_new = true,
                     .is_stale = true,
                     .jumps = JUMP_ALL};
  for (int i = 0; i < type->params.count; i++) {
    const Param *param = &type->params.rows[i];
    Slot *slot = &object->slots[i];
    if (param->initial) slot->value = json_constant(param->initial);
    bool valid =
        param_decode(param, &slot->value, param_field(param, object->params), NOWHERE, report);
    assert(valid);
    slot->place = place;
    slot->assigned_tick = INT64_MIN;
    slot->names_checked = valid;
    /* Under presets, to give the table's own default is to say something. */
    slot->declared = value_hash(&slot->value, param_has_presets(&type->params));
    object->value_bytes += value_footprint(&slot->value);
  }
  object->bytes = object_footprint(object, object->value_bytes);
  return object;
}

void object_restart(Object *object) {
  if (object->type->clear) object->type->clear(object->state);
  memset(object->state, 0, object->type->state_size);
  object->is_built = false;
  object->built_bytes = 0;
  object->is_stale = true;
}

void object_destroy(Object *object) {
  if (!object) return;
  object_restart(object);
  if (object->assets) object->type->unload(object->assets);
  for (int i = 0; i < object->type->params.count; i++) {
    const Param *param = &object->type->params.rows[i];
    Slot *slot = &object->slots[i];
    param_release(param, param_field(param, object->params));
    value_free(&slot->value);
    value_free(&slot->committed);
    value_free(&slot->spare);
    value_free(&slot->loaded);
    value_free(&slot->tuned);
  }
  free(object->slots);
  free(object->state);
  free(object->params);
  free(object->name);
  free(object);
}

static bool names(const Object *object, const char *name) {
  for (int i = 0; i < object->type->params.count; i++) {
    const char *named = object->slots[i].value.string;
    if (object->type->params.rows[i].roles && named && strcmp(named, name) == 0) return true;
  }
  return false;
}

void object_touch(World *world, Object *object) {
  object->is_stale = world->uncommitted = true;
  if (!world->has_synced || !(type_roles(object->type) & (ROLE_GROUND | ROLE_WATER | ROLE_PATH)))
    return;
  ARRAY_EACH (other, &world->objects) {
    if (!(*other)->is_stale && names(*other, object->name)) (*other)->is_stale = true;
  }
}

void world_insert(World *world, Object *object) {
  Object *old = world_find(world, object->name);
  if (old) world_remove(world, old);
  ARRAY_INSERT(&world->objects, POSITION_IN(&world->objects, object->name), object);
  if (object->type->ripple.lies_on)
    ARRAY_INSERT(&world->ripples, POSITION_IN(&world->ripples, object->name), object);
  world->bytes += object->bytes;
  object_touch(world, object);
}

void world_remove(World *world, Object *object) {
  object_touch(world, object);
  world->removals++;
  world->bytes -= object->bytes;
  if (object->type->ripple.lies_on)
    ARRAY_CLOSE_GAP(&world->ripples, POSITION_IN(&world->ripples, object->name));
  ARRAY_CLOSE_GAP(&world->objects, POSITION_IN(&world->objects, object->name));
  object_destroy(object);
}

Place object_place(const Object *object, const char *param) {
  return object->slots[param_find(&object->type->params, param)].place;
}

const Value *object_read(Object *object, int index) {
  const Param *param = &object->type->params.rows[index];
  Value *value = &object->slots[index].value;
  const double *field = param_field(param, object->params);
  if (param->moves && param->kind == PARAM_NUMBER) value->number = *field;
  if (param->moves && param->kind == PARAM_POINT)
    for (int axis = 0; axis < 3; axis++) value->items[axis].number = field[axis];
  return value;
}

bool object_load(Object *object, Report *report) {
  if (!object->needs_load || !object->type->load) return true;
  void *assets = object->type->load(object, object->world, report);
  if (!assets) return false;
  if (object->assets) object->type->unload(object->assets);
  object->assets = assets;
  object->needs_load = false;
  object_touch(object->world, object);
  return true;
}

const Object *world_next_ripples(const Object *water, int *index) {
  while (++*index < water->world->ripples.count) {
    const Object *object = water->world->ripples.items[*index];
    const char *name = object->type->ripple.lies_on(object).name;
    if (name && strcmp(name, water->name) == 0) return object;
  }
  return NULL;
}

void object_ready(World *world, Object *object) {
  if (!object->is_stale) return;
  /* A script may ask before the world is checked, and the check will report a failure. */
  Report ignored = {0};
  object_load(object, &ignored);
  report_clear(&ignored);
  object->is_stale = false; /* First, because two objects may name each other. */
  world->has_synced = true;
  if (object->type->sync) object->type->sync(object, world);
  object->is_built = true;
  object->built_bytes = object->bytes;
}
