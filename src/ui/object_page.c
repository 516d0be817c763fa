#include "ui/object_page.h"

#include "editor/objects.h"
#include "editor/references.h"
#include "param/groups.h"
#include "ui/gui.h"

void object_page_clear(ObjectPage *page) {
  text_free(&page->refusal);
  text_free(&page->question);
}

/* A name is judged letter by letter. */
static void draw_name(ObjectPage *page, Sheet *sheet, const Object *object) {
  if (!page->is_typing) {
    snprintf(page->name, NAME_SIZE, "%s", object->name);
    snprintf(page->renamed, NAME_SIZE, "%s", object->name);
  }
  gui_leave_room((const char *[]){"Duplicate", "Delete", NULL});
  bool entered = gui_name_field(page->name, NAME_SIZE),
       is_new = strcmp(page->name, page->renamed) != 0;
  page->is_typing = gui_is_active();
  if (gui_is_hovered() && !page->is_typing) gui_tooltip("Its name. Click to type another.");
  if (page->is_typing || entered) {
    Report report = {0};
    text_free(&page->refusal);
    if (is_new) editor_check_name(object->world, page->name, &report);
    editor_add_lines(&report, &page->refusal);
  }
  if (entered && is_new && !page->refusal.length) sheet->wish = WISH_RENAME;
}

static void draw_heading(ObjectPage *page, Sheet *sheet, const Object *object) {
  draw_name(page, sheet, object);
  gui_same_line();
  if (gui_button("Duplicate", true)) sheet->wish = WISH_DUPLICATE;
  if (gui_is_hovered()) gui_tooltip("Ctrl+D");
  gui_same_line();
  if (gui_button("Delete", true)) {
    editor_select(sheet->editor, object->name, NULL, NO_ITEM);
    sheet->wish = WISH_DELETE_SELECTION;
  }
  if (page->refusal.length) gui_text(GUI_ERROR, page->refusal.data);
  if (!page->question.length) return;
  if (gui_button_in_row("Delete anyway", true, true)) sheet->wish = WISH_DELETE;
  bool keeps = gui_button_in_row("Keep it", true, false);
  gui_text(GUI_ACCENT, page->question.data);
  if (keeps) text_free(&page->question);
}

/* A group starts open if it has something to show for itself. */
static void draw_group(Sheet *sheet, Object *object, const int *rows, int count) {
  const ParamTable *table = &object->type->params;
  const char *group = param_group(table, rows[0]);
  int shown[MOST_PARAMS], shown_count = 0, changed = 0;
  bool has_selection = false;
  for (int i = 0; i < count; i++) {
    if (!editor_applies(object, rows[i])) continue;
    shown[shown_count++] = rows[i];
    changed += row_differs(object, rows[i]);
    has_selection |= strcmp(table->rows[rows[i]].name, sheet->editor->selection.param) == 0;
  }
  if (group && shown_count) {
    char label[160];
    snprintf(label, sizeof label, changed ? "%s  (%d set)###group" : "%s###group", group, changed);
    gui_push_id(group);
    bool is_open = gui_header(label, has_selection && sheet->reveals ? GUI_OPEN_NOW
                                     : changed || rows[0] == 0       ? GUI_STARTS_OPEN
                                                                     : GUI_STARTS_CLOSED);
    gui_pop_id();
    if (!is_open) return;
  }
  for (int i = 0; i < shown_count; i++) row_draw(sheet, object, shown[i]);
}

void object_page_draw(ObjectPage *page, Sheet *sheet, Object *object, int rows_below) {
  const ParamTable *table = &object->type->params;
  int order[MOST_PARAMS];
  param_order(table, order);
  draw_heading(page, sheet, object);
  gui_push_id(object->name);
  gui_begin_region("parameters", rows_below);
  for (int first = 0, end = 0; first < table->count; first = end) {
    while (end < table->count &&
           param_groups_equal(param_group(table, order[first]), param_group(table, order[end])))
      end++;
    draw_group(sheet, object, order + first, end - first);
  }
  gui_end_region(false);
  gui_pop_id();
}

/* Tells whether there is anything to ask about. */
static bool ask_before_delete(ObjectPage *page, const Object *object) {
  Text names = {0};
  Report lines = {0};
  if (!editor_check_owned(object, &lines) || object->type->is_view) {
    report_clear(&lines);
    return false;
  }
  int count = references_describe(object->world, object->name, &names);
  if (count)
    text_printf(&page->question, "%s name%s \"%s\", and will be cleared.", names.data,
                count == 1 ? "s" : "", object->name);
  references_in_scripts(object->world, object->name, &lines);
  editor_add_lines(&lines, &page->question);
  text_free(&names);
  return page->question.length > 0;
}

static bool delete_selection(ObjectPage *page, Editor *editor, const Object *object) {
  const Selection selection = editor->selection;
  if (selection.item != NO_ITEM)
    return editor_remove_item(editor, selection.object, selection.param, selection.item);
  return ask_before_delete(page, object) || editor_delete(editor, selection.object);
}

void object_page_act(ObjectPage *page, Sheet *sheet) {
  Editor *editor = sheet->editor;
  const Object *object = editor_selected(editor);
  if (sheet->wish == WISH_CLEAR) editor_clear(editor, sheet->object, sheet->param);
  if (sheet->wish <= WISH_CLEAR || !object) return;
  object_page_clear(page);
  bool granted = sheet->wish == WISH_DUPLICATE ? editor_duplicate(editor, object->name)
                 : sheet->wish == WISH_RENAME  ? editor_rename(editor, page->renamed, page->name)
                 : sheet->wish == WISH_DELETE  ? editor_delete(editor, object->name)
                                               : delete_selection(page, editor, object);
  if (granted) return;
  /* It is shown under the button that was pressed. */
  page->refusal = editor->status;
  editor->status = (Text){0};
}
