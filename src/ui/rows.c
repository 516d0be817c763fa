#include "ui/rows.h"

#include "editor/newcomer.h"
#include "param/json.h"
#include "ui/fields.h"
#include "ui/gui.h"
#include "world/edit.h"

enum { MOST_ITEMS_SHOWN = 300 };

bool row_differs(Object *object, int index) {
  const Param *param = &object->type->params.rows[index];
  if (object->slots[index].writer == BY_DEFAULT) return false;
  if (!param->initial) return true;
  Value usual = param_default(&object->type->params, param, object->params);
  bool differs = !value_equal(object_read(object, index), &usual);
  value_free(&usual);
  return differs;
}

static void explain(const Object *object, const Param *param, const Slot *slot) {
  Text text = {0};
  text_printf(&text, "%s\nDefault: ", param->doc);
  if (param_has_presets(&object->type->params)) {
    Value preset = param_default(&object->type->params, param, object->params);
    json_write(&preset, &text);
    value_free(&preset);
  } else {
    text_put(&text, param->initial ? param->initial : "none");
  }
  if (param->unit) text_printf(&text, "   Unit: %s", param->unit);
  if (!editor_applies(object, (int)(slot - object->slots)))
    text_put(&text, "\nIt has no effect as the other parameters stand.");
  if (slot_is_pinned(param, slot))
    text_printf(&text, "\n* Pinned by %s: scripts cannot change it.",
                slot->writer == BY_SET ? SET_OPTION : "the panel");
  if (slot->is_tuned) text_put(&text, "\nChanged here, and not yet saved.");
  if (slot->script_place.file)
    text_printf(&text, "\nA script sets it at %s:%d.", path_name(slot->script_place.file),
                slot->script_place.line);
  gui_tooltip(text.data);
  text_free(&text);
}

/* Going straight from one field to another starts a new step of the history. */
static Editor *begin_edit(Sheet *sheet) {
  unsigned field = gui_busy_field();
  if (field && field != sheet->field) editor_end_gesture(sheet->editor), sheet->field = field;
  return sheet->editor;
}

static bool edit_record(const FieldContext *context, const ParamTable *fields, Value *record) {
  bool changed = false;
  for (const Param *field = fields->rows; field < fields->rows + fields->count; field++) {
    const Value *given = value_get(record, field->name);
    bool is_given = given && given->kind != VALUE_NULL;
    Value value = is_given ? value_copy(given) : json_constant(field->initial);
    char label[80];
    snprintf(label, sizeof label, "      %s", field->name);
    gui_push_id(field->name);
    gui_label(is_given ? GUI_PLAIN : GUI_DIM, label);
    if (gui_is_hovered()) gui_tooltip(field->doc);
    bool edited = field_edit(context, field, &value, 1);
    gui_pop_id();
    if (edited)
      record->kind = VALUE_OBJECT, value_put(record, field->name, value);
    else
      value_free(&value);
    changed |= edited;
  }
  return changed;
}

static void summarize(const Value *record, Text *text) {
  VALUE_EACH (member, record)
    text_printf(text, "%s%s %s", text->length ? ", " : "", member->key,
                member->string ? member->string : json_quote(member).text);
}

/* Of a record, only the selected one shows its fields. Returns whether the item has changed. */
static bool draw_item(Sheet *sheet, const Object *object, const Param *param, Value *list,
                      int index, int *removed) {
  const FieldContext context = {object, &sheet->files};
  const Selection *selection = &sheet->editor->selection;
  bool is_selected = selection->item == index && strcmp(selection->param, param->name) == 0 &&
                     strcmp(selection->object, object->name) == 0;
  Value *item = &list->items[index];
  Text summary = {0};
  char number[16];
  snprintf(number, sizeof number, "%d", index + 1);
  if (param->fields && !is_selected) summarize(item, &summary);
  bool is_line = param->fields && !is_selected, changed = false;
  if (gui_entry(&(GuiEntry){item->key ? item->key : number, summary.data, GUI_PLAIN, is_selected,
                            true, .columns = is_line}) &&
      !item->key)
    editor_select(sheet->editor, object->name, is_selected ? NULL : param->name, index);
  text_free(&summary);
  if (is_selected && sheet->reveals) gui_scroll_here(param->fields ? param->fields->count : 0);
  if (is_line) return false;
  if (!param->fields) changed = field_edit(&context, param, item, 1);
  if (param->fields) gui_same_line();
  if (param->fields ? gui_button("Remove", true) : gui_small_button("x")) *removed = index;
  if (gui_is_hovered()) gui_tooltip("Remove this item.");
  return param->fields ? edit_record(&context, param->fields, item) : changed;
}

