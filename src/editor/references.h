/* What names an object: other objects' parameters, and scripts. */
#pragma once

#include "world/world.h"

/* Whether the value of a parameter that names objects has this name in it. */
bool value_names(const Value *value, const char *name);
/* A copy with `new_name` in its place. With NULL it is left out of a list, and is otherwise null.
 */
Value value_renamed(const Value *value, const char *name, const char *new_name);

/* Adds each `object.parameter` that names it now, with commas between. Returns how many. */
int references_describe(const World *world, const char *name, Text *text);
/* Adds a note for each line of a script that has `scene.NAME`, or the name as a string. */
void references_in_scripts(const World *world, const char *name, Report *notes);
