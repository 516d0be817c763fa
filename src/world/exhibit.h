/* What a type says of one of its objects at one moment, for other programs. */
#pragma once

#include "base/exporting.h"
#include "world/appearance.h"

enum { MOST_POSES = 16 };

/* One of many that share a mesh, and the weights of the mesh's morph targets for it. */
typedef struct Copy {
  Affine place;
  double weights[MOST_POSES];
} Copy;

typedef struct Exhibit {
  const Object *object;
  double time, blend; /* `blend` runs from the tick before (0) to the latest (1). */
  Pose pose;          /* Of a body. */

  /* The type fills in those of the rest that it has. A body's axes start as those of its pose. */
  Vec3 position;
  Axes axes;
  const Model *model;
  const Appearance *appearance; /* With none, the model's materials are as they are. */
  ClipMix clips;
  /* Makes a mesh to take the model's place, with the same parts if there is a model. It is called
   * again only for another `shape`. */
  void (*build)(const struct Exhibit *exhibit, Mesh *mesh);
  uint64_t shape;

  /* The object is not one mesh, but this many copies of it. */
  Copy (*member)(const struct Exhibit *exhibit, int index);
  int members, poses;

  double fov; /* Of a camera, from the bottom to the top. */
  struct {
    Color color;
    double intensity, range; /* With no range, there is no lamp. */
    Vec2 cone; /* Half angles, within which it is whole and any at all; 0 for a point. */
  } lamp;
  Color (*paint)(const Object *ground, GroundPoint point);
} Exhibit;

#define EXHIBIT(function) .exhibit = IF_EXPORTS(function)
