/* Writing the panel's values into the scene file. */
#pragma once

#include "world/world.h"

/* Changes only the text of the tuned values, replaces the file in one step, and releases their
 * pins. If the file is no longer the one that `world` was loaded from, it is left alone. `notes`
 * gets all the unsaved work that it leaves out, and each line that will override a saved value.
 * Returns how many values were saved, or -1 on failure. */
int scene_save(World *world, const char *path, Report *notes);
/* What a save does to the world: the panel's values become the file's. */
void scene_release_pins(World *world);
