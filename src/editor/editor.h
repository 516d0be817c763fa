/* The editor's model, with no user interface in it: what is selected, the edits, and their history.
 * Every edit is an Action, so it is recorded and replayed. Objects are named rather than pointed
 * to, because an undo, a save and whatever is in objects.h may swap in a new world. */
#pragma once

#include "editor/history.h"
#include "scene/save.h"

enum { NO_ITEM = -1, NAME_SIZE = 80 };

typedef struct Selection {
  char object[NAME_SIZE]; /* Empty for none. */
  char param[NAME_SIZE];  /* A list of the object's, or empty. */
  int item;               /* In that list, or NO_ITEM. */
} Selection;

/* It starts all-zero, but for the history's actor. */
typedef struct Editor {
  History history;
  Selection selection;
  unsigned selections; /* Counts them, so that the panel can show each new one. */
  bool is_dragging;    /* Set by whoever drags in the picture, to keep the gesture open. */
  Vec3 clicked;        /* What the latest click in the picture met, where new things go. */
  bool has_clicked;
  Original original;
  Text status;   /* What came of the latest edit. */
  bool troubled; /* That needs the user's attention. */
} Editor;

void editor_free(Editor *editor);
static inline World *editor_world(const Editor *editor) { return *editor->history.actor.world; }

/* NULL for `object` selects nothing, and NULL for `param` the whole object. */
void editor_select(Editor *editor, const char *object, const char *param, int item);
/* NULL if nothing is selected, or the scene does not have it now. */
Object *editor_selected(const Editor *editor);

/* Whether a parameter has any effect as the others stand. */
bool editor_applies(const Object *object, int index);

/* These tell whether the value was taken, and say in `status` why not. They keep the world, and do
 * not commit it, so that several can be checked together by editor_apply. */
bool editor_set(Editor *editor, const char *object, const char *param, const Value *value);
/* One `field` of a record in a list, or with NULL the whole item. */
bool editor_set_item(Editor *editor, const char *object, const char *param, int item,
                     const char *field, const Value *value);
/* Before `item`, or at the end for NO_ITEM. The new item is selected. */
bool editor_insert_item(Editor *editor, const char *object, const char *param, int item,
                        const Value *value);
bool editor_remove_item(Editor *editor, const char *object, const char *param, int item);
/* Back to what the files say. */
void editor_reset(Editor *editor, const char *object, const char *param);
void editor_apply(Editor *editor);

/* The edits between two calls, such as those of one drag, are undone as one. */
void editor_end_gesture(Editor *editor);
/* Takes back those since the last call, and leaves nothing to redo. */
void editor_cancel_gesture(Editor *editor);

/* These may swap in a new world. */
/* Takes the parameter out of the scene file, so that it has its default or its base's value. */
void editor_clear(Editor *editor, const char *object, const char *param);
void editor_undo(Editor *editor);
void editor_redo(Editor *editor);
/* False if the file could not be written. */
bool editor_save(Editor *editor);

/* Replaces `status`. */
void editor_say(Editor *editor, bool troubled, const char *format, ...) PRINTF_LIKE(3);
/* Adds a line for each of the report's problems, and clears it. */
void editor_add_lines(Report *report, Text *text);
/* Adds the report's problems to `status`, and clears it. Tells whether it was empty. */
bool editor_note(Editor *editor, Report *report);

/* To the power of ten that is at or below `precision`, so that the file reads as if typed. */
double editor_round(double number, double precision);
Value editor_point(Vec3 point, double precision);

/* As "#rrggbb". */
static inline Value editor_color(Color color) {
  const double channels[] = {color.r, color.g, color.b};
  char hex[8] = "#";
  for (size_t c = 0; c < 3; c++)
    snprintf(hex + 1 + 2 * c, 3, "%02x",
             (unsigned char)lround(linear_to_srgb(clamp(channels[c], 0, 1)) * 255));
  return value_string(hex);
}
