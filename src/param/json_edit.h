/* Changing one value in a JSON text, and nothing else: comments, order and layout stay. */
#pragma once

#include "param/json.h"

/* Makes the member at `keys` equal `value`, adding whatever is missing on the way to it. Inside a
 * list, only the items that differ are touched. With NULL for `value` the member is removed.
 * Fails if the text is not JSON. */
bool json_edit(Text *text, const char *const *keys, int key_count, const Value *value,
               const char *file, Report *report);
/* Gives the member at `keys`, if there is one, a key that needs no escapes. */
bool json_rename(Text *text, const char *const *keys, int key_count, const char *name,
                 const char *file, Report *report);
