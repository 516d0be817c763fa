#include "world/declared_type.h"

#include "param/json.h"

enum { MOST_DECLARED = 64 };

enum { MOST_CHOICES = 32 };

typedef struct Fields {
  double min, max;
  bool whole;
  String unit, doc;
} Fields;

static const Param FIELDS[] = {
    PARAM(Fields, min, .initial = "0", .min = -1e9, .max = 1e9,
          .doc = "The least that a number may be."),
    PARAM(Fields, max, .initial = "1", .min = -1e9, .max = 1e9,
          .doc = "The most that a number may be."),
    PARAM(Fields, whole, .initial = "false", .doc = "Allows only whole numbers."),
    PARAM(Fields, unit, .initial = "null", .doc = "Shown after the number."),
    PARAM(Fields, doc, .initial = "null",
          .doc = "The text that the panel shows when the pointer is over it."),
};

const ParamTable *declared_type_fields(void) {
  static const ParamTable table = PARAM_TABLE(Fields, FIELDS);
  return &table;
}

typedef struct RowParts {
  Text initial;
  const char *choices[MOST_CHOICES + 1];
} RowParts;

/* The rows point into `declaration` and `parts`. */
struct DeclaredType {
  ObjectType type;
  Value declaration;
  uint64_t hash; /* Of the declaration. */
  Param *rows;
  RowParts *parts;
};

static bool read_fields(const Value *spec, Fields *fields, Place place, Report *report) {
  bool valid = true;
  VALUE_EACH (member, spec) {
    if (!valid && report_is_full(report)) return false;
    int index = param_find(declared_type_fields(), member->key);
    if (index >= 0 && member->kind != VALUE_NULL)
      valid &=
          param_decode(&FIELDS[index], member, param_field(&FIELDS[index], fields), place, report);
    if (index >= 0 || strcmp(member->key, "default") == 0 || strcmp(member->key, "choices") == 0)
      continue;
    Suggestion suggestion = {.typed = member->key};
    param_suggest(declared_type_fields(), &suggestion);
    suggestion_offer(&suggestion, "default");
    suggestion_offer(&suggestion, "choices");
    valid =
        report_error(report, place_of_key(place, member), "a declared parameter has no \"%s\"%s",
                     member->key, suggestion_hint(&suggestion));
  }
  return valid && (fields->min <= fields->max ||
                   report_error(report, place_of_value(place, spec),
                                "in \"%s\", \"min\" must not be more than \"max\"", spec->key));
}

static bool read_choices(const Value *list, const char **choices, Place place, Report *report) {
  bool valid = list->kind == VALUE_ARRAY && list->count > 0 && list->count <= MOST_CHOICES;
  for (int i = 0; valid && i < list->count; i++)
    valid = (choices[i] = list->items[i].string) != NULL;
  return valid || report_error(report, place_of_value(place, list),
                               "\"choices\" must be a list of 1 to %d strings", MOST_CHOICES);
}

