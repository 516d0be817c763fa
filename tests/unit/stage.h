/* A whole session with no OpenGL, on a scene.json and a main.lua in a scratch folder. Its data
 * folder is the project's root, where the tests run. */
#pragma once

#include "scratch.h"
#include "session/session.h"

typedef struct Stage {
  Options options;
  Session session;
  Sources scratch;
} Stage;

static inline void stage_write(Stage *stage, const char *name, const char *text) {
  scratch_write(&stage->scratch, name, text);
}

/* Nothing is loaded yet. */
static inline void stage_open(Stage *stage) {
  scratch_open(&stage->scratch);
  stage_write(stage, "scene.json", "");
  char *arguments[] = {"player", "--threads=1", stage->scratch.data_folder};
  assert_true(options_parse(&stage->options, COUNT_OF(arguments), arguments, &(Report){0}));
  assert_true(session_init(&stage->session, &stage->options, "."));
}

static inline void stage_close(Stage *stage) {
  session_free(&stage->session);
  options_free(&stage->options);
  scratch_close(&stage->scratch);
}

/* Runs a line as a callback would, and tells whether it ran without an error. */
static inline bool stage_run(Stage *stage, const char *line) {
  Report report = {0};
  Text answer = {0};
  bool ran = scripts_run_line(stage->session.scripts, line, &answer, &report);
  text_free(&answer);
  report_clear(&report);
  return ran;
}

/* Of the world and of `state`. */
static inline uint64_t stage_hash(Stage *stage) { return scripts_hash(stage->session.scripts); }
