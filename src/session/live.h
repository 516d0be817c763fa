/* What a window and --watch share: ticks paced by the wall clock, reloads on save, and running
 * ahead to a moment. */
#pragma once

#include "io/watch.h"
#include "session/session.h"

typedef struct Live {
  Session *session;
  Watch watch;
  char *folder; /* The current one, which relative names rest on. */
  double clock; /* When it last advanced. */
  double owed;  /* The share of a tick that has passed since the last one. */
  int64_t frames;
  int status;
  bool is_broken;  /* The files did not load when last tried. */
  bool open_ended; /* It no longer stops where a replay does. */

  bool seeking; /* It is running to `goal` as fast as it can. */
  int64_t goal;
  Take left; /* What to go back to if the seek is cancelled. */
} Live;

/* Makes the first load. False if the command line is at fault, or names an output that the scene
 * reads. */
bool live_start(Live *live, Session *session);
/* Tells whether a new world was swapped in. After a start it seeks to --start. */
bool live_load(Live *live, LoadKind kind);
/* Reloads if a file has been saved, and tells whether a new world was swapped in. */
bool live_follow_saves(Live *live);
/* Restarts the present files, to replay the input up to `tick`. */
void live_seek(Live *live, int64_t tick);
void live_cancel_seek(Live *live);
/* Runs the ticks that are due, with scene time passing at `rate`; or some more of a seek. */
void live_advance(Live *live, double rate);
/* Lets exactly this much scene time pass, however long that takes. */
void live_advance_by(Live *live, double seconds);
/* Whether to stop, leaving the exit status in `status`. */
bool live_is_over(Live *live);
/* Gives up any seek. Call it after live_start, whatever that returned. */
void live_end(Live *live);
