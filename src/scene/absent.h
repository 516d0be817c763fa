/* The panel's values for objects that have left the files: cut to be pasted back, commented out, or
 * renamed. Each waits in the world, and is tuned again when its object returns with the same text
 * for that parameter. */
#pragma once

#include "world/world.h"

/* Gives `next` the values that wait in `running`, and those whose objects it lacks. In a reload it
 * also tunes the objects that are back, for the next world_check; in a start the timeline does. */
bool absent_inherit(World *next, const World *running, const char *scene_path, bool is_reload,
                    Report *report);
Absent *absent_find(const World *world, const char *object, const char *param);
/* Whether it is tuned, and the world has no parameter to show it in. */
bool absent_is_waiting(const World *world, const Absent *absent);
