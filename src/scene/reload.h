/* From one world to the next. A reload loads a candidate world from scratch, and these functions
 * give it whatever the edit did not touch. The running world is only read until world_take_over,
 * which cannot fail, so a failure before that point loses nothing. */
#pragma once

#include "world/world.h"

/* Ends a load: checks the world as a whole, and notes what the load declared. Builds no state. */
bool world_finish_load(World *world, Report *report);
/* Gives `next` the running value of each parameter whose declaration is unchanged, the objects that
 * callbacks have added or removed, and the panel's values for objects that are away or back. */
bool world_inherit(World *next, World *running, const char *scene_path, Report *report);
/* Moves running state into `next`. What is left of `running` is fit only to be destroyed. */
void world_take_over(World *next, World *running);
