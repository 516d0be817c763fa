#include "param/param.h"

#include "param/json.h"

#include <ctype.h>
#include <string.h>

enum { LONGEST_NAME = 64, LONGEST_STRING = 10000 };

int param_find(const ParamTable *table, const char *name) {
  for (int i = 0; i < table->count; i++)
    if (table->rows[i].name[0] == name[0] && strcmp(table->rows[i].name, name) == 0) return i;
  return -1;
}

void param_suggest(const ParamTable *table, Suggestion *suggestion) {
  for (int i = 0; i < table->count; i++) suggestion_offer(suggestion, table->rows[i].name);
}

Value param_default(const ParamTable *table, const Param *param, const void *params) {
  if (!param_has_presets(table)) return json_constant(param->initial);
  const char *text = table->rows[0].presets[*(const unsigned *)param_field(table->rows, params)];
  /* Choosing a preset asks this for every row, and most are not in it. */
  Value preset = strstr(text, param->name) ? json_constant(text) : (Value){0};
  const Value *given = value_get(&preset, param->name);
  Value value = given ? value_copy(given) : json_constant(param->initial);
  value_free(&preset);
  return value;
}

bool param_is_name(const char *name) {
  size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
  return length > 0 && length <= LONGEST_NAME && name[length] == '\0' &&
         !isdigit((unsigned char)name[0]);
}

typedef struct Decoder {
  const Param *param;
  Place place;
  Report *report;
} Decoder;

static bool refuse(const Decoder *d, const Value *value, const char *wanted) {
  return report_error(d->report, place_of_value(d->place, value), "\"%s\" must be %s, not %s",
                      d->param->name, wanted, json_quote(value).text);
}

static bool decode_number(const Decoder *d, const Value *value, double *number) {
  const Param *param = d->param;
  if (value->kind == VALUE_STRING && isdigit((unsigned char)value->string[value->string[0] == '-']))
    return refuse(d, value, "a number, with no quotes and no unit");
  if (value->kind != VALUE_NUMBER) return refuse(d, value, "a number");
  if (!isfinite(value->number)) return refuse(d, value, "a finite number");
  if (value->number < param->min || value->number > param->max)
    return report_error(d->report, place_of_value(d->place, value),
                        "\"%s\" must be from %.10g to %.10g%s%s, not %s", param->name, param->min,
                        param->max, param->unit ? " " : "", param->unit ? param->unit : "",
                        json_quote(value).text);
  *number = value->number;
  return true;
}

static bool decode_integer(const Decoder *d, const Value *value, int *integer) {
  double number = 0;
  if (!decode_number(d, value, &number)) return false;
  *integer = (int)number;
  return *integer == number || refuse(d, value, "a whole number");
}

static bool decode_pair(const Decoder *d, const Value *value, Vec2 *pair) {
  if (value->kind != VALUE_ARRAY || value->count != 2)
    return refuse(d, value, "a list of two numbers");
  return decode_number(d, &value->items[0], &pair->x) &&
         decode_number(d, &value->items[1], &pair->y);
}

static bool decode_point(const Decoder *d, const Value *value, Vec3 *point) {
  if (d->param->spreads && value->kind != VALUE_ARRAY) {
    *point = (Vec3){value->number, value->number, value->number};
    return decode_number(d, value, &point->x);
  }
  if (value->kind != VALUE_ARRAY || value->count != 3)
    return refuse(d, value,
                  d->param->kind == PARAM_POINTS ? "made of points, each [x, y, z]"
                                                 : "three numbers, [x, y, z]");
  return decode_number(d, &value->items[0], &point->x) &&
         decode_number(d, &value->items[1], &point->y) &&
         decode_number(d, &value->items[2], &point->z);
}

static bool decode_choice(const Decoder *d, const Value *value, unsigned *choice) {
  const char *const *choices = d->param->choices;
  for (*choice = 0; value->string && choices[*choice]; ++*choice)
    if (strcmp(choices[*choice], value->string) == 0) return true;
  Text wanted = {0};
  for (int i = 0; choices[i]; i++)
    text_printf(&wanted, "%s\"%s\"", i == 0 ? "" : choices[i + 1] ? ", " : " or ", choices[i]);
  refuse(d, value, wanted.data);
  text_free(&wanted);
  return false;
}

