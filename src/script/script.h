/* A world's Lua: its scripts, their callbacks and their shared `state`. A Scripts belongs to one
 * world and goes when that does. No Lua error or longjmp gets past these functions. */
#pragma once

#include "world/world.h"

typedef struct Scripts Scripts;

typedef struct ScriptOptions {
  bool trust; /* Gives scripts io, os, debug and bytecode. */
  /* Also gets each line that a script prints. May be NULL. */
  void (*echo)(void *context, const char *line);
  void *echo_context;
} ScriptOptions;

Scripts *scripts_create(World *world, ScriptOptions options);
void scripts_destroy(Scripts *scripts);
/* Before any script runs: starts `state` as a deep copy of another's. */
bool scripts_copy_state(Scripts *scripts, Scripts *from, Report *report);
/* Runs a script's top-level code. `path` must outlive the world. */
bool scripts_run_file(Scripts *scripts, const char *path, Report *report);
/* Runs one line for the console, settles the world, and adds the line's values to `answer`. */
bool scripts_run_line(Scripts *scripts, const char *line, Text *answer, Report *report);

/* These call each script's callback in turn, and settle the world after each. One that fails is
 * reported and never called again; the others still run. */
bool scripts_update(Scripts *scripts, double dt, Report *report);
bool scripts_input(Scripts *scripts, const InputEvent *event, Report *report);

/* Whether a script has called player.quit, and with what status. */
bool scripts_want_quit(const Scripts *scripts, int *status);

/* What player.hash gives. */
uint64_t scripts_hash(Scripts *scripts);
/* For a recording, once a tick. It is scripts_hash while `state` is small. With a larger one it is
 * that only now and then, and otherwise leaves out the large tables, so that its cost is steady. */
uint64_t scripts_check(Scripts *scripts);
/* A line for each call of player.hint, for the list of controls. */
const char *scripts_hints(const Scripts *scripts);

/* What `on` and `player` hold, for the editor stubs and the reference. */
typedef struct ScriptFunction {
  const char *name, *doc;
  const char *arguments; /* As LuaLS writes them: "name: string, down: boolean". */
  const char *result;    /* A LuaLS type, or NULL. */
} ScriptFunction;

/* NULL past the last. */
const ScriptFunction *script_callback(int index);
const ScriptFunction *script_player_function(int index);
