/* Keeps the file of --record in step with the run. Each change is one write that ends in the file's
 * closing brackets, so the file is whole JSON whenever the player dies. A take is kept under a
 * numbered name before any of it is written over. */
#pragma once

#include "export/keeper.h"
#include "replay/timeline.h"

/* All-zero records nothing. */
typedef struct Recorder {
  const char *path, *scene;
  Handle *file; /* NULL until the first write. */
  bool failed;
  Written written;
  size_t rows_end; /* Where the tail starts in the file. */
  Text tail, added;
  int64_t ticks;          /* In the file. */
  ARRAY(uint64_t) played; /* A hash of each thing that the user does in it. */
} Recorder;

/* After a failure, which it reports once, the file stays as it last was. */
void recorder_update(Recorder *recorder, Keeper *keeper, const Setup *setup, Timeline *timeline,
                     Report *report);
void recorder_free(Recorder *recorder);