static void offer_item(Sheet *sheet, const Object *object, const Param *param) {
  Value item = {0};
  gui_label(GUI_DIM, "    add");
  if (param->kind == PARAM_REFS) {
    if (!field_edit(&(FieldContext){object, &sheet->files}, param, &item, 1)) return;
  } else {
    gui_value_column(1);
    if (!gui_button(param->fields ? "an item" : "a point at the eye", true)) return;
    Spot spot = spot_in_view(sheet->editor, sheet->view);
    item = newcomer_item(param, &spot);
  }
  editor_insert_item(begin_edit(sheet), object->name, param->name, NO_ITEM, &item);
  value_free(&item);
}

static void draw_items(Sheet *sheet, Object *object, int index) {
  const Param *param = &object->type->params.rows[index];
  Value list = value_copy(object_read(object, index));
  bool changed = false;
  int removed = NO_ITEM;
  for (int i = 0; i < list.count; i++) {
    if (i >= MOST_ITEMS_SHOWN && i != sheet->editor->selection.item) continue;
    gui_push_number(i);
    changed |= draw_item(sheet, object, param, &list, i, &removed);
    gui_pop_id();
  }
  if (list.count > MOST_ITEMS_SHOWN) gui_label(GUI_DIM, "    The rest are only in the file.");
  if (removed != NO_ITEM && list.kind == VALUE_OBJECT) value_remove(&list, removed), changed = true;
  if (changed)
    editor_set(begin_edit(sheet), object->name, param->name, &list);
  else if (removed != NO_ITEM)
    editor_remove_item(begin_edit(sheet), object->name, param->name, removed);
  if (param->kind != PARAM_UNIFORMS && list.count < param->most) offer_item(sheet, object, param);
  value_free(&list);
}

static bool fold_list(const Sheet *sheet, const Param *param, const Value *list) {
  char label[64];
  if (list->kind == VALUE_NULL)
    snprintf(label, sizeof label, "not given###items");
  else
    snprintf(label, sizeof label, "%d item%s###items", list->count, list->count == 1 ? "" : "s");
  gui_value_column(1);
  return gui_fold(label,
                  sheet->reveals && strcmp(sheet->editor->selection.param, param->name) == 0);
}

static void draw_field(Sheet *sheet, Object *object, int index) {
  const Param *param = &object->type->params.rows[index];
  if (param->kind == PARAM_MESH) {
    const Value *points = value_get(&object->slots[index].value, "points");
    char label[32];
    snprintf(label, sizeof label, "%d points", points ? points->count : 0);
    gui_value_column(1);
    gui_text(GUI_DIM, points ? label : "not given");
    return;
  }
  Value value = value_copy(object_read(object, index));
  if (field_edit(&(FieldContext){object, &sheet->files}, param, &value, 1))
    editor_set(begin_edit(sheet), object->name, param->name, &value);
  value_free(&value);
}

static void offer_way_back(Sheet *sheet, const Object *object, int index) {
  const Param *param = &object->type->params.rows[index];
  bool is_tuned = object->slots[index].is_tuned;
  if (!is_tuned && !(param->initial && object->maker == BY_FILE && saved_value(object, index)))
    return;
  bool pressed = gui_small_button(is_tuned ? "<" : "x");
  if (gui_is_hovered())
    gui_tooltip(is_tuned ? "Reset to what the files say." : "Take it out of the scene file.");
  if (pressed && is_tuned) editor_reset(begin_edit(sheet), object->name, param->name);
  if (!pressed || is_tuned) return;
  sheet->wish = WISH_CLEAR;
  snprintf(sheet->object, NAME_SIZE, "%s", object->name);
  snprintf(sheet->param, NAME_SIZE, "%s", param->name);
}

void row_draw(Sheet *sheet, Object *object, int index) {
  const Param *param = &object->type->params.rows[index];
  const Slot *slot = &object->slots[index];
  bool is_pinned = slot_is_pinned(param, slot), is_list = field_is_list(param);
  GuiTone tone = slot->is_tuned || is_pinned  ? GUI_ACCENT
                 : row_differs(object, index) ? GUI_PLAIN
                                              : GUI_DIM;
  char label[96];
  snprintf(label, sizeof label, "%s%s", param->name, is_pinned ? " *" : "");
  gui_push_id(param->name);
  gui_label(tone, label);
  if (tone != GUI_DIM) gui_mark(tone);
  if (gui_is_hovered()) explain(object, param, slot);
  bool is_open = is_list && fold_list(sheet, param, &slot->value);
  if (!is_list) draw_field(sheet, object, index);
  offer_way_back(sheet, object, index);
  if (is_open) draw_items(sheet, object, index);
  gui_pop_id();
}
