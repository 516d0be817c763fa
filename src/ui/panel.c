#include "ui/panel.h"

#include "editor/newcomer.h"
#include "io/data_folder.h"
#include "scene/unsaved.h"
#include "ui/console.h"
#include "ui/gui_canvas.h"
#include "ui/inspector.h"
#include "ui/objects_tab.h"
#include "ui/overlay.h"
#include "ui/question.h"
#include "ui/time_bar.h"
#include "ui/timing_tab.h"
#include "ui/viewport.h"

#include <string.h>

struct Panel {
  Gui *gui;
  bool hidden, overlay_hidden, overlay_dropped;
  Text font;
  bool has_sought_font;
  Editor editor;
  ObjectsTab objects;
  TimeBar time_bar;
  TimingTab timing;
  Console console;
  Overlay overlay;
  Inspector inspector;
  Viewport viewport;

  Vec2 pointer;
  double aspect;
  bool control, shift, dragging; /* `dragging`: a press on the panel has not been released. */
  bool wants_inspector, wants_save, wants_undo, wants_redo, wants_unfold;
  bool shows_objects; /* That tab has been drawn in this frame. */
  Answer answer;      /* That a key has given to the question. */
  bool save_failed;   /* Since the question was asked. */
};

static const char *get_clipboard(void *window) { return window_clipboard(window); }
static void set_clipboard(void *window, const char *text) { window_set_clipboard(window, text); }

Panel *panel_create(Window *window, Actor actor) {
  Panel *panel = NEW(Panel, 1);
  panel->gui = gui_create((GuiClipboard){get_clipboard, set_clipboard, window},
                          (GuiFont){.points = GUI_FONT_POINTS});
  panel->aspect = 1;
  panel->editor.history.actor = actor;
  panel->viewport = (Viewport){.editor = &panel->editor, .inspector = &panel->inspector};
  return panel;
}

void panel_destroy(Panel *panel) {
  gui_destroy(panel->gui);
  text_free(&panel->font);
  editor_free(&panel->editor);
  objects_tab_free(&panel->objects);
  viewport_free(&panel->viewport);
  console_free(&panel->console);
  overlay_free(&panel->overlay);
  free(panel);
}

void panel_show(Panel *panel, bool is_shown) {
  panel->hidden = !is_shown, panel->wants_unfold = is_shown;
}
bool panel_is_shown(const Panel *panel) { return !panel->hidden; }
void panel_drop_overlay(Panel *panel) { panel->overlay_dropped = true; }

void panel_echo(void *panel, const char *line) {
  console_add(&((Panel *)panel)->console, GUI_PLAIN, line);
}

void panel_tell(Panel *panel, const char *message) {
  editor_say(&panel->editor, true, "%s", message);
  panel_show(panel, true);
}

void panel_add_model(Panel *panel, const PanelScene *scene, const char *path) {
  if (!scene->world || scene->goal || scene->playback->is_asking)
    editor_say(&panel->editor, true, "%s was not added, because no scene is playing.",
               path_name(path));
  else
    editor_add_model(&panel->editor, path, inspector_view(scene));
  fprintf(stderr, "%s\n", text_string(&panel->editor.status));
  panel_show(panel, true);
}

static bool use_shortcut(Panel *panel, const char *key, bool typing) {
  /* A drag would go on with whichever item had taken its own one's place. */
  bool is_busy = typing || panel->editor.is_dragging,
       edits = !is_busy && !panel->hidden && editor_selected(&panel->editor);
  if (strcmp(key, "f1") == 0)
    panel->overlay_hidden = panel->hidden = !panel->hidden;
  else if (strcmp(key, "f2") == 0)
    panel->wants_inspector = true;
  else if (panel->control && strcmp(key, "s") == 0)
    panel->wants_save = true;
  else if (panel->control && strcmp(key, "z") == 0 && !is_busy)
    *(panel->shift ? &panel->wants_redo : &panel->wants_undo) = true;
  else if (panel->control && strcmp(key, "y") == 0 && !is_busy)
    panel->wants_redo = true;
  else if (panel->control && strcmp(key, "d") == 0 && edits)
    panel->objects.sheet.wish = WISH_DUPLICATE;
  else if (strcmp(key, "delete") == 0 && edits)
    panel->objects.sheet.wish = WISH_DELETE_SELECTION, panel->wants_unfold = true;
  else if (panel->control && strcmp(key, "f") == 0)
    panel->objects.wants_focus = true, panel->hidden = false;
  else
    return false;
  return true;
}