static bool decode_ref(const Decoder *d, const Value *value, Ref *ref) {
  ref->name = value->string;
  return (value->string && param_is_name(value->string)) ||
         refuse(d, value,
                d->param->kind == PARAM_REFS ? "made of objects' names" : "an object's name");
}

static bool decode_string(const Decoder *d, const Value *value, String *string) {
  string->text = value->string;
  if (!value->string || strlen(value->string) > LONGEST_STRING)
    return refuse(d, value, "a string of up to 10,000 bytes");
  /* Only a file is held to this: a script that types text out may well cut a letter in two. */
  return !d->place.column || text_is_utf8(value->string) ||
         report_error(d->report, place_of_value(d->place, value),
                      "\"%s\" has a letter that is not UTF-8; save the file as UTF-8",
                      d->param->name);
}

static bool decode_target(const Decoder *d, const Value *value, Target *target) {
  target->is_point = value->kind == VALUE_ARRAY;
  if (target->is_point) return decode_point(d, value, &target->point);
  return value->string ? decode_ref(d, value, &target->object)
                       : refuse(d, value, "a point, [x, y, z], or an object's name");
}

/* Lua writes an empty list and an empty object alike. */
static bool is_object(const Value *value) {
  return value->kind == VALUE_OBJECT || (value->kind == VALUE_ARRAY && value->count == 0);
}

static bool decode_record(const Decoder *d, const Value *value, void *record) {
  const ParamTable *fields = d->param->fields;
  if (!is_object(value)) return refuse(d, value, "made of objects, each in {braces}");
  bool valid = true;
  VALUE_EACH (member, value) {
    if (param_find(fields, member->key) >= 0) continue;
    if (!valid && report_is_full(d->report)) return false;
    Suggestion suggestion = {.typed = member->key};
    param_suggest(fields, &suggestion);
    valid =
        report_error(d->report, place_of_key(d->place, member), "an item of \"%s\" has no \"%s\"%s",
                     d->param->name, member->key, suggestion_hint(&suggestion));
  }
  bool keys_known = valid;
  for (const Param *row = fields->rows; row < fields->rows + fields->count; row++) {
    const Value *given = value_get(value, row->name);
    if (given && given->kind != VALUE_NULL) {
      valid &= param_decode(row, given, param_field(row, record), d->place, d->report);
    } else if (row->initial) {
      Value initial = json_constant(row->initial);
      param_decode(row, &initial, param_field(row, record), NOWHERE, d->report);
      value_free(&initial);
    } else if (keys_known) {
      valid = report_error(d->report, place_of_value(d->place, value),
                           "each item of \"%s\" needs \"%s\"", d->param->name, row->name);
    }
  }
  return valid;
}

static bool decode_uniform(const Decoder *d, const Value *value, Uniform *uniform) {
  *uniform = (Uniform){.name = value->key, .size = value->kind == VALUE_ARRAY ? value->count : 1};
  if (!param_is_name(value->key))
    return report_error(d->report, place_of_key(d->place, value),
                        "\"%s\" is not a name that GLSL allows", value->key);
  Color color;
  if (value->string && value_read_color(value, &color)) {
    *uniform = (Uniform){value->key, 3, {color.r, color.g, color.b}};
    return true;
  }
  if (value->kind == VALUE_BOOL) {
    uniform->numbers[0] = value->number;
    return true;
  }
  if (value->kind != VALUE_NUMBER &&
      (value->kind != VALUE_ARRAY || value->count < 2 || value->count > 4))
    return refuse(d, value,
                  "made of numbers, booleans, \"#rrggbb\" colors and lists of 2 to 4 numbers");
  for (int i = 0; i < uniform->size; i++) {
    double number = 0;
    if (!decode_number(d, value->kind == VALUE_ARRAY ? &value->items[i] : value, &number))
      return false;
    uniform->numbers[i] = number;
  }
  return true;
}

