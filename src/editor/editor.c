#include "editor/editor.h"

#include "param/groups.h"

void editor_free(Editor *editor) {
  history_free(&editor->history);
  original_free(&editor->original);
  text_free(&editor->status);
}

void editor_say(Editor *editor, bool troubled, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  text_free(&editor->status);
  text_vprintf(&editor->status, format, arguments);
  va_end(arguments);
  editor->troubled = troubled;
}

void editor_add_lines(Report *report, Text *text) {
  ARRAY_EACH (problem, &report->problems) {
    if (text->length) text_put(text, "\n");
    place_describe((Place){problem->file ? path_name(problem->file) : NULL, problem->line, 0},
                   text);
    text_put(text, problem->message);
  }
  report_clear(report);
}

bool editor_note(Editor *editor, Report *report) {
  bool is_empty = !report_failed(report);
  editor_add_lines(report, &editor->status);
  editor->troubled |= !is_empty;
  return is_empty;
}

static void hush(Editor *editor) { editor_say(editor, false, "%s", ""); }

void editor_select(Editor *editor, const char *object, const char *param, int item) {
  Selection selection = {.item = param ? item : NO_ITEM};
  snprintf(selection.object, NAME_SIZE, "%s", object ? object : "");
  snprintf(selection.param, NAME_SIZE, "%s", param ? param : "");
  editor->selection = selection;
  editor->selections++;
}

Object *editor_selected(const Editor *editor) {
  return editor_world(editor) ? world_find(editor_world(editor), editor->selection.object) : NULL;
}

static const Value *read_slot(const void *object, int index) {
  return &((const Object *)object)->slots[index].value;
}

bool editor_applies(const Object *object, int index) {
  return param_applies(&object->type->params, index, (RowReader){read_slot, object});
}

/* Returns the parameter's index, or -1. */
static int find(const Editor *editor, const char *name, const char *param, Object **object) {
  *object = world_find(editor_world(editor), name);
  return *object ? param_find(&(*object)->type->params, param) : -1;
}

static bool tune(Editor *editor, const char *name, const char *param, const Value *value) {
  Object *object = NULL;
  int index = find(editor, name, param, &object);
  if (index < 0) return false;
  if (value && value_equal(object_read(object, index), value)) return true;
  Report report = {0};
  hush(editor);
  history_tune(&editor->history, object, index, value, &report);
  return editor_note(editor, &report);
}

bool editor_set(Editor *editor, const char *object, const char *param, const Value *value) {
  Value detached = value_detached(value);
  bool taken = tune(editor, object, param, &detached);
  value_free(&detached);
  return taken;
}

void editor_reset(Editor *editor, const char *object, const char *param) {
  tune(editor, object, param, NULL);
}

static Value copy_list(const Editor *editor, const char *name, const char *param) {
  Object *object = NULL;
  int index = find(editor, name, param, &object);
  const Value *list = index < 0 ? NULL : object_read(object, index);
  return list && list->kind == VALUE_ARRAY ? value_detached(list) : (Value){.kind = VALUE_ARRAY};
}

static bool tune_and_free(Editor *editor, const char *object, const char *param, bool is_valid,
                          Value list) {
  bool taken = is_valid && tune(editor, object, param, &list);
  value_free(&list);
  return taken;
}

bool editor_set_item(Editor *editor, const char *object, const char *param, int item,
                     const char *field, const Value *value) {
  Value list = copy_list(editor, object, param);
  bool is_there = item >= 0 && item < list.count;
  if (is_there && field) {
    list.items[item].kind = VALUE_OBJECT; /* Lua writes an empty one as a list. */
    value_put(&list.items[item], field, value_detached(value));
  } else if (is_there) {
    value_replace(&list.items[item], value_detached(value));
  }
  return tune_and_free(editor, object, param, is_there, list);
}

bool editor_insert_item(Editor *editor, const char *object, const char *param, int item,
                        const Value *value) {
  Value list = copy_list(editor, object, param);
  int at = item < 0 || item > list.count ? list.count : item;
  Value copy = value_detached(value);
  value_insert(&list, at, copy);
  bool taken = tune_and_free(editor, object, param, true, list);
  if (taken) editor_select(editor, object, param, at);
  return taken;
}

