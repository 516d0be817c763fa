#include "ui/objects_tab.h"

#include "param/json.h"
#include "scene/absent.h"
#include "ui/gui.h"
#include "ui/search.h"

enum { COLUMNS = 2 };

void objects_tab_free(ObjectsTab *tab) {
  strings_free(&tab->sheet.files);
  object_page_clear(&tab->page);
  offers_free(&tab->add_menu.offers);
}

bool objects_tab_wants_showing(const ObjectsTab *tab, const Editor *editor) {
  return tab->wants_focus || tab->page.question.length ||
         (tab->selections != editor->selections && editor->selection.object[0]);
}

static bool is_unsaved(const Object *object) {
  bool unsaved = false;
  for (int i = 0; i < object->type->params.count; i++) unsaved |= object->slots[i].is_tuned;
  VALUE_EACH (each, &object->world->amendments) {
    Amendment amendment = amendment_read(each);
    unsaved |= strcmp(amendment.name ? amendment.name : amendment.object, object->name) == 0;
  }
  return unsaved;
}

/* Every word of the search must be in "object.parameter" or in the parameter's description. */
static void draw_matches(ObjectsTab *tab, Object *object) {
  const ParamTable *table = &object->type->params;
  char text[512];
  bool is_headed = false;
  gui_push_id(object->name);
  for (int i = 0; i < table->count; i++) {
    snprintf(text, sizeof text, "%s.%s %s", object->name, table->rows[i].name, table->rows[i].doc);
    if (!search_matches(tab->search, text)) continue;
    snprintf(text, sizeof text, "%s  (%s)%s###object", object->name, object->type->name,
             !is_headed && is_unsaved(object) ? " *" : "");
    if (!is_headed) gui_header(text, GUI_ALWAYS_OPEN);
    is_headed = true;
    row_draw(&tab->sheet, object, i);
  }
  gui_pop_id();
}

static void draw_absent(Editor *editor, const Absent *absent) {
  char label[256];
  snprintf(label, sizeof label, "%s.%s = %s", absent->object, absent->param,
           json_quote(&absent->slot.tuned).text);
  gui_push_id(label);
  bool forget = gui_button("Forget", true);
  gui_same_line();
  gui_label(GUI_ACCENT, label);
  if (gui_is_hovered()) gui_tooltip("The scene does not have this now. It is kept for its return.");
  gui_pop_id();
  Report report = {0};
  if (forget)
    history_act(
        &editor->history,
        (Action){.kind = ACTION_RESET, .object = absent->object, .param = (char *)absent->param},
        &report);
  editor_note(editor, &report);
}

static void draw_absentees(Editor *editor) {
  ARRAY_EACH (absent, &editor_world(editor)->absent) {
    if (absent_is_waiting(editor_world(editor), absent)) draw_absent(editor, absent);
  }
}

/* It leaves most of the room to the inspector. */
static void draw_list(const ObjectsTab *tab, Editor *editor) {
  const World *world = editor_world(editor);
  const double least_rows = 2, share = 0.25;
  double room = fmax(floor(gui_rows_left() * share), least_rows),
         needed = ceil((double)world->objects.count / COLUMNS);
  gui_begin_list("list", 0, needed <= room ? needed : room + 0.5);
  for (int i = 0; i < world->objects.count; i++) {
    const Object *object = world->objects.items[i];
    bool is_current = strcmp(editor->selection.object, object->name) == 0;
    gui_push_id(object->name);
    if (gui_entry(&(GuiEntry){object->name, object->type->name,
                              is_unsaved(object) ? GUI_ACCENT : GUI_PLAIN, is_current,
                              .column = i % COLUMNS, .columns = COLUMNS}))
      editor_select(editor, object->name, NULL, NO_ITEM);
    if (is_current && tab->sheet.reveals) gui_scroll_here(0);
    gui_pop_id();
  }
  gui_end_region(false);
}

static void follow_selection(ObjectsTab *tab, const Editor *editor) {
  tab->sheet.reveals = tab->selections != editor->selections;
  tab->selections = editor->selections;
  if (strcmp(tab->shown, editor->selection.object) == 0) return;
  memcpy(tab->shown, editor->selection.object, NAME_SIZE);
  object_page_clear(&tab->page);
  /* An item may be selected among the matches, but an object only in the picture. */
  if (tab->shown[0] && editor->selection.item == NO_ITEM) tab->search[0] = '\0';
}

void objects_tab_draw(ObjectsTab *tab, Editor *editor, Pose view, int rows_below) {
  tab->sheet.editor = editor, tab->sheet.view = view;
  follow_selection(tab, editor);
  gui_leave_room((const char *[]){ADD_BUTTON, NULL});
  gui_search(tab->search, sizeof tab->search, "Search the parameters (Ctrl+F)", tab->wants_focus);
  tab->wants_focus = false;
  gui_same_line();
  add_menu_draw(&tab->add_menu, editor_world(editor));
  if (tab->search[0]) {
    gui_begin_region("matches", rows_below);
    ARRAY_EACH (object, &editor_world(editor)->objects) draw_matches(tab, *object);
    draw_absentees(editor);
    gui_end_region(false);
    return;
  }
  Object *object = editor_selected(editor);
  draw_list(tab, editor);
  draw_absentees(editor);
  if (object) {
    object_page_draw(&tab->page, &tab->sheet, object, rows_below);
    return;
  }
  gui_begin_region("nothing", rows_below);
  gui_text(GUI_DIM, "Select an object in this list or in the picture.");
  gui_end_region(false);
}

void objects_tab_act(ObjectsTab *tab, Editor *editor, Pose view) {
  tab->sheet.editor = editor;
  if (tab->sheet.wish == WISH_DELETE_SELECTION)
    follow_selection(tab, editor), tab->search[0] = '\0';
  object_page_act(&tab->page, &tab->sheet);
  if (tab->add_menu.chosen) editor_add_offer(editor, tab->add_menu.chosen, view);
  tab->add_menu.chosen = NULL;
}
