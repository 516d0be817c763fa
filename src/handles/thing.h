/* What handles work on: an object, or a part of one, as the marked rows of its table describe it.
 * A part is an item of a list, or a point that the object is aimed at. */
#pragma once

#include "editor/editor.h"
#include "handles/floor.h"

/* A copy, which outlasts its world. */
typedef struct Thing {
  Selection name;
  const Param *rows[HANDLE_IN_PICTURE + 1]; /* By mark. NULL where it has none that applies. */
  Pose pose;
  Vec3 scale, extent;
  double radius, height;
  Vec2 in_picture;
} Thing;

/* With a NULL `list`, the object itself. What its rows leave open of its place is `anchor`'s. */
Thing thing_read(Object *object, const Param *list, int item, Vec3 anchor);
/* For a part that is no longer there, it gives the object. */
Thing thing_named(Object *object, const Selection *name, Vec3 anchor);
/* These two are of the rows that differ from `before`. */
void thing_write(Editor *editor, const Thing *before, const Thing *after);
void thing_describe(const Thing *before, const Thing *after, Text *text);

/* Whether the row is a list of things with places, and applies. */
bool thing_is_list(const Object *object, const Param *row);
int thing_count_parts(const Object *object, const Param *row);
/* The first row with the mark, or NULL. */
const Param *thing_find_row(const ParamTable *table, HandleMark mark);
/* The first object with one of the roles that the object's rows name, or NULL. */
Object *thing_partner(const Object *object, unsigned roles);

static inline bool thing_has_place(const Thing *thing) {
  return thing->rows[HANDLE_PLACE] || thing->rows[HANDLE_X];
}
/* Whether its place has a height of its own. */
static inline bool thing_is_free(const Thing *thing) {
  return thing->rows[HANDLE_PLACE] && thing->rows[HANDLE_PLACE]->kind != PARAM_PAIR;
}
static inline bool thing_is_in_sky(const Thing *thing) {
  return thing->rows[HANDLE_HEADING] && thing->rows[HANDLE_PITCH] && !thing_has_place(thing);
}
/* What it stands on, or would slide over. */
Floor thing_floor(const Thing *thing, Object *object);
/* About how far it reaches from its place, as far as its rows tell. */
double thing_reach(const Thing *thing);
/* The object's part that a point of its surface belongs to, or else the object itself. */
Thing thing_at(Object *object, Vec3 point);