/* A selection of an item that is gone becomes one of its object. */
static void mend_selection(Editor *editor) {
  Selection *selection = &editor->selection;
  const Slot *slot = world_slot(editor_world(editor), selection->object, selection->param);
  if (!slot || selection->item >= slot->value.count)
    selection->param[0] = '\0', selection->item = NO_ITEM;
}

bool editor_remove_item(Editor *editor, const char *object, const char *param, int item) {
  Value list = copy_list(editor, object, param);
  bool is_there = item >= 0 && item < list.count;
  if (is_there) value_remove(&list, item);
  if (!tune_and_free(editor, object, param, is_there, list)) return false;
  Selection *selection = &editor->selection;
  if (strcmp(selection->object, object) != 0 || strcmp(selection->param, param) != 0) return true;
  if (selection->item == item)
    selection->param[0] = '\0', selection->item = NO_ITEM;
  else if (selection->item > item)
    selection->item--;
  return true;
}

void editor_apply(Editor *editor) {
  Report report = {0};
  if (editor_world(editor)->uncommitted)
    history_act(&editor->history, (Action){.kind = ACTION_COMMIT}, &report);
  editor_note(editor, &report);
}

void editor_end_gesture(Editor *editor) { history_end_step(&editor->history); }

void editor_cancel_gesture(Editor *editor) {
  Report report = {0};
  history_cancel_step(&editor->history, &report);
  editor_note(editor, &report);
  mend_selection(editor);
}

void editor_clear(Editor *editor, const char *name, const char *param) {
  Object *object = NULL;
  int index = find(editor, name, param, &object);
  if (index < 0) return;
  Changes plan = {0};
  Report report = {0};
  if (object->slots[index].is_tuned) plan_tuning(&plan, object, index, NULL);
  if (object->maker == BY_FILE) plan_amendment(&plan, (Amendment){name, .param = param});
  hush(editor);
  history_carry_out(&editor->history, &plan, &report);
  editor_note(editor, &report);
  mend_selection(editor);
}

/* The selection stays with an object that is renamed, and goes to one that comes back. */
static void follow_step(Editor *editor, const Changes *made) {
  int first = made->count - 1;
  while (first > 0 && made->items[first - 1].step == made->items[first].step) first--;
  for (int i = first; i < made->count; i++) {
    Amendment back = amendment_read(&made->items[i].amendment);
    if (!back.param && world_find(editor_world(editor), back.object))
      editor_select(editor, back.object, NULL, NO_ITEM);
  }
  mend_selection(editor);
}

void editor_undo(Editor *editor) {
  Report report = {0};
  hush(editor);
  if (history_undo(&editor->history, &report)) follow_step(editor, &editor->history.undone);
  editor_note(editor, &report);
}

void editor_redo(Editor *editor) {
  Report report = {0};
  hush(editor);
  if (history_redo(&editor->history, &report)) follow_step(editor, &editor->history.done);
  editor_note(editor, &report);
}

bool editor_save(Editor *editor) {
  Report notes = {0};
  editor_apply(editor);
  editor_end_gesture(editor);
  World *world = editor_world(editor);
  const char *path = scene_path_of(world), *noun = world->amendments.count ? "change" : "value";
  int saved = scene_save(world, path, &editor->original, &notes);
  hush(editor);
  if (saved >= 0)
    editor_say(editor, false, "Saved %d %s%s in %s.", saved, noun, saved == 1 ? "" : "s", path);
  if (saved > 0) {
    history_note_save(&editor->history);
    history_act(&editor->history, (Action){.kind = ACTION_SAVE}, &notes);
  }
  editor_note(editor, &notes);
  return saved >= 0;
}

double editor_round(double number, double precision) {
  const double finest = 1e-9;
  int digits = -(int)floor(log10(fmax(precision, finest)) + finest);
  double scale = pow(10, abs(digits));
  /* Adding 0 turns -0 into 0. */
  return (digits > 0 ? round(number * scale) / scale : round(number / scale) * scale) + 0.0;
}

Value editor_point(Vec3 point, double precision) {
  return value_point((Vec3){editor_round(point.x, precision), editor_round(point.y, precision),
                            editor_round(point.z, precision)});
}
