/* Reads a scene file, and those that it extends, into a world that is empty but for its
 * amendments. */
#pragma once

#include "world/world.h"

/* In the entry of an object whose type is `seeded`: a word that stands in for its name there. */
#define SEED_KEY "seed"

enum { SCENE_VERSION = 1 };
#define LARGEST_SEED 9007199254740991.0 /* 2⁵³ − 1: past it, JSON's numbers skip. */

typedef ARRAY(const char *) ScriptPaths;

/* The file that `name` means: itself, as seen from the file `beside`, or a shipped scene. NULL if
 * there is neither. */
const char *scene_locate(Sources *sources, const char *beside, const char *name);
/* Reports every mistake that it can find. Names of objects are left for world_check, because a
 * script may yet make them. `seed`, unless NULL, replaces the file's. */
bool scene_read(World *world, const char *path, const uint64_t *seed, ScriptPaths *scripts,
                Report *report);
/* The rows that describe `version`, `seed` and `time`. */
const ParamTable *scene_settings(void);
