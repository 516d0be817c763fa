/* A widget for each kind of parameter. They edit Values, and leave checking to the tables. */
#pragma once

#include "world/world.h"

typedef struct FieldContext {
  const Object *object; /* Whose parameter it is. */
  Strings *files;       /* Those of the list that is open. */
} FieldContext;

/* Draws the value's field after its label, with room for `buttons` more on the line. Tells whether
 * the user has changed it. */
bool field_edit(const FieldContext *context, const Param *param, Value *value, int buttons);
bool field_is_list(const Param *param);
