/* Everything drawn over the picture in a window: the panel, the console and the error overlay.
 * `make PANEL=0` builds no_panel.c in its place. */
#pragma once

#include "display/window.h"
#include "render/renderer.h"
#include "replay/action.h"

typedef struct Panel Panel;

/* How the scene is being played and viewed. None of it is part of the simulation. */
typedef struct Playback {
  bool paused;
  double time_scale;
  bool looping, is_held; /* A loop does not go round while a slider is held. */
  double loop[2];        /* In seconds from the start. */
  bool wireframe, axes, timing;
  bool inspecting;
  Pose inspection;

  bool is_asking; /* Whether to save before quitting. The scene waits for the answer. */
  bool quit;

  /* Requests, which the main loop clears. */
  bool step, restart, take_over, cancel;
  bool escape; /* It was pressed, and the panel had nothing to close. */
  bool go;     /* To `moment`, in seconds from the start. */
  double moment;
} Playback;

/* How the panel changes the scene. `answer` gets the values of a line of Lua. */
typedef struct Actor {
  void (*act)(void *context, const Action *action, Text *answer, Report *report);
  void *context;
} Actor;

typedef struct PanelScene {
  World *world; /* NULL while the scene has never loaded. */
  Actor actor;
  Renderer *renderer;
  const char *path;
  const Report *problems;
  const Reach *reach;
  Playback *playback;
  int64_t last_tick; /* As far as the run has been, or a recording goes. */
  int64_t goal;      /* The tick that it is on its way to, or 0. */
  bool has_ended;    /* The run is over, so there is nothing to go back to. */
} PanelScene;

Panel *panel_create(Window *window);
void panel_destroy(Panel *panel);
/* Tells whether the event is the panel's alone. */
bool panel_take_event(Panel *panel, const WindowEvent *event, const PanelScene *scene);
/* Draws into the window, and applies what the user has done. */
void panel_draw(Panel *panel, const PanelScene *scene, WindowSize size, double frame_seconds);
/* Sets `quit` in the Playback, or `is_asking` if the user's work would be lost. */
void panel_ask_to_quit(Panel *panel, const PanelScene *scene);
/* For ScriptOptions.echo, with the panel as its context. */
void panel_echo(void *panel, const char *line);
