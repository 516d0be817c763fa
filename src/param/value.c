#include "param/value.h"

#include "base/memory.h"
#include "base/random.h"

Value value_string(const char *string) {
  return (Value){.kind = VALUE_STRING, .string = memory_string(string)};
}

Value value_numbers(const double *numbers, int count) {
  Value array = {.kind = VALUE_ARRAY};
  for (int i = 0; i < count; i++) value_push(&array, NULL, value_number(numbers[i]));
  return array;
}

Value value_point(Vec3 point) { return value_numbers((double[]){point.x, point.y, point.z}, 3); }

Value *value_push(Value *container, const char *key, Value item) {
  item.key = key ? memory_string(key) : NULL;
  ARRAY_PUSH(container, item);
  return &container->items[container->count - 1];
}

Value *value_put(Value *object, const char *key, Value item) {
  Value *member = (Value *)value_get(object, key);
  if (!member) return value_push(object, key, item);
  value_replace(member, item);
  return member;
}

void value_insert(Value *array, int index, Value item) { ARRAY_INSERT(array, index, item); }

void value_remove(Value *container, int index) {
  value_free(&container->items[index]);
  ARRAY_CLOSE_GAP(container, index);
}

void value_drop(Value *object, const char *key) {
  const Value *member = value_get(object, key);
  if (member) value_remove(object, (int)(member - object->items));
}

const Value *value_get(const Value *object, const char *key) {
  if (!object || object->kind != VALUE_OBJECT) return NULL;
  VALUE_EACH (member, object) {
    if (strcmp(member->key, key) == 0) return member;
  }
  return NULL;
}

Value value_copy(const Value *value) {
  Value copy = {.kind = value->kind, .number = value->number, .span = value->span};
  if (value->string) copy.string = memory_string(value->string);
  if (value->count) copy.items = memory_resize(NULL, (size_t)value->count, sizeof(Value));
  copy.capacity = value->count;
  VALUE_EACH (item, value) value_push(&copy, item->key, value_copy(item));
  return copy;
}

Value value_detached(const Value *value) {
  Value copy = value->string ? value_string(value->string)
                             : (Value){.kind = value->kind, .number = value->number};
  VALUE_EACH (item, value) value_push(&copy, item->key, value_detached(item));
  return copy;
}

void value_free(Value *value) {
  if (value->items || value->string || value->key) {
    VALUE_EACH (item, value) value_free(item);
    free(value->items);
    free(value->string);
    free(value->key);
  }
  *value = (Value){0};
}

static bool is_short_list_of_numbers(const Value *value) {
  const int longest = 4;
  if (value->kind != VALUE_ARRAY || value->count == 0 || value->count > longest) return false;
  VALUE_EACH (item, value) {
    if (item->kind != VALUE_NUMBER) return false;
  }
  return true;
}

void value_recycle(Value *value, Value *spare) {
  if (is_short_list_of_numbers(value)) {
    value_replace(spare,
                  (Value){.kind = VALUE_ARRAY, .capacity = value->capacity, .items = value->items});
    value->items = NULL;
  }
  value_free(value);
}

Value value_copy_recycled(const Value *value, Value *spare) {
  if (!is_short_list_of_numbers(value) || spare->capacity < value->count) return value_copy(value);
  Value copy = *spare;
  *spare = (Value){0};
  copy.count = value->count, copy.span = value->span;
  memcpy(copy.items, value->items, (size_t)value->count * sizeof(Value));
  return copy;
}

void value_replace(Value *target, Value value) {
  value.key = target->key;
  target->key = NULL;
  value_free(target);
  *target = value;
}

bool value_equal(const Value *a, const Value *b) {
  if (a->kind != b->kind || a->number != b->number || a->count != b->count) return false;
  if (a->kind == VALUE_STRING) return strcmp(a->string, b->string) == 0;
  for (int i = 0; i < a->count; i++) {
    const Value *other = a->kind == VALUE_OBJECT ? value_get(b, a->items[i].key) : &b->items[i];
    if (!other || !value_equal(&a->items[i], other)) return false;
  }
  return true;
}

size_t value_footprint(const Value *value) {
  size_t bytes =
      (size_t)value->capacity * sizeof(Value) + (value->string ? strlen(value->string) : 0);
  VALUE_EACH (item, value) bytes += value_footprint(item) + (item->key ? strlen(item->key) : 0);
  return bytes;
}

uint64_t value_hash(const Value *value, uint64_t hash) {
  hash = hash_number(hash_add(hash, value->kind), value->number);
  if (value->string) hash = hash_string(hash, value->string);
  uint64_t members = 0;
  VALUE_EACH (item, value) {
    if (item->key)
      members += value_hash(item, hash_string(0, item->key));
    else
      hash = value_hash(item, hash);
  }
  return hash_add(hash, members);
}

bool value_read_color(const Value *value, Color *color) {
  double rgb[3];
  if (value->kind == VALUE_STRING) {
    const char *text = value->string;
    if (text[0] != '#' || strlen(text) != 7 || strspn(text + 1, "0123456789abcdefABCDEF") != 6)
      return false;
    unsigned long bits = strtoul(text + 1, NULL, 16);
    for (int c = 0; c < 3; c++) rgb[c] = srgb_to_linear((double)(bits >> (16 - 8 * c) & 255) / 255);
  } else {
    if (value->kind != VALUE_ARRAY || value->count != 3) return false;
    for (int c = 0; c < 3; c++) {
      rgb[c] = value->items[c].number;
      if (value->items[c].kind != VALUE_NUMBER || !(rgb[c] >= 0 && rgb[c] <= BRIGHTEST_COLOR))
        return false;
    }
  }
  *color = (Color){rgb[0], rgb[1], rgb[2]};
  return true;
}

/* Only a place with a column is in a JSON file; a Lua line must not take a value's position. */
Place place_of_value(Place place, const Value *value) {
  return place.column && value->span.line
             ? (Place){place.file, value->span.line, value->span.column}
             : place;
}

Place place_of_key(Place place, const Value *value) {
  return place.column && value->span.line
             ? (Place){place.file, value->span.key_line, value->span.key_column}
             : place;
}
