/* Writing the panel's values into the scene file. */
#pragma once

#include "scene/world.h"

/* Changes only the text of the tuned values, replaces the file in one step, and releases their
 * pins. If the file is no longer the one that `world` was loaded from, it is left alone. `notes`
 * gets each line that made an object, which therefore cannot be saved, or that will override a
 * saved value. Returns how many values were saved, or -1 on failure. */
int scene_save(World *world, const char *path, Report *notes);
int scene_count_unsaved(const World *world);
/* The unsaved values as options for a shell, one to a line. */
void scene_describe_unsaved(const World *world, Text *text);
/* What a save does to the world: the panel's values become the file's. */
void scene_release_pins(World *world);
