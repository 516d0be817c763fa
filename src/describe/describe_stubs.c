#include "describe/describe.h"
#include "script/script.h"

#include <string.h>

static void write_table_type(const ParamTable *table, Text *text);

static void write_type(const Param *param, Text *text) {
  static const char *const plain[] = {
      [PARAM_NUMBER] = "number",
      [PARAM_INTEGER] = "integer",
      [PARAM_BOOL] = "boolean",
      [PARAM_PAIR] = "number[]",
      [PARAM_POINT] = "number[]",
      [PARAM_COLOR] = "string|number[]",
      [PARAM_REF] = "string",
      [PARAM_REFS] = "string[]",
      [PARAM_FILE] = "string",
      [PARAM_STRING] = "string",
      [PARAM_TARGET] = "string|number[]",
      [PARAM_POINTS] = "number[][]",
      [PARAM_UNIFORMS] = "table<string, number|boolean|string|number[]>",
      [PARAM_MESH] = ("{points: number[][], faces: integer[][], normals?: number[][], "
                      "uvs?: number[][], colors?: (string|number[])[]}")};
  if (param->spreads) text_put(text, "number|");
  if (param->fields)
    write_table_type(param->fields, text);
  else if (!param->choices)
    text_put(text, plain[param->kind]);
  for (int i = 0; param->choices && param->choices[i]; i++)
    text_printf(text, "%s\"%s\"", i ? "|" : "", param->choices[i]);
}

static void write_table_type(const ParamTable *table, Text *text) {
  for (int i = 0; i < table->count; i++) {
    text_printf(text, "%s%s%s: ", i ? ", " : "{", table->rows[i].name,
                table->rows[i].initial ? "?" : "");
    write_type(&table->rows[i], text);
  }
  text_put(text, "}[]");
}

static void write_method(const ObjectType *type, const Method *method, Text *text) {
  text_printf(text, "---%s\n---@field %s fun(self: eelgrass.%s", method->doc, method->name,
              type->name);
  for (int i = 0; i < MOST_METHOD_NUMBERS && method->arguments[i].name; i++)
    text_printf(text, ", %s: %s", method->arguments[i].name,
                method->arguments[i].fields    ? "table[]"
                : method->arguments[i].is_name ? "string"
                : method->arguments[i].whole   ? "integer"
                                               : "number");
  text_put(text, ")");
  for (int i = 0; i < MOST_METHOD_NUMBERS && method->results[i]; i++)
    text_printf(text, "%s%s", i ? ", " : ": ", method->gives_list ? "number[]" : "number");
  text_put(text, "\n");
}

static void write_class(const ObjectType *type, Text *text) {
  text_printf(text, "---%s\n---@class eelgrass.%s\n---@field type \"%s\"\n---@field name string\n",
              type->doc, type->name, type->name);
  for (int i = 0; i < type->params.count; i++) {
    const Param *param = &type->params.rows[i];
    text_printf(text, "---%s%s%s%s\n", param->doc, param->unit ? " (" : "",
                param->unit ? param->unit : "", param->unit ? ")" : "");
    text_printf(text, "---@field %s%s ", param->name,
                param->initial && strcmp(param->initial, "null") == 0 ? "?" : "");
    write_type(param, text);
    text_put(text, "\n");
  }
  if (type->declares) text_put(text, "---@field [string] any\n");
  for (int i = 0; i < type->method_count; i++) write_method(type, &type->methods[i], text);
  text_put(text, "\n");
}

static void write_functions(const char *global, const ScriptFunction *(*function_at)(int),
                            const char *mark, Text *text) {
  text_printf(text, "---@class eelgrass.%s\n", global);
  for (int i = 0; function_at(i); i++) {
    const ScriptFunction *function = function_at(i);
    text_printf(text, "---%s\n---@field %s%s fun(%s)%s%s\n", function->doc, function->name, mark,
                function->arguments, function->result ? ": " : "",
                function->result ? function->result : "");
  }
  text_printf(text, "%s = {}\n\n", global);
}

void describe_stubs(TypeList types, Text *text) {
  text_put(text, "---@meta\n-- For the Lua language server; never run. Written by `player "
                 "--stubs`.\n\n---@alias KeyName");
  for (int i = 0; input_key_name(i); i++)
    text_printf(text, "%s\"%s%s\"", i ? "|" : " ", strcmp(input_key_name(i), "\\") == 0 ? "\\" : "",
                input_key_name(i));
  text_put(text, "\n\n");
  for (int i = 0; i < types.count; i++) write_class(types.items[i], text);

  text_put(text, "---The scene's objects, by name. Assign a table with a `type` to make one, and "
                 "nil to remove one.\n---@class eelgrass.scene\n");
  for (int i = 0; i < types.count; i++)
    if (types.items[i]->is_view || types.items[i]->is_sky)
      text_printf(text, "---@field %s eelgrass.%s\n", types.items[i]->name, types.items[i]->name);
  text_put(text, "---@field [string] table");
  for (int i = 0; i < types.count; i++) text_printf(text, "|eelgrass.%s", types.items[i]->name);
  text_put(text, "\nscene = {}\n\n---Plain data that outlives a reload, shared by every "
                 "script.\n---@type table<any, any>\nstate = {}\n\n");
  write_functions("on", script_callback, "?", text);
  write_functions("player", script_player_function, "", text);
  text->length--;
}
