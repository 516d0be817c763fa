#include "ui/question.h"

#include "editor/editor.h"
#include "scene/unsaved.h"
#include "ui/gui.h"

#include <string.h>

enum { MOST_LISTED = 6 };

Answer question_key(const char *key, bool control) {
  /* A bare letter will not do, because a hand may still be driving with WASD. */
  if (strcmp(key, "enter") == 0 || (control && strcmp(key, "s") == 0)) return ANSWER_SAVE;
  return control && strcmp(key, "d") == 0 ? ANSWER_DISCARD : ANSWER_NONE;
}

static void draw_item(const Unsaved *unsaved) {
  Text line = {0};
  Report notes = {0};
  unsaved_explain(unsaved, &notes);
  editor_add_lines(&notes, &line);
  gui_text(unsaved_can_be_saved(unsaved) ? GUI_DIM : GUI_ACCENT, text_string(&line));
  text_free(&line);
}

Answer question_draw(const PanelScene *scene, const char *failure) {
  UnsavedList list = unsaved_list(scene->world);
  bool can_save = false;
  ARRAY_EACH (unsaved, &list) can_save |= unsaved_can_be_saved(unsaved);
  char line[320];
  if (can_save)
    snprintf(line, sizeof line, "Save your changes in %s before leaving it?",
             path_name(scene->path));
  else
    snprintf(line, sizeof line, "Save cannot write these changes. Leave without them?");

  gui_begin_question();
  gui_text(GUI_PLAIN, line);
  Answer answer = ANSWER_NONE;
  if (gui_button_in_row("Save (Enter)", can_save, true)) answer = ANSWER_SAVE;
  if (gui_button_in_row("Discard (Ctrl+D)", true, false)) answer = ANSWER_DISCARD;
  if (gui_button_in_row("Cancel (Escape)", !scene->has_ended, false)) answer = ANSWER_CANCEL;
  if (failure) gui_text(GUI_ERROR, failure);
  for (int i = 0; i < list.count && i < MOST_LISTED; i++) draw_item(&list.items[i]);
  snprintf(line, sizeof line, "and %d more", list.count - MOST_LISTED);
  if (list.count > MOST_LISTED) gui_text(GUI_DIM, line);
  gui_end_window();
  ARRAY_FREE(&list);
  return answer;
}

void question_print(const PanelScene *scene) {
  fprintf(stderr, "There are unsaved changes. In the window, Enter saves them%s.\n",
          scene->has_ended ? " and Ctrl+D discards them"
                           : ", Ctrl+D discards them, and Escape goes back");
}
