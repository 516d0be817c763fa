/* Everything drawn over the picture in a window: the panel, the console and the error overlay.
 * `make PANEL=0` builds no_panel.c in its place. */
#pragma once

#include "platform/window.h"
#include "render/renderer.h"
#include "script/script.h"

typedef struct Panel Panel;

/* How the scene is being played and viewed. None of it is part of the simulation. */
typedef struct Playback {
  bool paused, step, restart; /* The last two are requests, which the main loop clears. */
  double time_scale;
  bool wireframe, axes, timing;
  bool inspecting;
  Pose inspection;
} Playback;

typedef struct PanelScene {
  World *world; /* NULL, as is `scripts`, while the scene has never loaded. */
  Scripts *scripts;
  Renderer *renderer;
  const char *path;
  const Report *problems;
  Playback *playback;
} PanelScene;

Panel *panel_create(Window *window);
void panel_destroy(Panel *panel);
/* Tells whether the event is the panel's alone. */
bool panel_take_event(Panel *panel, const WindowEvent *event, Playback *playback);
/* Draws into the window, and applies what the user has done. */
void panel_draw(Panel *panel, const PanelScene *scene, WindowSize size, double frame_seconds);
/* For ScriptOptions.echo, with the panel as its context. */
void panel_echo(void *panel, const char *line);
