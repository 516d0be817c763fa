#include "world/edit.h"

#include "base/random.h"
#include "param/json.h"
#include "world/footprint.h"
#include "world/noun.h"

int object_param(const Object *object, const char *name, Place place, Report *report) {
  int index = param_find(&object->type->params, name);
  if (index >= 0) return index;
  Suggestion suggestion = {.typed = name};
  param_suggest(&object->type->params, &suggestion);
  report_error(report, place, "%s has no parameter \"%.80s\"%s", noun_of(object->type->name).text,
               name, suggestion_hint(&suggestion));
  return -1;
}

bool slot_is_pinned(const Param *param, const Slot *slot) {
  return slot->writer >= BY_SET && !param->moves;
}

static void restore(World *world, Object *object, int index, Value value, Writer writer,
                    Place place);

/* A number, a boolean or null, which has no memory to count, copy or free. Scripts write these by
 * the thousand. */
static bool is_plain(const Value *value) { return value->kind <= VALUE_NUMBER; }

static size_t growth_from(const Value *old, const Value *value) {
  return is_plain(old) && is_plain(value) ? 0 : value_footprint(value) - value_footprint(old);
}

/* Takes over `value`, and the field that was decoded from it. */
static void store(World *world, Object *object, int index, Value value, const ParamField *decoded,
                  Writer writer, Place place) {
  const Param *param = &object->type->params.rows[index];
  Slot *slot = &object->slots[index];
  void *field = param_field(param, object->params);
  size_t growth = 0;
  bool differs = !value_equal(object_read(object, index), &value);
  /* The same name can mean another file when another file names it. */
  differs |= param->kind == PARAM_FILE && slot->place.file != place.file;
  /* The state may point into a list, and is synced only when that differs. So an equal one stays,
   * and the new one is what goes. */
  ParamField kept;
  if (!differs && param->most) {
    memcpy(&kept, field, param->size);
    memcpy(field, decoded, param->size);
    decoded = &kept;
    Value same = slot->value;
    slot->value = value, value = same;
  } else {
    growth = growth_from(&slot->value, &value);
    object->value_bytes += growth;
  }

  if (differs && !slot->uncommitted) {
    object->uncommitted = slot->uncommitted = true;
    value_recycle(&slot->committed, &slot->spare);
    slot->committed = slot->value;
    slot->committed_writer = slot->writer;
    slot->committed_place = slot->place;
  } else if (!is_plain(&slot->value)) {
    value_recycle(&slot->value, &slot->spare);
  }
  param_release(param, field);
  memcpy(field, decoded, param->size);
  slot->value = value;
  slot->writer = writer;
  slot->place = place;
  slot->order = ++world->counter;
  if (growth || object->type->footprint) footprint_recount(world, object);

  if (differs && slot->assigned_tick < world->tick - 1) object->jumps |= param->jumps;
  /* Where a file or --set starts a value is no assignment, so a script's first one is a jump. */
  if (writer != BY_FILE && writer != BY_SET) slot->assigned_tick = world->tick;
  if (!differs) return;
  slot->names_checked = !param->roles;
  object->needs_load |= param->loads;
  if (param->lays_out) object_restart(object);
  object_touch(world, object);
  const ParamTable *table = &object->type->params;
  for (int i = 1; param->presets && i < table->count; i++) {
    if (object->slots[i].writer != BY_DEFAULT || (object->is_built && table->rows[i].moves))
      continue;
    restore(world, object, i, param_default(table, &table->rows[i], object->params), BY_DEFAULT,
            place);
  }
}

/* Takes over `value`. */
static void restore(World *world, Object *object, int index, Value value, Writer writer,
                    Place place) {
  ParamField decoded;
  Report report = {0};
  /* Only a value that has moved out of its range can fail, and then the present one stays. */
  if (param_decode(&object->type->params.rows[index], &value, &decoded, place, &report)) {
    store(world, object, index, value, &decoded, writer, place);
    object->slots[index].names_checked = true;
  } else {
    value_free(&value);
  }
  report_clear(&report);
}

void object_restore(World *world, Object *object, int index, const Value *value, Writer writer,
                    Place place) {
  const ParamTable *table = &object->type->params;
  /* A default is that of the preset as it is now, unless it has moved on from there. */
  bool follows_preset =
      writer == BY_DEFAULT && param_has_presets(table) && !table->rows[index].moves;
  restore(world, object, index,
          follows_preset ? param_default(table, &table->rows[index], object->params)
                         : value_copy(value),
          writer, place);
}

void object_reset(World *world, Object *object, int index) {
  Slot *slot = &object->slots[index];
  slot->is_tuned = false;
  object_restore(world, object, index, &slot->loaded, slot->loaded_writer, slot->loaded_place);
}

