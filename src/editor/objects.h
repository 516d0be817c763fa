/* Adding, copying, renaming and deleting objects. Each is one step of the history, swaps in a new
 * world if it succeeds, and says in the editor's `status` what it did or why not. */
#pragma once

#include "editor/editor.h"

/* `entry` is as a scene file has it; see newcomer.h. The object gets a free name that starts with
 * `stem`, and is selected. */
bool editor_add(Editor *editor, const char *stem, const Value *entry);
bool editor_duplicate(Editor *editor, const char *name);
/* References follow. */
bool editor_rename(Editor *editor, const char *name, const char *new_name);
/* References to it are cleared. */
bool editor_delete(Editor *editor, const char *name);

/* These say beforehand what would be refused. */
bool editor_check_name(const World *world, const char *name, Report *report);
/* Whether the files can rename or delete it. */
bool editor_check_owned(const Object *object, Report *report);
