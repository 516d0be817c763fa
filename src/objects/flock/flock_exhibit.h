#pragma once

#include "world/exhibit.h"

/* For ObjectType.exhibit. `clip` is the one that its members play, or NO_CLIP. */
void flock_exhibit(Exhibit *exhibit, int clip);
