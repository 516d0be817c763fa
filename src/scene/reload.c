#include "scene/reload.h"

#include "scene/absent.h"
#include "world/edit.h"
#include "world/footprint.h"

/* After a swap, building the objects must not fail. */
static bool check_room(const World *world, Report *report) {
  return footprint_has_room(world) ||
         report_error(report, NOWHERE, OUT_OF_MEMORY " to build the scene; lower a count");
}

/* Whether the values of a running object can be copied. */
static bool check_copy(const Object *old, Report *report) {
  const size_t copies = 3;
  return !old || memory_has_room(copies * old->value_bytes) || footprint_refuse(old, report);
}

bool world_finish_load(World *world, Report *report) {
  if (!check_room(world, report)) return false;
  world_check(world, report);
  world_check_overrides(world, report);
  world->loading = false;
  /* A list that grows holds up to half as many again, beside its old self. */
  if (!memory_has_room(3 * (size_t)world->objects.count * sizeof(Declaration)))
    report_error(report, NOWHERE, OUT_OF_MEMORY " for the scene");
  if (report_failed(report)) return false;
  ARRAY_EACH (each, &world->objects) {
    const Object *object = *each;
    Declaration declaration = {
        .name = memory_string(object->name), .type = object->type, .actions = object->actions};
    for (int i = 0; i < object->type->params.count; i++) {
      declaration.values[i] = object->slots[i].declared;
      declaration.histories[i] = object->slots[i].history;
    }
    ARRAY_PUSH(&world->declarations, declaration);
  }
  return check_room(world, report);
}

static Declaration *declaration_of(const World *world, const char *name) {
  int at = 0;
  return ARRAY_FIND(&world->declarations, name, &at) ? &world->declarations.items[at] : NULL;
}

static bool declared_alike(const Declaration *a, const Declaration *b) {
  return a && b && a->type == b->type && a->actions == b->actions &&
         memcmp(a->values, b->values, sizeof a->values) == 0;
}

static void carry_value(World *next, Object *object, Object *old, int index) {
  Slot *slot = &object->slots[index];
  const Slot *from = &old->slots[index];
  /* What the files say is already there, with its place as of this load. */
  if (!value_equal(object_read(object, index), object_read(old, index)) || from->writer == BY_PANEL)
    object_restore(next, object, index, &from->value, from->writer, from->place);
  value_replace(&slot->tuned, value_copy(&from->tuned));
  slot->is_tuned = from->is_tuned;
  slot->typed = from->typed;
  slot->warned |= from->warned;
  slot->assigned_tick = from->assigned_tick;
}

/* Whether the running state of `old` can show what `object` now says. */
static bool can_carry_on(Object *object, Object *old) {
  if (!old || old->type != object->type || old->actions != object->actions) return false;
  if (object->type->seeded && object->seed != old->seed) return false;
  for (int i = 0; i < object->type->params.count; i++)
    if (object->type->params.rows[i].lays_out &&
        !value_equal(object_read(object, i), object_read(old, i)))
      return false;
  return true;
}

static void carry_values(World *next, Object *object, Object *old, const Declaration *was,
                         bool moving) {
  for (int i = 0; i < object->type->params.count; i++) {
    const Param *param = &object->type->params.rows[i];
    Slot *slot = &object->slots[i];
    if (param->moves != moving) continue;
    /* An edit releases the panel's pin even where a later line hides the edit. */
    bool edited = slot->declared != was->values[i] ||
                  (old->slots[i].is_tuned && slot->history != was->histories[i]);
    if (!edited) carry_value(next, object, old, i);
  }
}

/* Only the two values that clash go back to what the files say. */
static void overrule_conflict(World *next, Object *object) {
  Conflict conflict = object->type->check ? object->type->check(object->params) : (Conflict){0};
  if (!conflict.message) return;
  object_reset(next, object, param_find(&object->type->params, conflict.first));
  object_reset(next, object, param_find(&object->type->params, conflict.second));
}

static bool copy_object(World *next, Object *old, Report *report) {
  if (!check_copy(old, report)) return false;
  Object *object = object_create(next, old->name, old->type, old->maker, old->place, report);
  if (!object) return false;
  for (int i = 0; i < old->type->params.count; i++) {
    object_restore(next, object, i, object_read(old, i), old->slots[i].writer, old->slots[i].place);
    carry_value(next, object, old, i);
  }
  object->actions = old->actions;
  object->is_consoles = old->is_consoles;
  world_insert(next, object);
  return true;
}

bool world_inherit(World *next, World *running, const char *scene_path, Report *report) {
  for (int i = next->objects.count - 1; i >= 0; i--) {
    Object *object = next->objects.items[i], *old = world_find(running, object->name);
    if (!check_copy(old, report)) return false;
    const Declaration *was = declaration_of(running, object->name);
    bool unedited = declared_alike(was, declaration_of(next, object->name));
    bool replaced = old && old->added_later && unedited;
    if (!replaced && old && old->type == object->type && was && was->type == object->type) {
      carry_values(next, object, old, was, false);
      if (can_carry_on(object, old)) carry_values(next, object, old, was, true);
    } else if (unedited) {
      declaration_of(next, object->name)->is_removed_in_console = was->is_removed_in_console;
      world_remove(next, object); /* As a callback did. */
    }
  }
  if (!absent_inherit(next, running, scene_path, true, report)) return false;
  /* Where a running value now breaks a rule together with an edited one, the files win. */
  ARRAY_EACH (object, &next->objects) overrule_conflict(next, *object);
  Report overruled = {0};
  world_check(next, &overruled);
  report_clear(&overruled);

  ARRAY_EACH (old, &running->objects) {
    const Object *object = world_find(next, (*old)->name);
    bool vacant = !object || (object->maker == BY_DEFAULT && object->added_later);
    if ((*old)->added_later && vacant && !copy_object(next, *old, report)) return false;
  }
  return world_check(next, report) && check_room(next, report);
}

void world_take_over(World *next, World *running) {
  ARRAY_EACH (each, &next->objects) {
    Object *object = *each, *old = world_find(running, object->name);
    if (!can_carry_on(object, old)) continue;
    void *fresh = object->state;
    object->state = old->state;
    old->state = fresh;
    object->is_built = old->is_built;
    object->built_bytes = old->built_bytes;
    object->is_stale = true;
    object->before = old->before;
    object->now = old->now;
    object->jumps = 0;
    for (int i = 0; i < object->type->params.count; i++)
      if (!value_equal(object_read(object, i), object_read(old, i)))
        object->jumps |= object->type->params.rows[i].jumps;
  }
  next->uncommitted = true;
}
