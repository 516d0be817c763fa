#include "app/page_news.h"

#include "editor/editor.h"

static Value string_or_null(const char *string) {
  return string ? value_string(string) : (Value){0};
}

Value page_problems(const Report *report) {
  Value list = {.kind = VALUE_ARRAY};
  ARRAY_EACH (problem, &report->problems) {
    Value *item = value_push(&list, NULL, (Value){.kind = VALUE_OBJECT});
    value_push(item, "file", string_or_null(problem->file));
    value_push(item, "line", value_number(problem->line));
    value_push(item, "column", value_number(problem->column));
    value_push(item, "message", value_string(problem->message));
    value_push(item, "trace", string_or_null(problem->trace));
  }
  return list;
}

/* A script may have given it as three numbers. */
static Value hex_color(const Value *value) {
  Color color = {0};
  value_read_color(value, &color);
  return editor_color(color);
}

static Value describe_control(Object *object, int index) {
  static const char *const kinds[] = {
      [PARAM_NUMBER] = "number", [PARAM_INTEGER] = "integer", [PARAM_BOOL] = "boolean",
      [PARAM_CHOICE] = "choice", [PARAM_POINT] = "point",     [PARAM_COLOR] = "color",
      [PARAM_STRING] = "string"};
  const Param *param = &object->type->params.rows[index];
  const Value *value = object_read(object, index);
  Value control = {.kind = VALUE_OBJECT};
  value_push(&control, "object", value_string(object->name));
  value_push(&control, "name", value_string(param->name));
  value_push(&control, "doc", value_string(param->doc));
  value_push(&control, "unit", value_string(param->unit ? param->unit : ""));
  value_push(&control, "kind", value_string(kinds[param->kind]));
  value_push(&control, "value", param->kind == PARAM_COLOR ? hex_color(value) : value_copy(value));
  value_push(&control, "min", value_number(param->min));
  value_push(&control, "max", value_number(param->max));
  Value *choices = value_push(&control, "choices", (Value){.kind = VALUE_ARRAY});
  for (int i = 0; param->choices && param->choices[i]; i++)
    value_push(choices, NULL, value_string(param->choices[i]));
  return control;
}

Value page_controls(World *world) {
  Value list = {.kind = VALUE_ARRAY};
  for (int i = 0; world && i < world->objects.count; i++) {
    Object *object = world->objects.items[i];
    for (int index = 0; object->type->declares && index < object->type->params.count; index++)
      value_push(&list, NULL, describe_control(object, index));
  }
  return list;
}
