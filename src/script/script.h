/* A world's Lua: its scripts, their callbacks and their shared `state`. A Scripts belongs to one
 * world and goes when that does. No Lua error or longjmp gets past these functions. */
#pragma once

#include "script/functions.h"
#include "script/options.h"
#include "script/state_hash.h"
#include "world/world.h"

typedef struct Scripts Scripts;

Scripts *scripts_create(World *world, ScriptOptions options);
void scripts_destroy(Scripts *scripts);
/* Before any script runs: starts `state` as a deep copy of another's. */
bool scripts_copy_state(Scripts *scripts, Scripts *from, Report *report);
/* Runs a script's top-level code. `path` must outlive the world. */
bool scripts_run_file(Scripts *scripts, const char *path, Report *report);
/* Runs one line for the console, commits the world, and adds the line's values to `answer`. */
bool scripts_run_line(Scripts *scripts, const char *line, Text *answer, Report *report);

/* These call each script's callback in turn, and commit the world after each. One that fails is
 * reported and never called again; the others still run. */
bool scripts_update(Scripts *scripts, double dt, Report *report);
bool scripts_input(Scripts *scripts, const InputEvent *event, Report *report);
/* Whether any has an on.pointer. */
bool scripts_take_clicks(const Scripts *scripts);

/* Whether a script has called player.quit, and with what status. */
bool scripts_want_quit(const Scripts *scripts, int *status);

/* The path of a script or a module that has been loaded, in that order. NULL past the last. */
const char *scripts_file(const Scripts *scripts, int index);
/* A line for each call of player.hint, for the list of controls. */
const char *scripts_hints(const Scripts *scripts);
