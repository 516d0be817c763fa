/* Undo and redo. A change holds the state to go to, and going there leaves it holding the state
 * that was left. So doing, undoing and redoing are one thing. */
#pragma once

#include "replay/action.h"
#include "scene/amendments.h"

typedef struct Change {
  int step;        /* Changes that share this are undone together. */
  Value amendment; /* Its `from` is filled in when it is made. */

  /* While the panel's value is unsaved, this stands in for the amendment. */
  const ObjectType *type; /* NULL once it is saved, and for any other change. */
  Value value;
  bool is_tuned;
  bool restores;    /* Untuned, it has `value` again, rather than what the load gave. */
  bool is_scripted; /* A script made the object, so it is never saved. */
} Change;

typedef ARRAY(Change) Changes;

/* It starts all-zero, but for its actor. */
typedef struct History {
  Actor actor;
  Changes done, undone;
  int step;        /* That which is being made. */
  FileStamp saved; /* The file's before the latest save, which a world has until it is reloaded. */
  bool is_used; /* The user has edited something. What a replay edits is safe in its recording. */
} History;

void history_free(History *history);
void history_act(const History *history, Action action, Report *report);

/* Gives a parameter the panel's value, or with NULL takes that away. */
bool history_tune(History *history, Object *object, int index, const Value *value, Report *report);

/* A plan is the changes of one step, in order. */
void plan_amendment(Changes *plan, Amendment amendment);
/* As history_tune. */
void plan_tuning(Changes *plan, const Object *object, int index, const Value *value);
/* Makes them all or none, and frees the plan. */
bool history_carry_out(History *history, Changes *plan, Report *report);

void history_end_step(History *history);
/* Takes back the step that is being made. */
void history_cancel_step(History *history, Report *report);
bool history_undo(History *history, Report *report);
bool history_redo(History *history, Report *report);
/* The panel's values are the file's now, so going back to an earlier one takes an amendment. */
void history_note_save(History *history);
