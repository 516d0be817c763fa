#include "describe/describe.h"
#include "param/groups.h"
#include "scene/scene_file.h"
#include "script/script.h"
#include "world/bake.h"
#include "world/declared_type.h"

#include <string.h>

static void write_range(const Param *param, Text *text) {
  const double unbounded = 1e9;
  if (param->min > -unbounded) text_printf(text, ", %.10g to %.10g", param->min, param->max);
  if (param->unit) text_printf(text, "%s %s", param->min > -unbounded ? "" : ",", param->unit);
}

static void write_kind(TypeList types, const Param *param, Text *text) {
  static const char *const kinds[] = {
      [PARAM_NUMBER] = "number", [PARAM_INTEGER] = "integer",  [PARAM_BOOL] = "boolean",
      [PARAM_CHOICE] = "",       [PARAM_PAIR] = "two numbers", [PARAM_POINT] = "three numbers",
      [PARAM_COLOR] = "color",   [PARAM_REF] = "name",         [PARAM_REFS] = "names",
      [PARAM_FILE] = "file",     [PARAM_STRING] = "string",    [PARAM_TARGET] = "point, or name",
      [PARAM_POINTS] = "points", [PARAM_RECORDS] = "list",     [PARAM_UNIFORMS] = "object",
      [PARAM_MESH] = "object"};
  ParamKind kind = param->kind;
  text_printf(text, "%s%s", param->spreads ? "one or " : "", kinds[kind]);
  for (int i = 0; param->choices && param->choices[i]; i++)
    text_printf(text, "%s`\"%s\"`", i ? ", " : "", param->choices[i]);
  if (kind == PARAM_NUMBER || kind == PARAM_INTEGER || kind == PARAM_PAIR || kind == PARAM_POINT)
    write_range(param, text);
  if (param->roles) {
    char *roles = type_describe_roles(types, param->roles);
    text_printf(text, " of %s", roles);
    free(roles);
  }
  if (param->most) text_printf(text, ", up to %d", param->most);
}

static void write_presets(const Param *param, Text *text) {
  text_printf(text, "\n| `%s` | Its defaults |\n| --- | --- |\n", param->name);
  for (int i = 0; param->choices[i]; i++)
    text_printf(text, "| `\"%s\"` | `%s` |\n", param->choices[i], param->presets[i]);
}

static void write_table(TypeList types, const ParamTable *table, Text *text) {
  int order[MOST_PARAMS];
  param_order(table, order);
  for (int i = 0; i < table->count; i++) {
    const Param *param = &table->rows[order[i]];
    const char *group = param_group(table, order[i]);
    if (i == 0 || !param_groups_equal(group, param_group(table, order[i - 1]))) {
      if (group) text_printf(text, "\n**%s**\n", group);
      text_put(text, "\n| Name | Kind | Default | Meaning |\n| --- | --- | --- | --- |\n");
    }
    text_printf(text, "| `%s` | ", param->name);
    write_kind(types, param, text);
    if (!param->initial || strcmp(param->initial, "null") == 0)
      text_printf(text, " | %s | ", param->initial ? "none" : "required");
    else
      text_printf(text, " | `%s` | ", param->initial);
    text_printf(text, "%s%s%s |\n", param->doc, param->moves ? " *Moves.*" : "",
                param->lays_out ? " *Lays out.*" : "");
  }
  for (int i = 0; i < table->count; i++) {
    const Param *param = &table->rows[i];
    if (!param->fields) continue;
    text_printf(text, "\nEach item of `%s`:\n", param->name);
    write_table(types, param->fields, text);
  }
  if (param_has_presets(table)) write_presets(table->rows, text);
}

static void write_methods(const ObjectType *type, Text *text) {
  if (type->method_count) text_put(text, "\n| Method | Returns | Meaning |\n| --- | --- | --- |\n");
  for (const Method *method = type->methods; method && method < type->methods + type->method_count;
       method++) {
    text_printf(text, "| `%s(", method->name);
    for (int i = 0; i < MOST_METHOD_NUMBERS && method->arguments[i].name; i++)
      text_printf(text, "%s%s", i ? ", " : "", method->arguments[i].name);
    text_put(text, ")` | ");
    for (int i = 0; i < MOST_METHOD_NUMBERS && method->results[i]; i++)
      text_printf(text, "%s%s", i ? ", " : "", method->results[i]);
    text_printf(text, " | %s |\n", method->doc);
  }
}

static void write_maps(const ObjectType *type, Text *text) {
  if (type->map_count)
    text_put(text, "\n| Map for `--bake` | Values | Meaning |\n| --- | --- | --- |\n");
  for (int i = 0; i < type->map_count; i++) {
    const BakeMap *map = &type->maps[i];
    text_printf(text, "| `%s` | %s%s%s | %s |\n", map->name, map->channels == 1 ? "gray" : "RGB",
                map->unit ? ", " : "", map->unit ? map->unit : "", map->doc);
  }
}

static void write_functions(const char *global, const ScriptFunction *(*function_at)(int),
                            Text *text) {
  for (int i = 0; function_at(i); i++) {
    text_printf(text, "| `%s.%s(", global, function_at(i)->name);
    for (const char *at = function_at(i)->arguments; *at; at += strcspn(at, ",")) {
      if (*at == ',') text_add(text, at++, 1);
      text_add(text, at, strcspn(at, "?:"));
    }
    text_printf(text, ")` | %s |\n", function_at(i)->doc);
  }
}

void describe_reference(TypeList types, Text *text) {
  text_put(text,
           "# Reference\n\nEvery type, parameter, method and map. `make generate` writes this "
           "page from the player's own tables;\n"
           "[scenes.md](scenes.md) has the units and the rules.\n\n"
           "- *Moves* marks a parameter that the object changes by itself. The file gives its "
           "first value, and a script reads its present one. `--set` and the "
           "panel set it without pinning it.\n"
           "- *Lays out* marks a parameter whose change starts the object afresh.\n\nTypes:");
  for (int i = 0; i < types.count; i++)
    text_printf(text, "%s [%s](#%s)", i ? "," : "", types.items[i]->name, types.items[i]->name);
  text_put(text, ".\n\n## The scene\n");
  write_table(types, scene_settings(), text);
  text_put(text, "\n## Lua\n\n| Function | Meaning |\n| --- | --- |\n");
  write_functions("on", script_callback, text);
  write_functions("player", script_player_function, text);
  text_put(text, "\nKeys are named for their place on a US keyboard: the letters, the digits, "
                 "punctuation such as `,`, and");
  for (int i = input_key_index("space"); i < input_key_index("f1"); i++)
    text_printf(text, " `%s`", input_key_name(i));
  text_put(text, ", and `f1` to `f12`. The player keeps [its own keys](authoring.md#keys).\n");
  for (int i = 0; i < types.count; i++) {
    text_printf(text, "\n## %s\n\n%s\n", types.items[i]->name, types.items[i]->doc);
    if (types.items[i]->declares) text_put(text, "Each may also have:\n");
    write_table(types, types.items[i]->declares ? declared_type_fields() : &types.items[i]->params,
                text);
    write_methods(types.items[i], text);
    write_maps(types.items[i], text);
  }
}