/* The default's own kind is the parameter's. */
static bool declare(struct DeclaredType *made, int index, Place place, Report *report) {
  const Value *spec = &made->declaration.items[index], *initial = value_get(spec, "default"),
              *choices = value_get(spec, "choices");
  const char *name = spec->key;
  if (!param_is_name(name) || strcmp(name, "type") == 0 || strcmp(name, "name") == 0 ||
      strcmp(name, made->type.declares) == 0)
    return report_error(report, place_of_key(place, spec), "\"%s\" cannot name a parameter", name);
  if (!initial || initial->kind == VALUE_NULL)
    return report_error(report, place_of_value(place, spec),
                        "\"%s\" needs a default, as in {\"default\": 0.5, \"min\": 0, \"max\": 1}",
                        name);
  bool is_point = initial->kind == VALUE_ARRAY;
  Fields fields = {.min = is_point ? -WORLD_EXTENT : 0, .max = is_point ? WORLD_EXTENT : 1};
  if (!read_fields(spec, &fields, place, report) ||
      (choices && !read_choices(choices, made->parts[index].choices, place, report)))
    return false;

  if (initial->kind == VALUE_NUMBER &&
      (initial->number < fields.min || initial->number > fields.max))
    return report_error(report, place_of_value(place, initial),
                        "the default of \"%s\" must be from %g to %g; give it a \"min\" and a "
                        "\"max\" that allow it",
                        name, fields.min, fields.max);
  json_write(initial, &made->parts[index].initial);
  Param *row = &made->rows[index];
  *row = (Param){.name = name,
                 .offset = (size_t)index * sizeof(ParamField),
                 .size = sizeof(ParamField),
                 .initial = made->parts[index].initial.data,
                 .unit = fields.unit.text,
                 .doc = fields.doc.text ? fields.doc.text : "",
                 .min = fields.min,
                 .max = fields.max,
                 .choices = choices ? made->parts[index].choices : NULL};
  row->kind = choices                       ? PARAM_CHOICE
              : is_point                    ? PARAM_POINT
              : initial->kind == VALUE_BOOL ? PARAM_BOOL
              : !initial->string            ? (fields.whole ? PARAM_INTEGER : PARAM_NUMBER)
              : initial->string[0] == '#'   ? PARAM_COLOR
                                            : PARAM_STRING;
  return param_decode(row, initial, &(ParamField){0}, place, report);
}

static void free_type(struct DeclaredType *made) {
  for (int i = 0; i < made->declaration.count; i++) text_free(&made->parts[i].initial);
  free(made->parts);
  free(made->rows);
  value_free(&made->declaration);
  free(made);
}

/* Types outlive their objects, so they are counted apart, against a share of the objects' limit. */
static bool check_memory(const Host *host, size_t bytes, Place place, Report *report) {
  const size_t share = 16;
  const LimitSet *limits = &host->sources.limits;
  if (host->declared_bytes + bytes > limits->most[LIMIT_OBJECT_MEMORY] / share)
    return report_error(report, place, "the declarations of this run are over 1/%zu of %s", share,
                        limit_describe(limits, LIMIT_OBJECT_MEMORY).text);
  return memory_has_room(bytes) ||
         report_error(report, place, OUT_OF_MEMORY " for the declaration");
}

const ObjectType *declared_type(Host *host, const ObjectType *base, const Value *declaration,
                                Place place, Report *report) {
  if (!declaration || declaration->kind == VALUE_NULL ||
      (declaration->kind == VALUE_ARRAY && declaration->count == 0))
    return base;
  uint64_t hash = value_hash(declaration, 0);
  ARRAY_EACH (known, &host->declared_types) {
    if ((*known)->hash == hash && value_equal(&(*known)->declaration, declaration))
      return &(*known)->type;
  }
  if (declaration->kind != VALUE_OBJECT || declaration->count > MOST_DECLARED) {
    report_error(report, place_of_value(place, declaration),
                 "\"%s\" must be an object with up to %d names, each with its {\"default\": ...}",
                 base->declares, MOST_DECLARED);
    return NULL;
  }
  size_t bytes = sizeof(struct DeclaredType) + 2 * value_footprint(declaration) +
                 (size_t)declaration->count * (sizeof(Param) + sizeof(RowParts));
  if (!check_memory(host, bytes, place, report)) return NULL;
  struct DeclaredType *made = NEW(struct DeclaredType, 1);
  *made = (struct DeclaredType){*base, value_copy(declaration), hash,
                                NEW(Param, declaration->count), NEW(RowParts, declaration->count)};
  made->type.params =
      (ParamTable){made->rows, declaration->count, (size_t)declaration->count * sizeof(ParamField)};
  bool valid = true;
  for (int i = 0; i < declaration->count; i++) valid &= declare(made, i, place, report);
  if (!valid) {
    free_type(made);
    return NULL;
  }
  ARRAY_PUSH(&host->declared_types, made);
  host->declared_bytes += bytes;
  return &made->type;
}

void declared_types_free(Host *host) {
  ARRAY_EACH (made, &host->declared_types) free_type(*made);
  ARRAY_FREE(&host->declared_types);
}
