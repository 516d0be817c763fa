/* Everything drawn over the picture in a window: the panel, the console and the error overlay.
 * `make PANEL=0` builds no_panel.c in its place. */
#pragma once

#include "ui/panel_scene.h"

typedef struct Panel Panel;

Panel *panel_create(Window *window, Actor actor);
void panel_destroy(Panel *panel);
/* As F1 does. */
void panel_show(Panel *panel, bool is_shown);
bool panel_is_shown(const Panel *panel);
/* From now on it leaves the scene's errors for its caller to show. */
void panel_drop_overlay(Panel *panel);
/* Tells whether the event is the panel's alone. */
bool panel_take_event(Panel *panel, const WindowEvent *event, const PanelScene *scene);
/* Before the scene is drawn: follows a drag in the picture, and adds the outline to `shot`. */
void panel_prepare(Panel *panel, const PanelScene *scene, Shot *shot);
/* Draws into the window, and applies what the user has done, which may swap in a new world. */
void panel_draw(Panel *panel, const PanelScene *scene, WindowSize size, double frame_seconds);
/* As Ctrl+S does. Returns its account of what was saved, which lasts until the next frame. */
const char *panel_save(Panel *panel);
/* Sets `quit` in the Playback, or `is_asking` if the user's work would be lost. */
void panel_ask_to_quit(Panel *panel, const PanelScene *scene);
/* For ScriptOptions.echo, with the panel as its context. */
void panel_echo(void *panel, const char *line);
/* Shows a message where the result of Save is shown. */
void panel_tell(Panel *panel, const char *message);
/* Adds a mesh that has been dropped on the window, which swaps in a new world. */
void panel_add_model(Panel *panel, const PanelScene *scene, const char *path);