static bool is_outranked(const World *world, const Param *param, const Slot *slot, Writer writer) {
  /* A moving value is never pinned, but still starts where --set says. */
  return writer < BY_SET &&
         (slot_is_pinned(param, slot) || (world->loading && slot->writer == BY_SET));
}

/* Whether an object of the world would still fit with this value. A new one is checked once it is
 * complete. */
static bool check_growth(const World *world, Object *object, int index, const Value *value,
                         const ParamField *decoded, Place place, Report *report) {
  size_t growth = growth_from(&object->slots[index].value, value);
  if (!growth && !object->type->footprint) return true;
  const Param *param = &object->type->params.rows[index];
  void *field = param_field(param, object->params);
  ParamField old;
  memcpy(&old, field, param->size);
  memcpy(field, decoded, param->size);
  size_t bytes = object_footprint(object, object->value_bytes + growth);
  memcpy(field, &old, param->size);
  return bytes <= object->bytes || world_find(world, object->name) != object ||
         footprint_allows(world, object->name, bytes, place, report);
}

bool object_write(World *world, Object *object, int index, const Value *value, Writer writer,
                  Place place, Report *report) {
  const Param *param = &object->type->params.rows[index];
  Slot *slot = &object->slots[index];
  if (value->kind == VALUE_NULL && !param->initial)
    return report_error(report, place, "\"%s\" has no default to go back to", param->name);
  /* One copy, its decoded field, and the panel's copy. */
  if ((value->items || value->string) && !memory_has_room(3 * value_footprint(value)))
    return report_error(report, place, OUT_OF_MEMORY " for \"%s\"", param->name);
  Value copy =
      value->kind == VALUE_NULL ? param_default(&object->type->params, param, object->params)
      : is_plain(value) ? (Value){.kind = value->kind, .span = value->span, .number = value->number}
                        : value_copy_recycled(value, &slot->spare);
  /* A score or a bare --set arrives as a number. */
  if (param->kind == PARAM_STRING && copy.kind == VALUE_NUMBER)
    value_replace(&copy, value_string(json_quote(&copy).text));
  ParamField decoded;
  bool valid = param_decode(param, &copy, &decoded, place, report) &&
               check_growth(world, object, index, &copy, &decoded, place, report);

  if (valid && writer == BY_SCRIPT && !world->in_console) slot->script_place = place;
  if (valid && world->loading && writer < BY_SET) {
    slot->declared = value_hash(&copy, 0);
    slot->history = hash_add(slot->history, slot->declared);
  }
  if (valid && !is_outranked(world, param, slot, writer)) {
    if (writer == BY_PANEL) value_replace(&slot->tuned, value_copy(&copy));
    slot->is_tuned |= writer == BY_PANEL;
    bool follows_preset =
        value->kind == VALUE_NULL && writer < BY_SET && param_has_presets(&object->type->params);
    store(world, object, index, copy, &decoded, follows_preset ? BY_DEFAULT : writer,
          value->kind == VALUE_NULL ? place : place_of_value(place, &copy));
    return true;
  }
  if (valid && !slot->warned && !param->moves) {
    slot->warned = true;
    report_warning(place, "%s.%s is pinned by %s, so writes to it are ignored", object->name,
                   param->name, slot->writer == BY_SET ? SET_OPTION : "the panel");
  }
  param_release(param, &decoded);
  value_recycle(&copy, &slot->spare);
  return valid;
}

bool object_complete(World *world, Object *object, Report *report) {
  const Place command_line = {.file = SET_OPTION};
  bool valid = true;
  for (int i = 0; i < world->host->override_count; i++) {
    const Override *override = &world->host->overrides[i];
    if (strcmp(override->object, object->name) != 0) continue;
    int index = object_param(object, override->param, command_line, report);
    valid &= index >= 0 &&
             object_write(world, object, index, &override->value, BY_SET, command_line, report);
  }
  for (int i = 0; i < object->type->params.count; i++) {
    const Param *param = &object->type->params.rows[i];
    if (!param->initial && object->slots[i].value.kind == VALUE_NULL)
      valid = report_error(report, object->place, "the %s \"%s\" needs \"%s\"", object->type->name,
                           object->name, param->name);
  }
  return valid && footprint_allows(world, object->name, object->bytes, object->place, report);
}

bool world_check_overrides(const World *world, Report *report) {
  bool valid = true;
  for (int i = 0; i < world->host->override_count; i++) {
    Suggestion suggestion = {.typed = world->host->overrides[i].object};
    if (world_find(world, suggestion.typed)) continue;
    world_suggest(world, 0, &suggestion);
    valid = report_error(report, (Place){.file = SET_OPTION}, "the scene has no object \"%s\"%s",
                         suggestion.typed, suggestion_hint(&suggestion));
  }
  return valid;
}
