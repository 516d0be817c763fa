/* The actions of the present run, and a place among them. What lies behind has made the world as it
 * is. What lies ahead comes from a recording, or from before the time bar went back. */
#pragma once

#include "replay/recording.h"

typedef struct Timeline {
  Tape tape;
  int next;       /* The first action that has not been done. */
  bool is_replay; /* It was read from a file, and nobody has taken over. */
  bool is_full;   /* An action has been left out, so the tape ends there. */
  bool rewritten; /* The tape has changed other than at its end. */
} Timeline;

/* For a restart. It keeps the panel's unsaved values in `before`, which may be NULL. */
Timeline timeline_begin(const World *before, double aspect);
/* For running the same actions again from the start, with the files as they now are. Whatever the
 * user has tuned in `present` is as they left it by `tick`, so that going back loses no work. */
Timeline timeline_rewind(const Timeline *timeline, const World *present, int64_t tick);
void timeline_free(Timeline *timeline);

/* Passes the next action and returns it, if it is due. Input is due only as a tick starts. */
const Action *timeline_due(Timeline *timeline, int64_t tick, bool starting);
/* Drops the last action if it is a reload of this run. The time bar needs only the latest one. */
void timeline_forget_reload(Timeline *timeline);
/* Adds a copy of an action that has just been done. It overrules later edits of its parameter. */
void timeline_add(Timeline *timeline, const Action *action, int64_t tick);
/* Says that the run has come, or is about to come, as far as `tick`. */
void timeline_reach(Timeline *timeline, int64_t tick);
/* Forgets what lies ahead of `tick`. */
void timeline_cut(Timeline *timeline, int64_t tick);
/* Whether the state agrees with the tape, if that knows. With `correct`, the tape learns it. */
bool timeline_check(Timeline *timeline, int64_t tick, uint64_t hash, bool correct);
