/* Notices saves by comparing stamps. A scene has a few dozen files, so a look costs well under a
 * millisecond, and it works for every way of saving and on every file system. */
#pragma once

#include "io/sources.h"

/* All-zero is a new watch. */
typedef struct Watch {
  uint64_t seen; /* A hash of the changed files' stamps at the latest look. */
  double since;  /* When they first looked so. */
} Watch;

/* Whether a file differs from what the latest load read, and has stopped changing. It may block for
 * a few milliseconds to see a save through. */
bool watch_wants_reload(Watch *watch, const Sources *sources);