static bool take_key(Panel *panel, const WindowEvent *whole, bool shown, bool is_asking) {
  const InputEvent *event = &whole->input;
  const char *key = whole->letter >= 0 ? input_key_name(whole->letter) : "";
  bool is_function_key = event->code >= input_key_index("f1");
  bool typing = shown && gui_is_typing();
  if (strcmp(key, "control") == 0) panel->control = event->down;
  if (strcmp(key, "shift") == 0) panel->shift = event->down;
  if (is_asking && event->down && !panel->answer) panel->answer = question_key(key, panel->control);
  bool used = event->down && !is_asking && use_shortcut(panel, key, typing);
  if (used && panel->objects.wants_focus) gui_expect_focus(panel->gui);
  if (!used) gui_add_key(panel->gui, key, event->down);
  return used || strcmp(key, "escape") == 0 ||
         (event->down && !is_function_key && shown && gui_wants_keys(panel->gui));
}

static bool take_pointer(Panel *panel, const InputEvent *event) {
  if (event->kind != INPUT_WHEEL) {
    panel->pointer = event->pointer;
    gui_add_pointer(panel->gui, event->pointer.x, event->pointer.y);
  }
  bool over = gui_wants_pointer(panel->gui, panel->pointer.x, panel->pointer.y);
  if (event->kind == INPUT_MOTION) return panel->dragging;
  if (event->kind == INPUT_WHEEL) {
    gui_add_wheel(panel->gui, event->wheel);
    return over;
  }
  gui_add_button(panel->gui, event->code, event->down);
  panel->dragging = event->down && over;
  if (panel->dragging && !gui_tools_are_at(panel->pointer)) gui_expect_focus(panel->gui);
  return panel->dragging;
}

bool panel_take_event(Panel *panel, const WindowEvent *event, const PanelScene *scene) {
  if (event->character) {
    gui_add_character(panel->gui, event->character);
    return true;
  }
  const InputEvent *input = &event->input;
  /* At once, because by its turn in the Gui the seek may be over, and it would quit. */
  if (scene->goal && input->kind == INPUT_KEY && input->down &&
      input->code == input_key_index("escape")) {
    scene->playback->cancel = true;
    return true;
  }
  if (viewport_take_escape(&panel->viewport, input)) return true;
  bool is_asking = scene->playback->is_asking;
  bool taken = input->kind == INPUT_KEY
                   ? take_key(panel, event, !panel->hidden && !scene->goal, is_asking)
                   : take_pointer(panel, input);
  taken |= viewport_take_event(&panel->viewport, event, scene, taken);
  /* The inspection camera still hears of releases, or it would fly on afterward. */
  bool is_release = (input->kind == INPUT_KEY || input->kind == INPUT_BUTTON) && !input->down;
  if (is_asking && !is_release) return true;
  /* At once, because the very next event may be meant for the inspection camera. */
  if (panel->wants_inspector && scene->world) inspector_toggle(&panel->inspector, scene);
  panel->wants_inspector = false;
  return taken || (scene->playback->inspecting &&
                   inspector_take_event(&panel->inspector, input, panel->aspect));
}

static bool button(const char *label, bool enabled, const char *tooltip) {
  bool pressed = gui_button(label, enabled);
  if (gui_is_hovered()) gui_tooltip(tooltip);
  gui_same_line();
  return pressed;
}

