/* One scene being played: its world and scripts, and the transaction that replaces them. */
#pragma once

#include "cli/options.h"
#include "export/recorder.h"
#include "script/script.h"
#include "session/progress.h"
#include "session/stats.h"

typedef struct Session {
  const Options *options;
  Host host;
  Renderer *renderer; /* NULL with no OpenGL. */
  ScriptOptions script_options;
  const char *scene_path;
  Setup setup; /* The command line's, over that of a recording being replayed. */

  World *world; /* NULL until a load succeeds. */
  Scripts *scripts;
  Timeline timeline;
  Recorder recorder;
  Keeper keeper;
  bool has_differed;       /* From the recording, which is said once. */
  ARRAY(InputEvent) input; /* Waiting for the next tick. */
  Report problems;         /* Since the last good load began. Each has been printed. */
  bool is_quiet;           /* Then none has been, and that is left to the caller. */
  Stats stats;
  Progress progress; /* Here so that it can make way for a message. */
} Session;

/* A run that has been set aside. */
typedef struct Take {
  World *world;
  Scripts *scripts;
  Timeline timeline;
  double aspect;
} Take;

typedef enum LoadKind {
  LOAD_RELOAD, /* Applies what has been edited to the running world, if there is one. */
  LOAD_RESTART /* Starts from the beginning, keeping only the panel's unsaved values. */
} LoadKind;

static inline int64_t tick_at(double seconds) { return (int64_t)round(seconds * TICKS_PER_SECOND); }

/* Fails only if there is no such scene or recording, or an output cannot be written, which it
 * prints. Either way, end with session_free. */
bool session_init(Session *session, const Options *options, const char *data_folder);
/* Call once an OpenGL context is current, and before the first load. */
void session_start_renderer(Session *session, Quality quality);
/* Replaces the renderer, unless the shaders do not build. */
bool session_change_quality(Session *session, Quality quality);
void session_free(Session *session);

/* These print what goes wrong, add it to `problems`, and return false. */
/* Unless it swaps in a new world, nothing has changed. */
bool session_load(Session *session, LoadKind kind);
/* Starts again with the same actions ahead, as timeline_rewind gives them for `tick`. If it swaps
 * in a new world, the run so far goes to `left`. */
bool session_rewind(Session *session, int64_t tick, Take *left);
bool session_tick(Session *session);
bool session_draw(Session *session, Shot shot);
/* Draws the present moment with all of --samples, and writes it to a name such as --output has. */
bool session_save_picture(Session *session, Shot shot, const char *name, int64_t number);

/* Does what the user asks, and adds it to the timeline. A line of Lua adds its values to `answer`,
 * and an amendment swaps in a new world. */
void session_act(Session *session, const Action *action, Text *answer, Report *report);
/* Whether the timeline, rather than the user, gives the next tick its input. */
bool session_is_replaying(const Session *session);
/* Whether this is a --replay that has come to its end. */
bool session_replay_is_over(const Session *session);
/* Exchanges the present run for one that was set aside. */
void session_swap(Session *session, Take *take);
void take_free(Take *take);
/* Checks the outputs against what the scene has read, and brings the file of --record up to date.
 * False if either has ever failed. */
bool session_record(Session *session);

/* Prints the report and moves it to `problems`. Tells whether it was empty. */
bool session_note(Session *session, Report *report);
/* Whether a script has asked to end the run, and with what status. */
bool session_wants_quit(const Session *session, int *status);
/* The exit status that `problems` calls for. */
int session_failure_status(const Session *session);
