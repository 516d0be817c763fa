/* The user's work that no file holds yet: the panel's values and amendments, and the console's
 * edits. */
#pragma once

#include "world/world.h"

/* The panel's come first. */
typedef enum UnsavedKind {
  UNSAVED_TUNED,     /* Save writes these, and amendments. */
  UNSAVED_SCRIPTED,  /* Tuned, in an object that a script or the console made. */
  UNSAVED_ABSENT,    /* Tuned, in an object that has left the files. */
  UNSAVED_AMENDMENT, /* Its `value` is one of the world's amendments. */
  UNSAVED_CONSOLE_SET,
  UNSAVED_CONSOLE_MADE,
  UNSAVED_CONSOLE_REMOVED
} UnsavedKind;

/* It points into the world, and lasts until that changes. */
typedef struct Unsaved {
  UnsavedKind kind;
  const char *name, *param; /* `param` and `value` are NULL where it is about a whole object. */
  const Value *value;
  const Object *object; /* NULL if it is not in the world. */
} Unsaved;

typedef ARRAY(Unsaved) UnsavedList;

/* For the caller to ARRAY_FREE. */
UnsavedList unsaved_list(const World *world);
int unsaved_count(const World *world);
static inline bool unsaved_can_be_saved(const Unsaved *unsaved) {
  return unsaved->kind == UNSAVED_TUNED || unsaved->kind == UNSAVED_AMENDMENT;
}

/* Adds a note that says what it is, and why Save leaves it out if it does. */
void unsaved_explain(const Unsaved *unsaved, Report *notes);
/* All of it, one to a line: values as options for a shell, and objects as a scene file has them. */
void unsaved_describe(const World *world, Text *text);

/* What the world was before a line in the console. */
typedef struct ConsoleMark {
  uint64_t counter;
  bool *had; /* For each declaration, whether its object was there. */
} ConsoleMark;

/* Whatever is written, made or removed between these two is the console's edit. */
ConsoleMark unsaved_begin_line(World *world);
void unsaved_end_line(World *world, ConsoleMark mark);
