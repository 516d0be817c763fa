/* Changes to the scene file's "objects" that are not saved yet. Every load applies them to what it
 * has parsed, so the scene plays as it will once they are, scripts and all. Each is a JSON object,
 * as in a recording, and says what it replaces. So it can be turned round for an undo, and it gives
 * way if the file has come to say something else. */
#pragma once

#include "world/world.h"

/* It points into the Value that it was read from. */
typedef struct Amendment {
  const char *object;
  const char *name;       /* A new one for the object. The rest are then NULL. */
  const char *param;      /* The key that it is about, or NULL for the object's whole entry. */
  const Value *from, *to; /* NULL where the file has no such key. */
} Amendment;

/* For a list that comes from outside. Only a valid amendment can be read. */
bool amendments_are_valid(const Value *list);
Amendment amendment_read(const Value *value);
Value amendment_write(Amendment amendment);
Amendment amendment_reversed(Amendment amendment);
/* For one about a whole entry: whether the scene has the object afterward. */
bool amendment_adds(Amendment amendment);

/* The entry or the value in `objects` that it is about, or NULL. */
const Value *amendment_subject(Amendment amendment, const Value *objects);
/* Changes nothing and returns false, if `objects` is not as it expects. `is_given` is as
 * scene_gives says. */
bool amendment_apply(Amendment amendment, Value *objects, bool is_given);
/* The entry that already has the name which it would give, or NULL. */
const Value *amendment_rival(Amendment amendment, const Value *objects);
/* Copies it to the end of a list. One that takes back the last cancels it instead. */
void amendments_add(Value *list, const Value *amendment);
/* Gives `next` those of `running`, and then `more`. */
void amendments_inherit(World *next, const World *running, const Value *more);

/* What the scenes that the file extends say of an object's parameter, or NULL. `file` gets the path
 * of the one that says it, and may be NULL. The type counts as a parameter. */
const Value *inherited_value(const World *world, const char *object, const char *param,
                             const char **file);
/* Whether those scenes leave an object of this name. */
bool scene_inherits(const World *world, const char *object);
/* The camera's or the sky's, if this is the name under which a scene that lacks one is given it. */
const ObjectType *default_type(const Host *host, const char *name);
/* Whether the object is there with no entry of its own: inherited, or by default. */
bool scene_gives(const World *world, const char *object);

/* The scene file's "objects", as amended. */
static inline const Value *scene_objects(const World *world) {
  return &world->documents.items->objects;
}
static inline const char *scene_path_of(const World *world) { return world->documents.items->path; }