/* Every kind of list is laid out as a RecordList. */
static bool decode_list(const Decoder *d, const Value *value, void *field) {
  ParamKind kind = d->param->kind;
  if (kind == PARAM_UNIFORMS ? !is_object(value) : value->kind != VALUE_ARRAY)
    return refuse(d, value, kind == PARAM_UNIFORMS ? "an object of names and values" : "a list");
  if (value->count > d->param->most)
    return report_error(d->report, place_of_value(d->place, value),
                        "\"%s\" has %d items, over the fixed limit of %d for one object",
                        d->param->name, value->count, d->param->most);

  size_t size = kind == PARAM_REFS       ? sizeof(Ref)
                : kind == PARAM_POINTS   ? sizeof(Vec3)
                : kind == PARAM_UNIFORMS ? sizeof(Uniform)
                                         : d->param->fields->size;
  RecordList list = {memory_new((size_t)value->count, size), value->count};
  memcpy(field, &list, sizeof list);
  bool valid = true;
  for (int i = 0; i < value->count && (valid || !report_is_full(d->report)); i++) {
    void *item = (char *)list.items + (size_t)i * size;
    if (kind == PARAM_REFS) valid &= decode_ref(d, &value->items[i], item);
    if (kind == PARAM_POINTS) valid &= decode_point(d, &value->items[i], item);
    if (kind == PARAM_RECORDS) valid &= decode_record(d, &value->items[i], item);
    if (kind == PARAM_UNIFORMS) valid &= decode_uniform(d, &value->items[i], item);
  }
  return valid;
}

static bool decode(const Decoder *d, const Value *value, void *field) {
  switch (d->param->kind) {
  case PARAM_NUMBER: return decode_number(d, value, field);
  case PARAM_INTEGER: return decode_integer(d, value, field);
  case PARAM_BOOL:
    *(bool *)field = value->number != 0;
    return value->kind == VALUE_BOOL || refuse(d, value, "true or false");
  case PARAM_CHOICE: return decode_choice(d, value, field);
  case PARAM_PAIR: return decode_pair(d, value, field);
  case PARAM_POINT: return decode_point(d, value, field);
  case PARAM_COLOR:
    return value_read_color(value, field) ||
           refuse(d, value, "a color: \"#rrggbb\", or linear [r, g, b] from 0 to 1000");
  case PARAM_REF: return decode_ref(d, value, field);
  case PARAM_FILE:
    ((FileName *)field)->name = value->string;
    return (value->string && value->string[0]) || refuse(d, value, "a file's name");
  case PARAM_STRING: return decode_string(d, value, field);
  case PARAM_TARGET: return decode_target(d, value, field);
  case PARAM_MESH: return mesh_lists_decode(d->param->name, value, field, d->place, d->report);
  default: return decode_list(d, value, field);
  }
}

bool param_decode(const Param *param, const Value *value, void *field, Place place,
                  Report *report) {
  memset(field, 0, param->size);
  /* Only a default can be null here. It means none, which for a number is NaN. */
  if (value->kind == VALUE_NULL && param->kind == PARAM_NUMBER) *(double *)field = NAN;
  if (value->kind == VALUE_NULL) return true;
  bool valid = decode(&(Decoder){param, place, report}, value, field);
  char *fault = valid && param->check ? param->check(field) : NULL;
  if (fault)
    valid = report_error(report, place_of_value(place, value), "\"%s\" %s", param->name, fault);
  free(fault);
  if (!valid) param_release(param, field);
  return valid;
}

void param_release(const Param *param, void *field) {
  ParamKind kind = param->kind;
  if (kind == PARAM_REFS || kind == PARAM_POINTS || kind == PARAM_RECORDS ||
      kind == PARAM_UNIFORMS) {
    RecordList list;
    memcpy(&list, field, sizeof list);
    free(list.items);
  }
  memset(field, 0, param->size);
}

char *param_check_ascending(const void *field) {
  const Vec2 *pair = field;
  return pair->x <= pair->y ? NULL
                            : text_format("must be [low, high], with the lower number first");
}
