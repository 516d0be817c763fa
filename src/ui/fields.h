/* A widget for each kind of parameter. They edit Values, and leave checking to the tables. */
#pragma once

#include "world/world.h"

typedef struct FieldContext {
  const World *world;
  Vec3 eye; /* Where a new point goes. */
} FieldContext;

/* Draws the value's field after its label, with room for `buttons` more on the line. Tells whether
 * the user has changed it. */
bool field_edit(const FieldContext *context, const Param *param, Value *value, int buttons);
bool field_is_list(const Param *param);
/* Draws the rows of a list, each on a line of its own. */
bool field_edit_items(const FieldContext *context, const Param *param, Value *value);
/* To the millimetre, so that a saved file stays readable. */
Value field_point(Vec3 point);
