/* The few parts of Dear ImGui that the panel uses, as a C interface. It takes the window's events
 * itself, so it needs no backend for GLFW. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct Gui Gui;

enum { GUI_FONT_POINTS = 13 };

typedef struct GuiClipboard {
  const char *(*get)(void *context);
  void (*set)(void *context, const char *text);
  void *context;
} GuiClipboard;

/* A TrueType file, which must outlast the Gui. With no bytes it is Dear ImGui's own font. */
typedef struct GuiFont {
  void *bytes;
  size_t size;
  int points;
  int letter_points; /* If the letters are to be larger than the rest, or 0. */
} GuiFont;

Gui *gui_create(GuiClipboard clipboard, GuiFont font);
void gui_destroy(Gui *gui);
/* Between frames. */
void gui_set_font(Gui *gui, GuiFont font);

/* Events are queued, and fed in one change a frame, so that a quick click is never lost. */
void gui_add_pointer(Gui *gui, double x, double y); /* From 0 to 1. */
void gui_add_button(Gui *gui, int button, bool down);
void gui_add_wheel(Gui *gui, double notches);
void gui_add_key(Gui *gui, const char *name, bool down);
void gui_add_character(Gui *gui, unsigned code_point);
/* Whether a window, or an open menu, is at this point. */
bool gui_wants_pointer(const Gui *gui, double x, double y);
/* Whether a text field has the keyboard, or may be about to get it. */
bool gui_wants_keys(const Gui *gui);
/* Says that the events so far may focus a field, which will not be known for a few frames. */
void gui_expect_focus(Gui *gui);
bool gui_is_typing(void);

/* What Escape has done in a frame. It ends the typing in a field or its drag, or else closes the
 * topmost menu or color picker. It waits its turn among the events, so it finds what they opened.
 */
typedef struct GuiEscape {
  bool is_unused; /* It was pressed with none of those open. */
  unsigned field; /* The one that it ends, as gui_busy_field names it, or 0. */
} GuiEscape;

/* Lengths below are in points; `scale` is the pixels in one. */
GuiEscape gui_begin_frame(Gui *gui, int width, int height, double scale, double seconds);
void gui_end_frame(Gui *gui);

typedef enum GuiTone { GUI_PLAIN, GUI_DIM, GUI_ACCENT, GUI_ERROR } GuiTone;

/* The panel is at the top left, and the notice, which takes no input, across the bottom. Call
 * gui_end_window whatever they return. */
bool gui_begin_panel(const char *title, bool unfold);
void gui_begin_notice(void);
/* In the middle. */
void gui_begin_dialog(void);
/* Over the dimmed picture. Its top stays put while it grows. */
void gui_begin_question(void);
void gui_end_window(void);
/* Over the whole window. */
void gui_begin_page(void);
void gui_end_page(void);
/* A scrolling region that leaves room for `rows_below`. Always end it. */
void gui_begin_region(const char *id, int rows_below);
/* The same, framed, and with room for `rows` of gui_entry. A width of 0 is the window's. */
void gui_begin_list(const char *id, double width, double rows);
void gui_end_region(bool follow_the_end);
/* How many rows of gui_entry would fill what is left of the window. */
double gui_rows_left(void);
/* Brings the latest item into view, with room for this many fields under it. */
void gui_scroll_here(int rows_after);

/* Each of these needs its end only if it returns true. */
bool gui_begin_tabs(void);
void gui_end_tabs(void);
bool gui_begin_tab(const char *label, bool select);
void gui_end_tab(void);
bool gui_begin_menu(const char *id, const char *shown);
void gui_end_menu(void);
/* A menu at the pointer. `is_new` tells whether it has just opened. */
bool gui_begin_popup(const char *id, bool open_now, bool *is_new);
void gui_end_popup(void);
void gui_close_popup(void);

typedef enum GuiOpening {
  GUI_STARTS_CLOSED,
  GUI_STARTS_OPEN,
  GUI_OPEN_NOW,
  GUI_ALWAYS_OPEN
} GuiOpening;

bool gui_header(const char *label, GuiOpening opening);
bool gui_fold(const char *label, bool open_now);
/* For text whose columns must line up. */
void gui_begin_code(void);
void gui_end_code(void);

void gui_push_id(const char *id);
void gui_push_number(int id);
void gui_pop_id(void);
void gui_same_line(void);
/* Moves on to the column where values start, and sizes the next field to leave `buttons` room. */
void gui_value_column(int buttons);
/* Makes the next field as wide as the window. */
void gui_fill_width(void);
/* The same, but for room for buttons with these labels, which end in NULL. */
void gui_leave_room(const char *const *labels);

void gui_text(GuiTone tone, const char *text);
void gui_label(GuiTone tone, const char *text);
bool gui_is_hovered(void);
/* Whether the latest field is being dragged or typed in. */
bool gui_is_active(void);
/* A line along the foot of the latest field, between two shares of its width. */
void gui_underline(GuiTone tone, double from, double to);
/* A bar in the margin, beside the latest label. */
void gui_mark(GuiTone tone);
void gui_progress(double share, const char *caption);
void gui_tooltip(const char *text);
/* A number for the field that is being dragged or typed in, or 0. */
unsigned gui_busy_field(void);
/* How many rows gui_text would take. */
int gui_rows_of(const char *text);

/* These return true when the user has changed or chosen something. */
bool gui_button(const char *label, bool enabled);
/* One of the `buttons` that gui_value_column leaves room for, which goes on the same line. */
bool gui_small_button(const char *label);
/* Beside the button before it, if there is room. */
bool gui_button_in_row(const char *label, bool enabled, bool is_first);
bool gui_checkbox(const char *label, bool *on);
bool gui_choice(const char *label, bool chosen);
/* Sliders from `low` to `high`, or drags without end if those are equal. Ctrl-click types a number.
 */
bool gui_numbers(double *numbers, int count, double low, double high, const char *format,
                 bool logarithmic);
bool gui_color(float srgb[3]);
/* Returns true on Enter, or else at each change. */
bool gui_search(char *text, size_t size, const char *hint, bool take_focus);
/* Returns true on Enter, and on leaving it after a change. Escape puts the text back. */
bool gui_name_field(char *text, size_t size);
/* Returns true on Enter, or else at each change. */
bool gui_text_field(char *text, size_t size, bool waits_for_enter);
/* Returns true on Enter, and keeps the focus. Up and Down ask `recall` for a line, by -1 or 1. */
bool gui_command_line(char *text, size_t size, const char *(*recall)(void *context, int step),
                      void *context);

/* A line of a list, which can be clicked. */
typedef struct GuiEntry {
  const char *title, *remark; /* The second is dim, and may be NULL. */
  GuiTone tone;
  bool is_current, is_indented;
  int column, columns; /* With no columns it is a label, with a field after it. */
} GuiEntry;

bool gui_entry(const GuiEntry *entry);

typedef struct GuiCard {
  const char *title, *description;
  unsigned picture; /* A texture's id, or 0. */
  int columns;      /* How many cards share the window's width. */
  bool is_current;
  bool is_sought; /* If it is current, the window scrolls to it. */
} GuiCard;

bool gui_card(const GuiCard *card);
void gui_graph(const float *values, int count, int first, const char *caption);

#ifdef __cplusplus
}
#endif
