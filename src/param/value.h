/* A value as JSON holds it. Scene files, --set, Lua and the panel all speak in these, and each
 * parameter keeps the one that it was given, so what is read back is what was written. */
#pragma once

#include "base/report.h"
#include "base/text.h"
#include "base/vector.h"

#include <stdint.h>

typedef enum ValueKind {
  VALUE_NULL,
  VALUE_BOOL,
  VALUE_NUMBER,
  VALUE_STRING,
  VALUE_ARRAY,
  VALUE_OBJECT
} ValueKind;

/* Where a value stands in the text that it was parsed from; all 0 for any other. */
typedef struct Span {
  int key_start, start, end; /* Byte offsets. */
  int key_line, key_column, line, column;
} Span;

/* All-zero is null. A value owns its string, its key and its items. */
typedef struct Value {
  ValueKind kind;
  int count, capacity;
  Span span;
  double number; /* 0 or 1 for a bool. */
  char *string;
  struct Value *items;
  char *key; /* Set on the items of an object. */
} Value;

#define VALUE_EACH(item, value)                                                                    \
  for (__typeof__(&*(value)) item = (value)->items;                                                \
       (item) && (item) < (value)->items + (value)->count; (item)++)

static inline Value value_number(double number) {
  return (Value){.kind = VALUE_NUMBER, .number = number};
}
static inline Value value_bool(bool truth) { return (Value){.kind = VALUE_BOOL, .number = truth}; }
Value value_string(const char *string);
Value value_numbers(const double *numbers, int count);
Value value_point(Vec3 point);

/* Appends to an array, or with a key to an object, and takes the item over. Returns its place. */
Value *value_push(Value *container, const char *key, Value item);
/* Replaces an object's member, or adds it. */
Value *value_put(Value *object, const char *key, Value item);
/* Into an array, before the item at `index`. */
void value_insert(Value *array, int index, Value item);
void value_remove(Value *container, int index);
/* Removes an object's member, if it has one of that key. */
void value_drop(Value *object, const char *key);
/* NULL if `object` has no such key, or is no object. */
const Value *value_get(const Value *object, const char *key);

/* The copy has no key of its own. */
Value value_copy(const Value *value);
/* A copy that does not know where it stood, so that no message points into the wrong file. */
Value value_detached(const Value *value);
void value_free(Value *value);
/* So that writing a point at every tick allocates nothing. The first is value_free, but leaves the
 * room of a short list of numbers in `spare`, and the second is value_copy, but may take that room.
 */
void value_recycle(Value *value, Value *spare);
Value value_copy_recycled(const Value *value, Value *spare);
/* Frees what `target` holds and moves `value` in, keeping the target's key. */
void value_replace(Value *target, Value value);
/* The order of an object's keys does not count. */
bool value_equal(const Value *a, const Value *b);
/* About how many bytes of the heap it owns. */
size_t value_footprint(const Value *value);
uint64_t value_hash(const Value *value, uint64_t hash);

#define BRIGHTEST_COLOR 1000
/* Reads "#rrggbb" or [r, g, b]. */
bool value_read_color(const Value *value, Color *color);
/* Where the value, or its key, stands in the file of `place`; `place` itself if that is unknown. */
Place place_of_value(Place place, const Value *value);
Place place_of_key(Place place, const Value *value);
