/* The memory that a world's objects need. It is known from their parameters, so too much is refused
 * before any of it is allocated. */
#pragma once

#include "world/world.h"

/* Brings the counts up to date after a write. */
void footprint_recount(World *world, Object *object);
/* Whether the world stays within its limit if the object of this name needs `bytes`. */
bool footprint_allows(const World *world, const char *name, size_t bytes, Place place,
                      Report *report);

/* Whether building it will take more than a little memory that it does not have yet. */
bool footprint_has_grown(const Object *object);
/* Whether the machine has the memory to build every object. */
bool footprint_has_room(const World *world);
/* Says that it has not, and blames the object. Returns false. */
bool footprint_refuse(const Object *object, Report *report);
