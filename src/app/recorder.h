/* Keeps the file of --record in step with the run. Each change is one write that ends in the file's
 * closing brackets, so the file is whole JSON whenever the player dies. */
#pragma once

#include "scene/timeline.h"

/* All-zero records nothing. */
typedef struct Recorder {
  const char *path, *scene;
  bool is_open, failed;
  int descriptor;
  Written written;
  size_t rows_end; /* Where the tail starts in the file. */
  Text tail, added;
} Recorder;

/* After a failure, which it reports once, the file stays as it last was. */
void recorder_update(Recorder *recorder, const Setup *setup, Timeline *timeline, Report *report);
void recorder_free(Recorder *recorder);
