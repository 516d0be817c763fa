/* Whatever reaches a simulation from outside it. The same actions at the same ticks give the same
 * run, which is all that a replay and the time bar need. */
#pragma once

#include "world/world.h"

typedef enum ActionKind {
  ACTION_INPUT,   /* A key, a button, the pointer or the wheel. It waits for the next tick. */
  ACTION_ASPECT,  /* The picture has a new shape. */
  ACTION_KEEP,    /* A panel value that a restart has kept. It is part of the load. */
  ACTION_EDIT,    /* The panel writes a value, and pins it. */
  ACTION_RESET,   /* The panel gives a parameter back to the files. */
  ACTION_RESTORE, /* An undo writes a value, and pins nothing. */
  ACTION_COMMIT,  /* The end of a batch of those three. */
  ACTION_SAVE,    /* The panel's values are now the file's. */
  ACTION_LUA,     /* A line in the console. */
  ACTION_RELOAD,
  ACTION_AMEND,  /* The panel adds, renames or deletes objects. The scene reloads with that. */
  ACTION_AMENDED /* The amendments that a restart has kept. It is part of the load. */
} ActionKind;

/* One that is in a Tape owns its strings and its value. */
typedef struct Action {
  int64_t tick; /* How many ticks had run. */
  ActionKind kind;
  bool is_live; /* Made by whoever is at the window, not read from a file. */
  InputEvent input;
  char *object, *param;
  Value value; /* The parameter's, the aspect ratio, the line of Lua, or the amendments. */
} Action;

/* How the editor and the panel change a scene. `answer` gets the values of a line of Lua. */
typedef struct Actor {
  void (*act)(void *context, const Action *action, Text *answer, Report *report);
  void *context;
  World *const *world; /* Where the present one is kept. */
} Actor;

static inline bool action_amends(const Action *action) {
  return action->kind == ACTION_AMEND || action->kind == ACTION_AMENDED;
}

static inline bool action_is_kept(const Action *action) {
  return action->kind == ACTION_KEEP || action->kind == ACTION_AMENDED;
}

Action action_copy(const Action *action);
void action_free(Action *action);
/* Whether both are about one parameter. */
bool actions_overlap(const Action *a, const Action *b);
/* The parameter that an action is about, or the value that waits for it, or NULL. */
const Slot *action_slot(const Action *action, const World *world);
/* Does an action of the panel's, from ACTION_KEEP to ACTION_COMMIT. */
void action_tune(const Action *action, World *world, const char *scene_path, Report *report);
