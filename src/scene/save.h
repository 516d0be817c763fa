/* Writing the panel's values and amendments into the scene file. */
#pragma once

#include "world/world.h"

/* The file as it was last typed. Each save edits this text, for as long as the file is what the
 * save before left. So what is undone after a save comes back as it was spelled, with its comments.
 * All-zero knows no file. */
typedef struct Original {
  Text text;
  Value amendments; /* Those since, that are about whole objects. */
  uint64_t written; /* A hash of what the latest save wrote. */
} Original;

void original_free(Original *original);

/* Changes only the text that differs, replaces the file in one step, and releases the pins. If the
 * file is no longer the one that `world` was loaded from, it is left alone. `original` may be NULL.
 * `notes` gets all the unsaved work that it leaves out, and each line that will override a saved
 * value. Returns how many changes were saved, or -1 on failure. */
int scene_save(World *world, const char *path, Original *original, Report *notes);
/* What a save does to the world: the panel's values become the file's. */
void scene_release_pins(World *world);
/* For a replay, which writes no file: the panel's values become amendments. */
void scene_amend_with_tuning(World *world);

/* What the scene file would say of a parameter once it is saved, or NULL for nothing. */
const Value *saved_value(const Object *object, int index);
/* A list of those that would put the object's tuned values in the file. */
Value amendments_for_tuning(const Object *object);
