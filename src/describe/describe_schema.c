/* JSON Schema, draft 7, which is the one that editors know best. */
#include "describe/describe.h"
#include "param/json.h"
#include "scene/scene_file.h"
#include "world/declared_type.h"

#include <string.h>

#define NAME_PATTERN "\"^[A-Za-z_][A-Za-z0-9_]{0,63}$\""

static Value parse(char *text) {
  Value value = json_constant(text);
  free(text);
  return value;
}

static Value number_schema(const Param *param, const char *type) {
  return parse(text_format("{\"type\": \"%s\", \"minimum\": %.17g, \"maximum\": %.17g}", type,
                           param->min, param->max));
}

static Value list_schema(Value items, int least, int most) {
  Value list =
      parse(text_format("{\"type\": \"array\", \"minItems\": %d, \"maxItems\": %d}", least, most));
  value_push(&list, "items", items);
  return list;
}

static Value either(Value first, Value second) {
  Value schema = json_constant("{\"anyOf\": []}");
  value_push(schema.items, NULL, first);
  value_push(schema.items, NULL, second);
  return schema;
}

static Value name_schema(void) {
  return json_constant("{\"type\": \"string\", \"pattern\": " NAME_PATTERN "}");
}
static Value point_schema(const Param *param) {
  return list_schema(number_schema(param, "number"), 3, 3);
}
static Value table_schema(const ParamTable *table, bool require);

static Value mesh_schema(void) {
  const Param coordinate = {.min = -MESH_EXTENT, .max = MESH_EXTENT},
              index = {.min = 1, .max = MOST_MESH_POINTS};
  Value schema = json_constant("{\"type\": \"object\", \"additionalProperties\": false, "
                               "\"required\": [\"points\", \"faces\"]}"),
        *lists = value_push(&schema, "properties", (Value){.kind = VALUE_OBJECT});
  value_push(lists, "points", list_schema(point_schema(&coordinate), 1, MOST_MESH_POINTS));
  value_push(lists, "faces",
             list_schema(list_schema(number_schema(&index, "integer"), 3, 4), 1, MOST_MESH_FACES));
  value_push(lists, "normals", list_schema(point_schema(&coordinate), 1, MOST_MESH_POINTS));
  value_push(
      lists, "uvs",
      list_schema(list_schema(number_schema(&coordinate, "number"), 2, 2), 1, MOST_MESH_POINTS));
  value_push(
      lists, "colors",
      list_schema(json_constant("{\"$ref\": \"#/definitions/color\"}"), 1, MOST_MESH_POINTS));
  return schema;
}

static Value kind_schema(const Param *param) {
  switch (param->kind) {
  case PARAM_NUMBER: return number_schema(param, "number");
  case PARAM_INTEGER: return number_schema(param, "integer");
  case PARAM_BOOL: return json_constant("{\"type\": \"boolean\"}");
  case PARAM_PAIR: return list_schema(number_schema(param, "number"), 2, 2);
  case PARAM_POINT:
    return param->spreads ? either(number_schema(param, "number"), point_schema(param))
                          : point_schema(param);
  case PARAM_COLOR: return json_constant("{\"$ref\": \"#/definitions/color\"}");
  case PARAM_REF: return name_schema();
  case PARAM_REFS: return list_schema(name_schema(), 0, param->most);
  case PARAM_FILE: return json_constant("{\"type\": \"string\", \"minLength\": 1}");
  case PARAM_STRING: return json_constant("{\"type\": \"string\"}");
  case PARAM_TARGET: return either(point_schema(param), name_schema());
  case PARAM_POINTS: return list_schema(point_schema(param), 2, param->most);
  case PARAM_RECORDS: return list_schema(table_schema(param->fields, true), 0, param->most);
  case PARAM_UNIFORMS:
    return json_constant("{\"type\": \"object\", \"additionalProperties\": {\"anyOf\": [{\"type\": "
                         "[\"number\", \"boolean\"]}, {\"$ref\": \"#/definitions/color\"},"
                         "{\"type\": \"array\", \"minItems\": 2, \"maxItems\": 4, \"items\": "
                         "{\"type\": \"number\"}}]}}");
  case PARAM_MESH: return mesh_schema();
  case PARAM_CHOICE: break;
  }
  Value schema = json_constant("{\"enum\": []}");
  for (int i = 0; param->choices[i]; i++)
    value_push(schema.items, NULL, value_string(param->choices[i]));
  return schema;
}

static Value param_schema(const Param *param, bool may_be_null) {
  Value schema = kind_schema(param);
  Value *type = (Value *)value_get(&schema, "type");
  if (may_be_null && type)
    value_replace(type, parse(text_format("[\"%s\", \"null\"]", type->string)));
  else if (may_be_null)
    schema = either(schema, json_constant("{\"type\": \"null\"}"));
  char *description =
      param->unit ? text_format("%s (%s)", param->doc, param->unit) : memory_string(param->doc);
  value_push(&schema, "description", value_string(description));
  free(description);
  if (param->initial) value_push(&schema, "default", json_constant(param->initial));
  return schema;
}

/* An object's own parameters are never required, because the scene that it extends may have them.
 */
static Value table_schema(const ParamTable *table, bool require) {
  Value schema = json_constant("{\"type\": \"object\", \"additionalProperties\": false}"),
        properties = {.kind = VALUE_OBJECT}, required = {.kind = VALUE_ARRAY};
  for (int i = 0; i < table->count; i++) {
    const Param *param = &table->rows[i];
    value_push(&properties, param->name,
               param_schema(param, param->initial && table != scene_settings()));
    if (require && !param->initial) value_push(&required, NULL, value_string(param->name));
  }
  if (required.count) value_push(&schema, "required", required);
  value_push(&schema, "properties", properties);
  return schema;
}

