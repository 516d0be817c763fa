/* The build without Dear ImGui. Errors still reach the terminal and the window's title. */
#include "ui/chooser.h"
#include "ui/panel.h"

Panel *panel_create(Window *window, Actor actor) {
  (void)window, (void)actor;
  return NULL;
}

void panel_destroy(Panel *panel) { (void)panel; }

void panel_show(Panel *panel, bool is_shown) { (void)panel, (void)is_shown; }

bool panel_is_shown(const Panel *panel) {
  (void)panel;
  return false;
}

void panel_drop_overlay(Panel *panel) { (void)panel; }

bool panel_take_event(Panel *panel, const WindowEvent *event, const PanelScene *scene) {
  (void)panel, (void)event, (void)scene;
  return false;
}

void panel_prepare(Panel *panel, const PanelScene *scene, Shot *shot) {
  (void)panel, (void)scene, (void)shot;
}

void panel_draw(Panel *panel, const PanelScene *scene, WindowSize size, double frame_seconds) {
  (void)panel, (void)scene, (void)size, (void)frame_seconds;
}

const char *panel_save(Panel *panel) {
  (void)panel;
  return "";
}

void panel_ask_to_quit(Panel *panel, const PanelScene *scene) {
  (void)panel;
  scene->playback->quit = true;
}

void panel_echo(void *panel, const char *line) { (void)panel, (void)line; }

void panel_tell(Panel *panel, const char *message) { (void)panel, (void)message; }

void panel_add_model(Panel *panel, const PanelScene *scene, const char *path) {
  (void)panel, (void)scene;
  report_warning((Place){.file = path},
                 "this player is built without the editor, which adds models");
}

Chooser *chooser_create(Window *window, const Choice *choices, int count, const char *font) {
  (void)window, (void)choices, (void)count, (void)font;
  return NULL;
}

void chooser_destroy(Chooser *chooser) { (void)chooser; }

void chooser_take_event(Chooser *chooser, const WindowEvent *event) { (void)chooser, (void)event; }

int chooser_draw(Chooser *chooser, WindowSize size, const char *notice) {
  (void)chooser, (void)size, (void)notice;
  return CHOSE_TO_QUIT;
}
