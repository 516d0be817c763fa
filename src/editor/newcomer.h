/* What the editor adds: the list of things to choose from, and how each starts out, in view and
 * joined to the scene's ground, water and wind. It all comes from the parameter tables. */
#pragma once

#include "editor/editor.h"

/* A type, perhaps with one of its presets or with a mesh. */
typedef struct Offer {
  char *title; /* The object is named after it. */
  const ObjectType *type;
  const char *preset;
  char *file;
} Offer;

typedef ARRAY(Offer) Offers;

Offers offers_list(const World *world);
void offers_free(Offers *offers);

/* Where something new goes. It points into the world. */
typedef struct Spot {
  Vec3 point, eye;
  const Object *ground, *water, *wind; /* The scene's, or NULL. */
  bool is_afloat;                      /* The point is on that water. */
  bool is_submerged;                   /* It is under it, as the eye is. */
} Spot;

/* Where the user last clicked, if that is still in view, and otherwise the middle of the view. */
Spot spot_in_view(const Editor *editor, Pose view);

/* A new item for a list of points or of records. */
Value newcomer_item(const Param *list, const Spot *spot);

bool editor_add_offer(Editor *editor, const Offer *offer, Pose view);
/* Adds a mesh that the user has handed over, as by dropping it on the window. */
bool editor_add_model(Editor *editor, const char *path, Pose view);
