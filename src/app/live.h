/* What a window and --watch share: ticks paced by the wall clock, and reloads on save. */
#pragma once

#include "app/session.h"
#include "platform/watch.h"

typedef struct Live {
  Session *session;
  Watch watch;
  double clock; /* When it last advanced. */
  double owed;  /* The share of a tick that has passed since the last one. */
  int64_t frames;
  int status;
} Live;

/* Makes the first load. False if the command line is at fault, which no save could mend. */
bool live_start(Live *live, Session *session);
/* Tells whether a new world was swapped in. */
bool live_load(Live *live, LoadKind kind);
/* Reloads if a file has been saved, and tells whether a new world was swapped in. */
bool live_follow_saves(Live *live);
/* Runs the ticks that are due, with scene time passing at `rate`. */
void live_advance(Live *live, double rate);
/* Whether to stop, leaving the exit status in `status`. */
bool live_is_over(Live *live);