static Value *properties_of(Value *schema) { return (Value *)value_get(schema, "properties"); }

static Value object_schema(TypeList types) {
  Value names = {.kind = VALUE_ARRAY}, cases = {.kind = VALUE_ARRAY};
  for (int i = 0; i < types.count; i++) {
    const char *name = types.items[i]->name;
    value_push(&names, NULL, value_string(name));
    value_push(&cases, NULL,
               parse(text_format("{\"if\": {\"type\": \"object\", \"required\": [\"type\"], "
                                 "\"properties\": {\"type\": {\"const\": \"%s\"}}},"
                                 "\"then\": {\"$ref\": \"#/definitions/%s\"}}",
                                 name, name)));
  }
  Value schema =
      json_constant("{\"type\": [\"object\", \"null\"], \"properties\": {\"type\": {}}}");
  value_push(properties_of(&schema)->items, "enum", names);
  value_push(&schema, "allOf", cases);
  return schema;
}

/* Every scene has these, so their entries need not say their types. */
static Value default_objects_schema(TypeList types) {
  Value objects = {.kind = VALUE_OBJECT};
  for (int i = 0; i < types.count; i++) {
    const char *name = types.items[i]->name;
    if (!types.items[i]->is_view && !types.items[i]->is_sky) continue;
    value_push(&objects, name,
               parse(text_format("{\"if\": {\"required\": [\"type\"]},"
                                 "\"then\": {\"$ref\": \"#/definitions/object\"},"
                                 "\"else\": {\"$ref\": \"#/definitions/%s\"}}",
                                 name)));
  }
  return objects;
}

static void allow_declared(Value *schema, const char *key) {
  Value fields = table_schema(declared_type_fields(), false),
        declaration = json_constant("{\"type\": \"object\"}");
  value_push(
      properties_of(&fields), "default",
      json_constant("{\"description\": \"Its first value, which also says what kind it is.\"}"));
  value_push(properties_of(&fields), "choices",
             json_constant("{\"type\": \"array\", \"items\": {\"type\": \"string\"}}"));
  value_push(&fields, "required", json_constant("[\"default\"]"));
  value_push(&declaration, "additionalProperties", fields);
  value_push(properties_of(schema), key, declaration);
  value_put(schema, "additionalProperties", value_bool(true));
}

void describe_schema(TypeList types, Text *text) {
  Value root = json_constant(
      "{\"$schema\": \"http://json-schema.org/draft-07/schema#\", \"title\": \"Eelgrass scene\"}");
  Value settings = table_schema(scene_settings(), true);
  VALUE_EACH (member, &settings) value_push(&root, member->key, value_copy(member));
  Value *version = (Value *)value_get(properties_of(&root), "version");
  value_put(version, "maximum", value_number(SCENE_VERSION));
  value_put((Value *)value_get(properties_of(&root), "seed"), "type", value_string("integer"));
  Value others = json_constant(
      "{\"$schema\": {\"type\": \"string\"}, \"description\": {\"type\": \"string\"},"
      "\"extends\": {\"type\": \"string\", \"description\": \"A scene to start from: a file, or a "
      "shipped scene's name.\"},"
      "\"scripts\": {\"type\": \"array\", \"items\": {\"type\": \"string\"}, \"description\": "
      "\"Lua files to run, in order.\"},"
      "\"objects\": {\"type\": \"object\", \"propertyNames\": {\"pattern\": " NAME_PATTERN
      "}, \"additionalProperties\": {\"$ref\": \"#/definitions/object\"}}}");
  VALUE_EACH (member, &others) value_push(properties_of(&root), member->key, value_copy(member));
  value_push((Value *)value_get(properties_of(&root), "objects"), "properties",
             default_objects_schema(types));
  /* These two let an editor that knows them accept what the player does. */
  value_push(&root, "allowComments", value_bool(true));
  value_push(&root, "allowTrailingCommas", value_bool(true));

  Value definitions =
      json_constant("{\"color\": {\"anyOf\": [{\"type\": \"string\", \"pattern\": "
                    "\"^#[0-9a-fA-F]{6}$\", \"format\": \"color-hex\"},"
                    "{\"type\": \"array\", \"minItems\": 3, \"maxItems\": 3, \"items\": {\"type\": "
                    "\"number\", \"minimum\": 0, \"maximum\": 1000}}]}}");
  value_push(&definitions, "object", object_schema(types));
  for (int i = 0; i < types.count; i++) {
    Value *schema = value_push(&definitions, types.items[i]->name,
                               table_schema(&types.items[i]->params, false));
    value_push(schema, "description", value_string(types.items[i]->doc));
    if (types.items[i]->declares) allow_declared(schema, types.items[i]->declares);
    if (types.items[i]->seeded)
      value_push(schema, "patternProperties",
                 json_constant("{\"^" SEED_KEY "$\": {\"type\": \"string\", \"description\": "
                               "\"Takes the place of its name in all that is random.\"}}"));
    value_push(properties_of(schema), "type",
               parse(text_format("{\"const\": \"%s\"}", types.items[i]->name)));
  }
  value_push(&root, "definitions", definitions);
  json_write_indented(&root, 0, text);
  text_put(text, "\n");
  value_free(&others);
  value_free(&settings);
  value_free(&root);
}
