#include "ui/fields.h"

#include "editor/editor.h"
#include "editor/files.h"
#include "ui/gui.h"

#include <string.h>

/* Edits a number, or a short list of them. */
static bool edit_numbers(const Param *param, Value *value) {
  const double widest_slider = 2000, slider_steps = 200;
  Value *items = value->kind == VALUE_ARRAY ? value->items : value;
  int count = value->kind == VALUE_ARRAY ? value->count : 1;
  double numbers[4],
      low = param->slider_max != 0 ? fmax(param->slider_min, param->min) : param->min,
      high = param->slider_max != 0 ? param->slider_max : param->max;
  if (param->slider_max == 0 && high - low > widest_slider) low = high = 0;
  for (int i = 0; i < count; i++) numbers[i] = items[i].number;

  /* A slider rounds to the digits that its format shows. */
  int digits = param->kind == PARAM_INTEGER || high - low >= 1000 ? 0
               : high - low >= 50                                 ? 1
               : high - low >= 5 || low == high                   ? 2
               : high - low >= 0.5                                ? 3
                                                                  : 4;
  char format[48] = "";
  snprintf(format, sizeof format, "%%.%df ", digits);
  /* An author's unit must stay text, and not become part of the format. */
  size_t end = strlen(format);
  for (const char *at = param->unit && count == 1 ? param->unit : "";
       *at && end < sizeof format - 2; at++) {
    if (*at == '%') format[end++] = '%';
    if (*at == '#') format[end++] = '\r'; /* Unseen, and it keeps "##" from ending the label. */
    format[end++] = *at;
  }
  if (!gui_numbers(numbers, count, low, high, format, false)) return false;
  for (int i = 0; i < count; i++) {
    /* A digit that is finer than the pointer can choose would only clutter the file. */
    if (numbers[i] != items[i].number && high > low && !gui_is_typing())
      numbers[i] = editor_round(numbers[i], (high - low) / slider_steps);
    items[i].number = clamp(param->kind == PARAM_INTEGER ? round(numbers[i]) : numbers[i],
                            param->min, param->max);
  }
  return true;
}

static bool edit_bool(Value *value) {
  bool on = value->number != 0, changed = gui_checkbox("##on", &on);
  value->number = on;
  return changed;
}

static bool edit_color(Value *value) {
  Color color = {0};
  value_read_color(value, &color);
  float srgb[3] = {(float)linear_to_srgb(fmin(color.r, 1)), (float)linear_to_srgb(fmin(color.g, 1)),
                   (float)linear_to_srgb(fmin(color.b, 1))};
  if (!gui_color(srgb)) return false;
  value_replace(value, editor_color((Color){srgb_to_linear(srgb[0]), srgb_to_linear(srgb[1]),
                                            srgb_to_linear(srgb[2])}));
  return true;
}

static bool offer_string(Value *value, const char *string) {
  if (!gui_choice(string, value->string && strcmp(value->string, string) == 0)) return false;
  value_replace(value, value_string(string));
  return true;
}

static bool edit_choice(const Param *param, Value *value) {
  if (!gui_begin_menu("choice", value->string)) return false;
  bool changed = false;
  for (int i = 0; param->choices[i]; i++) changed |= offer_string(value, param->choices[i]);
  gui_end_menu();
  return changed;
}

static bool edit_name(const FieldContext *context, const Param *param, Value *value) {
  if (!gui_begin_menu("name", value->string                ? value->string
                              : value->kind == VALUE_ARRAY ? "a point"
                                                           : "none"))
    return false;
  bool changed = param->kind != PARAM_REFS && gui_choice("none ", value->kind == VALUE_NULL);
  if (changed) value_replace(value, (Value){0});
  if (param->kind == PARAM_TARGET && gui_choice("a point", value->kind == VALUE_ARRAY) &&
      value->kind != VALUE_ARRAY) {
    value_replace(value, value_point((Vec3){0}));
    changed = true;
  }
  ARRAY_EACH (object, &context->object->world->objects) {
    if (type_roles((*object)->type) & param->roles && *object != context->object)
      changed |= offer_string(value, (*object)->name);
  }
  gui_end_menu();
  return changed;
}

/* Half of a file's name is not to be opened. Other text counts at once, so no click can lose it. */
static bool edit_string(const Param *param, Value *value) {
  char name[10001];
  snprintf(name, sizeof name, "%s", value->string ? value->string : "");
  if (!gui_text_field(name, sizeof name, param->kind == PARAM_FILE)) return false;
  value_replace(value, name[0] || param->kind == PARAM_STRING ? value_string(name) : (Value){0});
  return true;
}

/* The folders are read when the list opens. */
static bool choose_file(const FieldContext *context, const Param *param, Value *value) {
  const int width = 340, most_rows = 14;
  bool is_new = false, changed = false;
  if (!gui_begin_popup("files", gui_small_button("..."), &is_new)) return false;
  Strings *files = context->files;
  if (is_new) strings_free(files), *files = files_list(context->object->world, files_use_of(param));
  gui_begin_list("files", width, fmin(files->count + 1, most_rows + 0.5));
  for (int i = -1; i < files->count; i++) {
    const char *name = i < 0 ? NULL : files->items[i];
    bool is_current =
        name && value->string ? strcmp(name, value->string) == 0 : name == value->string;
    gui_push_number(i);
    if (gui_entry(&(GuiEntry){name ? name : "none", .tone = name ? GUI_PLAIN : GUI_DIM,
                              .is_current = is_current, .columns = 1})) {
      value_replace(value, name ? value_string(name) : (Value){0});
      changed = true;
    }
    gui_pop_id();
  }
  gui_end_region(false);
  if (!files->count) gui_label(GUI_DIM, "The scene's folder has no file of this kind.");
  if (changed) gui_close_popup();
  gui_end_popup();
  return changed;
}

static bool edit_file(const FieldContext *context, const Param *param, Value *value) {
  bool changed = edit_string(param, value);
  return choose_file(context, param, value) || changed;
}

static bool edit_optional_number(const Param *param, Value *value) {
  if (value->kind != VALUE_NULL) return edit_numbers(param, value);
  if (!gui_button("not set", true)) return false;
  double middle = param->slider_max != 0
                      ? (fmax(param->slider_min, param->min) + param->slider_max) / 2
                      : (param->min + param->max) / 2;
  value_replace(value, value_number(editor_round(middle, middle / 10)));
  return true;
}

bool field_is_list(const Param *param) { return param->most > 0; }

bool field_edit(const FieldContext *context, const Param *param, Value *value, int buttons) {
  gui_value_column(buttons + (param->kind == PARAM_FILE));
  switch (param->kind) {
  case PARAM_BOOL: return edit_bool(value);
  case PARAM_CHOICE: return edit_choice(param, value);
  case PARAM_COLOR: return edit_color(value);
  case PARAM_FILE: return edit_file(context, param, value);
  case PARAM_STRING: return edit_string(param, value);
  case PARAM_REF:
  case PARAM_REFS: return edit_name(context, param, value);
  case PARAM_TARGET: {
    bool changed = edit_name(context, param, value);
    if (value->kind != VALUE_ARRAY) return changed;
    gui_label(GUI_DIM, "  x, y, z");
    gui_value_column(buttons);
    return edit_numbers(param, value) || changed;
  }
  case PARAM_UNIFORMS:
    return value->string               ? edit_color(value)
           : value->kind == VALUE_BOOL ? edit_bool(value)
                                       : edit_numbers(param, value);
  default: return edit_optional_number(param, value);
  }
}
