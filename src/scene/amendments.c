#include "scene/amendments.h"

static const char *string_at(const Value *object, const char *key) {
  const Value *member = value_get(object, key);
  return member ? member->string : NULL;
}

Amendment amendment_read(const Value *value) {
  return (Amendment){string_at(value, "object"), string_at(value, "name"),
                     string_at(value, "parameter"), value_get(value, "from"),
                     value_get(value, "to")};
}

static bool is_entry(const Value *value) {
  return !value || value->kind == VALUE_OBJECT || value->kind == VALUE_NULL;
}

static bool is_valid(const Value *value) {
  Amendment read = amendment_read(value);
  int known = 1 + !!read.name + !!read.param + !!read.from + !!read.to;
  if (!read.object || !param_is_name(read.object) || known != value->count) return false;
  if (read.name) return known == 2 && param_is_name(read.name);
  return (read.from || read.to) &&
         (read.param ? param_is_name(read.param) : is_entry(read.from) && is_entry(read.to));
}

bool amendments_are_valid(const Value *list) {
  VALUE_EACH (item, list) {
    if (!is_valid(item)) return false;
  }
  return list->kind == VALUE_ARRAY;
}

Value amendment_write(Amendment amendment) {
  Value value = {.kind = VALUE_OBJECT};
  value_push(&value, "object", value_string(amendment.object));
  if (amendment.name) value_push(&value, "name", value_string(amendment.name));
  if (amendment.param) value_push(&value, "parameter", value_string(amendment.param));
  if (amendment.from) value_push(&value, "from", value_detached(amendment.from));
  if (amendment.to) value_push(&value, "to", value_detached(amendment.to));
  return value;
}

Amendment amendment_reversed(Amendment amendment) {
  if (amendment.name) return (Amendment){amendment.name, .name = amendment.object};
  return (Amendment){amendment.object, NULL, amendment.param, amendment.to, amendment.from};
}

bool amendment_adds(Amendment amendment) {
  return amendment.to ? amendment.to->kind != VALUE_NULL
                      : amendment.from && amendment.from->kind == VALUE_NULL;
}

static bool are_alike(const Value *a, const Value *b) {
  return a && b ? value_equal(a, b) : a == b;
}

static bool change_member(Value *object, const char *key, Amendment amendment) {
  if (!are_alike(value_get(object, key), amendment.from)) return false;
  if (amendment.to)
    value_put(object, key, value_detached(amendment.to));
  else
    value_drop(object, key);
  return true;
}

const ObjectType *default_type(const Host *host, const char *name) {
  for (int i = 0; i < host->types.count; i++) {
    const ObjectType *type = host->types.items[i];
    if ((type->is_view || type->is_sky) && strcmp(type->name, name) == 0) return type;
  }
  return NULL;
}

const Value *amendment_subject(Amendment amendment, const Value *objects) {
  const Value *entry = value_get(objects, amendment.object);
  return amendment.param ? value_get(entry, amendment.param) : entry;
}

bool amendment_apply(Amendment amendment, Value *objects, bool is_given) {
  Value *entry = (Value *)value_get(objects, amendment.object);
  if (amendment.name) {
    if (!entry || value_get(objects, amendment.name)) return false;
    free(entry->key);
    entry->key = memory_string(amendment.name);
    return true;
  }
  if (!amendment.param) return change_member(objects, amendment.object, amendment);
  if (!entry && !amendment.from && is_given)
    entry = value_push(objects, amendment.object, (Value){.kind = VALUE_OBJECT});
  if (!entry || entry->kind != VALUE_OBJECT || !change_member(entry, amendment.param, amendment))
    return false;
  if (entry->count == 0) value_drop(objects, amendment.object);
  return true;
}

const Value *amendment_rival(Amendment amendment, const Value *objects) {
  const Value *entry = value_get(objects, amendment.object);
  if (amendment.name) return entry ? value_get(objects, amendment.name) : NULL;
  bool is_new = !amendment.param && !amendment.from && amendment_adds(amendment);
  return is_new && !are_alike(entry, amendment.to) ? entry : NULL;
}

static bool takes_back(const Value *later, const Value *earlier) {
  Value reversed = amendment_write(amendment_reversed(amendment_read(earlier)));
  bool does = value_equal(later, &reversed);
  value_free(&reversed);
  return does;
}

void amendments_add(Value *list, const Value *amendment) {
  list->kind = VALUE_ARRAY;
  if (list->count && takes_back(amendment, &list->items[list->count - 1]))
    value_remove(list, list->count - 1);
  else
    value_push(list, NULL, value_copy(amendment));
}

void amendments_inherit(World *next, const World *running, const Value *more) {
  Value *list = &next->amendments;
  value_replace(list, value_copy(&running->amendments));
  next->proven_amendments = list->count;
  VALUE_EACH (amendment, more) {
    amendments_add(list, amendment);
    if (next->proven_amendments > list->count) next->proven_amendments = list->count;
  }
}

/* As merge.c merges them: an entry of null, or of another type, starts afresh. */
const Value *inherited_value(const World *world, const char *object, const char *param,
                             const char **file) {
  const Value *type = NULL;
  for (int i = 1; i < world->documents.count; i++) {
    const Value *entry = value_get(&world->documents.items[i].objects, object),
                *own_type = value_get(entry, "type"), *value = value_get(entry, param);
    if ((entry && entry->kind == VALUE_NULL) || (type && own_type && !value_equal(type, own_type)))
      return NULL;
    if (own_type) type = own_type;
    if (value && file) *file = world->documents.items[i].path;
    if (value) return value;
  }
  return NULL;
}

bool scene_inherits(const World *world, const char *object) {
  for (int i = 1; i < world->documents.count; i++) {
    const Value *entry = value_get(&world->documents.items[i].objects, object);
    if (entry) return entry->kind == VALUE_OBJECT;
  }
  return false;
}

bool scene_gives(const World *world, const char *object) {
  return scene_inherits(world, object) || default_type(world->host, object);
}
