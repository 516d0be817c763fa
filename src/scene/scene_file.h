/* Makes the objects of a scene file, in a world that is empty but for its amendments. */
#pragma once

#include "scene/merge.h"

/* In the entry of an object whose type is `seeded`: a word that stands in for its name there. */
#define SEED_KEY "seed"

typedef ARRAY(const char *) ScriptPaths;

/* Reports every mistake that it can find. Names of objects are left for world_check, because a
 * script may yet make them. `seed`, unless NULL, replaces the file's. */
bool scene_read(World *world, const char *path, const uint64_t *seed, ScriptPaths *scripts,
                Report *report);