static void draw_toolbar(Panel *panel, const PanelScene *scene) {
  Playback *playback = scene->playback;
  char label[48];
  playback->paused ^= button(playback->paused ? "Play ###pause" : "Pause###pause", true, "F6");
  if (button("Step", true, "One tick. F7")) playback->paused = playback->step = true;
  playback->restart |= button("Restart", true, "From the beginning, keeping unsaved values. F5");
  panel->wants_undo |= button("Undo", panel->editor.history.done.count > 0, "Ctrl+Z");
  panel->wants_redo |= button("Redo", panel->editor.history.undone.count > 0, "Ctrl+Shift+Z");
  int unsaved = unsaved_count(scene->world);
  snprintf(label, sizeof label, "Save %d###save", unsaved);
  panel->wants_save |=
      button(label, unsaved > 0, "Writes your changes into the scene file. Ctrl+S");
  snprintf(label, sizeof label, "%.2f s", scene->world->time);
  gui_label(GUI_DIM, label);

  time_bar_draw(&panel->time_bar, scene);
  gui_label(GUI_PLAIN, "Time scale");
  gui_value_column(0);
  if (gui_numbers(&playback->time_scale, 1, 0.01, 10, "%.2fx", true))
    playback->time_scale = clamp(playback->time_scale, 0, 100);
  bool inspecting = playback->inspecting;
  panel->wants_inspector |= gui_checkbox("Inspect (F2)", &inspecting);
  gui_same_line();
  gui_checkbox("Wireframe", &playback->wireframe);
  gui_same_line();
  gui_checkbox("Axes", &playback->axes);
  if (playback->inspecting) inspector_draw(scene, &panel->editor);
}

static void draw_tabs(Panel *panel, const PanelScene *scene) {
  const int most_status_rows = 5;
  const Text *status = &panel->editor.status;
  int rows = status->length ? clamp_int(gui_rows_of(status->data), 1, most_status_rows) : 0;
  if (!gui_begin_tabs()) return;
  if (gui_begin_tab("Objects", objects_tab_wants_showing(&panel->objects, &panel->editor))) {
    panel->shows_objects = true;
    objects_tab_draw(&panel->objects, &panel->editor, inspector_view(scene), rows);
    gui_end_tab();
  }
  if (gui_begin_tab("Timing", false)) {
    scene->playback->timing = true;
    timing_tab_draw(&panel->timing, scene, rows);
    gui_end_tab();
  }
  if (gui_begin_tab("Console", false)) {
    console_draw(&panel->console, scene->actor, rows);
    gui_end_tab();
  }
  gui_end_tabs();
  if (!rows || !status->length) return;
  gui_begin_region("status", 0);
  gui_text(panel->editor.troubled ? GUI_ERROR : GUI_DIM, status->data);
  gui_end_region(false);
}

static bool save(Panel *panel) {
  bool saved = editor_save(&panel->editor);
  fprintf(stderr, "%s\n", text_string(&panel->editor.status));
  return saved;
}

const char *panel_save(Panel *panel) {
  save(panel);
  return text_string(&panel->editor.status);
}

static void act(Panel *panel, const PanelScene *scene, unsigned escaped_field,
                double frame_seconds) {
  Editor *editor = &panel->editor;
  if (panel->wants_inspector) inspector_toggle(&panel->inspector, scene);
  if (scene->playback->inspecting)
    inspector_fly(&panel->inspector, &scene->playback->inspection, frame_seconds);
  Pose view = inspector_view(scene);
  /* From here on, the scene's `world` may be gone. */
  if (escaped_field && escaped_field == panel->objects.sheet.field) editor_cancel_gesture(editor);
  editor_apply(editor);
  objects_tab_act(&panel->objects, editor, view);
  if (panel->wants_undo) editor_undo(editor);
  if (panel->wants_redo) editor_redo(editor);
  if (panel->wants_save) save(panel);
  /* What was not done must not go unseen. */
  if ((panel->wants_undo || panel->wants_redo || panel->wants_save) && editor->troubled)
    panel_show(panel, true);
  if (!gui_busy_field() && !editor->is_dragging) editor_end_gesture(editor);
}

static bool would_lose_work(const Panel *panel, const PanelScene *scene) {
  return (panel->editor.history.is_used || panel->console.history.count) && scene->world &&
         unsaved_count(scene->world) > 0;
}

void panel_ask_to_quit(Panel *panel, const PanelScene *scene) {
  Playback *playback = scene->playback;
  if (playback->is_asking) return;
  playback->is_asking = would_lose_work(panel, scene);
  playback->quit = !playback->is_asking;
  panel->answer = ANSWER_NONE, panel->save_failed = false;
  if (playback->is_asking) question_print(scene);
}

