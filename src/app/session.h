/* One scene being played: its world and scripts, and the transaction that replaces them. */
#pragma once

#include "app/options.h"
#include "app/stats.h"
#include "script/script.h"

typedef struct Session {
  const Options *options;
  Host host;
  Renderer *renderer; /* NULL with no OpenGL. */
  ScriptOptions script_options;
  const char *scene_path;

  World *world; /* NULL until a load succeeds. */
  Scripts *scripts;
  ARRAY(InputEvent) input; /* Waiting for the next tick. */
  Report problems;         /* Since the last good load began. Each has been printed. */
  Stats stats;
} Session;

typedef enum LoadKind {
  LOAD_RELOAD, /* Applies what has been edited to the running world, if there is one. */
  LOAD_RESTART /* Starts from the beginning, keeping only the panel's unsaved values. */
} LoadKind;

/* Fails only if there is no such scene, which it prints. Either way, end with session_free. */
bool session_init(Session *session, const Options *options, const char *data_folder);
/* Call once an OpenGL context is current, and before the first load. */
void session_start_renderer(Session *session, Quality quality);
void session_free(Session *session);

/* These four print what goes wrong, add it to `problems`, and return false. */
/* Unless it swaps in a new world, nothing has changed. */
bool session_load(Session *session, LoadKind kind);
bool session_tick(Session *session);
bool session_draw(Session *session, Shot shot);
/* Writes the picture last drawn. */
bool session_save_picture(Session *session, const char *path, int width, int height);

/* Prints the report and moves it to `problems`. Tells whether it was empty. */
bool session_note(Session *session, Report *report);
/* Whether a script has asked to end the run, and with what status. */
bool session_wants_quit(const Session *session, int *status);
/* The exit status that `problems` calls for. */
int session_failure_status(const Session *session);
