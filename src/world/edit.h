/* Writing parameters. Every writer comes through object_write, which decides who wins,
 * and every batch of writes ends in world_commit. */
#pragma once

#include "world/world.h"

/* The parameter's index. Reports an unknown name with the nearest known one, and returns -1. */
int object_param(const Object *object, const char *name, Place place, Report *report);
/* Null restores the default. A write that a pin outranks succeeds, and changes nothing. */
bool object_write(World *world, Object *object, int index, const Value *value, Writer writer,
                  Place place, Report *report);
/* Checks that each object named by `value` exists and can play the parameter's role. */
bool world_check_names(const World *world, const Param *param, const Value *value, Place place,
                       Report *report);
bool slot_is_pinned(const Param *param, const Slot *slot);
/* Undoes the panel's edit: back to the value and the pin that the load gave. */
void object_reset(World *world, Object *object, int index);
/* Writes a value on behalf of `writer` whatever pins it, as when restoring one. */
void object_restore(World *world, Object *object, int index, const Value *value, Writer writer,
                    Place place);

/* For a created object whose own parameters have been written: applies --set, and checks that no
 * parameter without a default is missing. */
bool object_complete(World *world, Object *object, Report *report);
/* Checks that each --set names an object of this world. */
bool world_check_overrides(const World *world, Report *report);
/* Adds the default camera and sky where they are missing, and drops a default sky that is not. */
void world_add_defaults(World *world, Report *report);
/* Counts each reference whose objects now exist as checked: from here on it may come to mean none.
 */
void world_accept_names(World *world);

/* Checks names and rules that span parameters, and loads the files that changed
 * parameters name. An object that fails goes back to how it was last committed, or away if it is
 * new. */
bool world_check(World *world, Report *report);
/* world_check, which also refuses what the machine has no memory for; then builds whatever state is
 * stale. */
bool world_commit(World *world, Report *report);
