/* The end of a batch of writes: the checks that look at more than one value. */
#include "world/edit.h"

#include "world/footprint.h"
#include "world/noun.h"

/* With NULL for `report`, no time goes into explaining a failure. */
bool world_check_names(const World *world, const Param *param, const Value *value, Place place,
                       Report *report) {
  if (!param->roles) return true;
  bool valid = true;
  VALUE_EACH (item, value) valid &= world_check_names(world, param, item, place, report);
  if (!value->string) return valid;
  const Object *object = world_find(world, value->string);
  if (object && type_roles(object->type) & param->roles) return true;
  if (!report || report_is_full(report)) return false;

  Suggestion suggestion = {.typed = value->string};
  world_suggest(world, param->roles, &suggestion);
  char *wanted = type_describe_roles(world->host->types, param->roles);
  place = place_of_value(place, value);
  if (object)
    report_error(report, place, "\"%s\" must name %s%s, but \"%s\" is %s", param->name,
                 param->roles == ROLE_BODY ? "something with a position: " : "", wanted,
                 object->name, noun_of(object->type->name).text);
  else
    report_error(report, place, "\"%s\" must name %s, and there is no object \"%s\"%s", param->name,
                 wanted, value->string, suggestion_hint(&suggestion));
  free(wanted);
  return false;
}

static bool check_all_names(const World *world, Object *object, Report *report) {
  bool valid = true;
  for (int i = 0; i < object->type->params.count; i++) {
    Slot *slot = &object->slots[i];
    if (!slot->names_checked)
      slot->names_checked = world_check_names(world, &object->type->params.rows[i], &slot->value,
                                              slot->place, report);
    valid &= slot->names_checked;
  }
  return valid;
}

void world_accept_names(World *world) {
  ARRAY_EACH (object, &world->objects) check_all_names(world, *object, NULL);
}

static bool check_rules(const Object *object, Report *report) {
  Conflict conflict = object->type->check ? object->type->check(object->params) : (Conflict){0};
  if (!conflict.message) return true;
  const Slot *first = &object->slots[param_find(&object->type->params, conflict.first)];
  const Slot *second = &object->slots[param_find(&object->type->params, conflict.second)];
  return report_error(report, (first->order > second->order ? first : second)->place,
                      "in \"%s\", %s", object->name, conflict.message);
}

/* While a scene loads its period gets the blame, and afterwards the latest write. */
static bool check_period(const World *world, const Object *object, Report *report) {
  const double tenths = 10;
  if (world->period == 0 || !object->type->least_period) return true;
  double least = object->type->least_period(object->params);
  if (world->period >= least) return true;
  const Slot *latest = object->slots;
  for (int i = 1; i < object->type->params.count; i++)
    if (object->slots[i].order > latest->order) latest = &object->slots[i];
  return report_error(report, world->loading ? world->period_place : latest->place,
                      "a period of %g s is too short for \"%s\", which needs at least %g s",
                      world->period, object->name, ceil(least * tenths) / tenths);
}

static void roll_back(World *world, Object *object) {
  for (int i = 0; i < object->type->params.count; i++) {
    Slot *slot = &object->slots[i];
    if (!slot->uncommitted) continue;
    object_restore(world, object, i, &slot->committed, slot->committed_writer,
                   slot->committed_place);
    slot->is_tuned &= slot->writer == BY_PANEL;
    if (slot->is_tuned) value_replace(&slot->tuned, value_copy(&slot->value));
  }
}

/* A point's room is kept for the next write. */
static void forget_earlier_lists(Object *object) {
  const int longest_kept = 4;
  for (Slot *slot = object->slots; slot < object->slots + object->type->params.count; slot++) {
    if (slot->uncommitted && slot->committed.count > longest_kept) value_free(&slot->committed);
    slot->uncommitted = false;
  }
  object->uncommitted = false;
}

static void remember_as_loaded(Object *object) {
  for (int i = 0; i < object->type->params.count; i++) {
    Slot *slot = &object->slots[i];
    value_replace(&slot->loaded, value_copy(&slot->value));
    slot->loaded_writer = slot->writer;
    slot->loaded_place = slot->place;
  }
}

static void add_default(World *world, const ObjectType *type, Report *report) {
  Object *object = world_find(world, type->name)
                       ? NULL
                       : object_create(world, type->name, type, BY_DEFAULT, NOWHERE, report);
  if (!object) return;
  object_complete(world, object, report);
  world_insert(world, object);
}

void world_add_defaults(World *world, Report *report) {
  for (int i = 0; i < world->host->types.count; i++) {
    const ObjectType *type = world->host->types.items[i];
    if (type->is_view) add_default(world, type, report);
    if (!type->is_sky) continue;
    bool authored = false;
    ARRAY_EACH (object, &world->objects)
      authored |= (*object)->type == type && (*object)->maker != BY_DEFAULT;
    Object *standing_in = world_find(world, type->name);
    if (!authored)
      add_default(world, type, report);
    else if (standing_in && standing_in->maker == BY_DEFAULT)
      world_remove(world, standing_in);
  }
}

/* Without `has_room`, an object that has grown fails. */
static bool check_objects(World *world, bool has_room, Report *report) {
  world_add_defaults(world, report);
  bool all_valid = true;
  for (int i = 0; i < world->objects.count; i++) {
    Object *object = world->objects.items[i];
    if (!object->uncommitted && !object->is_new) continue;
    bool valid = check_all_names(world, object, report);
    valid &= check_rules(object, report) && check_period(world, object, report);
    valid &= (valid || world->loading) && !(world->loading && report_is_full(report)) &&
             object_load(object, report);
    if (valid && !has_room && footprint_has_grown(object)) valid = footprint_refuse(object, report);
    all_valid &= valid;
    /* A load that fails is thrown away whole, and removing objects would only add errors. */
    if (world->loading && report_failed(report)) continue;
    if (!valid && object->is_new) {
      world_remove(world, object);
      i--;
      continue;
    }
    if (!valid) roll_back(world, object);
    if (object->is_new) remember_as_loaded(object);
    forget_earlier_lists(object);
    object->is_new = false;
  }
  return all_valid;
}

bool world_check(World *world, Report *report) { return check_objects(world, true, report); }

bool world_commit(World *world, Report *report) {
  if (!world->uncommitted) return true;
  bool valid = check_objects(world, footprint_has_room(world), report);
  if (!valid)
    world_check(world, report); /* For the default camera, if the one that failed is gone. */
  ARRAY_EACH (object, &world->objects) object_ready(world, *object);
  world->uncommitted = false;
  return valid;
}