/* The question stays while anything is unsaved, so neither a failure nor a part left out quits. */
static void ask(Panel *panel, const PanelScene *scene, bool escaped) {
  Playback *playback = scene->playback;
  Answer answer =
      question_draw(scene, panel->save_failed ? text_string(&panel->editor.status) : NULL);
  if (!answer) answer = escaped && !scene->has_ended ? ANSWER_CANCEL : panel->answer;
  panel->answer = ANSWER_NONE;
  if (answer == ANSWER_SAVE) panel->save_failed = !save(panel);
  if (answer == ANSWER_CANCEL)
    playback->is_asking = false;
  else
    playback->quit = answer == ANSWER_DISCARD || !would_lose_work(panel, scene);
}

/* For an Escape that found no field or menu to close. */
static void use_escape(Panel *panel, const PanelScene *scene) {
  if (panel->shows_objects && panel->objects.search[0])
    panel->objects.search[0] = '\0';
  else if (!viewport_back_out(&panel->viewport, scene))
    scene->playback->escape = true;
}

/* Not before it is needed, since a browser has to fetch it. Without it Dear ImGui's own will do. */
static void seek_font(Panel *panel, const PanelScene *scene) {
  const int most_bytes = 16 << 20, letter_points = 15;
  if (panel->has_sought_font) return;
  panel->has_sought_font = true;
  char *folder = data_folder_built(scene->sources->data_folder, "fonts"),
       *path = text_format("%s/DejaVuSans.ttf", folder);
  Report ignored = {0};
  if (file_read(path, most_bytes, &panel->font, &ignored))
    gui_set_font(panel->gui,
                 (GuiFont){panel->font.data, panel->font.length, GUI_FONT_POINTS, letter_points});
  report_clear(&ignored);
  free(path);
  free(folder);
}

void panel_prepare(Panel *panel, const PanelScene *scene, Shot *shot) {
  viewport_prepare(&panel->viewport, scene, shot);
}

void panel_draw(Panel *panel, const PanelScene *scene, WindowSize size, double frame_seconds) {
  panel->aspect = (double)size.width / size.height;
  timing_tab_add(&panel->timing, frame_seconds);
  if (overlay_update(&panel->overlay, scene->problems, scene->sources))
    panel->overlay_hidden = false;
  scene->playback->timing = false;
  scene->playback->is_held = panel->dragging || panel->editor.is_dragging;

  if (!panel->hidden || scene->playback->is_asking) seek_font(panel, scene);
  GuiEscape escape =
      gui_begin_frame(panel->gui, size.width, size.height, size.scale, frame_seconds);
  bool is_asking = scene->playback->is_asking;
  /* A world that is on its way to a moment is not for editing. */
  bool editable = scene->world && !scene->goal && !is_asking;
  panel->shows_objects = false;
  if (scene->goal) time_bar_draw_progress(scene);
  PanelPlace place = {.is_shown = editable && !panel->hidden};
  if (place.is_shown) {
    place.is_unfolded =
        gui_begin_panel("Eelgrass  (F1 hides)", panel->objects.wants_focus || panel->wants_unfold);
    place.corner = gui_window_corner();
    if (place.is_unfolded) {
      draw_toolbar(panel, scene);
      draw_tabs(panel, scene);
    }
    gui_end_window();
    panel->wants_unfold = false;
  }
  viewport_draw(&panel->viewport, scene, size, place);
  if (!panel->overlay_hidden && !panel->overlay_dropped)
    overlay_draw(&panel->overlay, scene->world != NULL);
  if (is_asking)
    ask(panel, scene, escape.is_unused);
  else if (escape.is_unused)
    use_escape(panel, scene);
  gui_end_frame(panel->gui);
  /* A moment that was being chosen is given up. */
  if (escape.field || !editable) panel->time_bar.choosing = false;
  if (escape.field) scene->playback->go = false;
  if (editable) act(panel, scene, escape.field, frame_seconds);
  panel->wants_inspector = panel->wants_undo = panel->wants_redo = panel->wants_save = false;
  panel->objects.sheet.wish = WISH_NOTHING;
}
