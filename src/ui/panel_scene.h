/* What the main loop shows to the parts of the panel, and how they answer. */
#pragma once

#include "display/window.h"
#include "render/renderer.h"
#include "replay/action.h"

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

typedef struct PanelScene {
  World *world; /* NULL while the scene has never loaded. */
  Actor actor;
  Renderer *renderer;
  const char *path;
  const Report *problems;
  const Sources *sources;
  Playback *playback;
  int64_t last_tick; /* As far as the run has been, or a recording goes. */
  int64_t goal;      /* The tick that it is on its way to, or 0. */
  bool has_ended;    /* The run is over, so there is nothing to go back to. */
  bool takes_clicks; /* A script has an on.pointer. */
} PanelScene;
