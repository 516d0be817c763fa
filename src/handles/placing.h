/* Making things by clicking: a path, more points for one, or more items for any list of things. */
#pragma once

#include "handles/drag.h"

/* All-zero is off. */
typedef struct Placing {
  bool is_on;
  Selection list; /* With no object, a new path, which starts to exist at its second point. */
  bool has_first;
  Vec3 first;
} Placing;

typedef struct Landing {
  Vec3 at, foot;
  Vec3 last;   /* The point that it follows on a path, or its own. */
  bool closes; /* It is the path's first point. */
} Landing;

/* With a NULL `object`, for a new path. */
Placing placing_start(const Object *object, const Param *list);
/* Where a click would put the next. False for nowhere, or if the list is gone. */
bool placing_aim(const Placing *placing, World *world, const Sight *sight, Vec2 pixel,
                 Landing *landing);
void placing_click(Placing *placing, Editor *editor, const Sight *sight, Vec2 pixel, Manner manner);

/* Adds a point where a press meets a stretch of curve, and selects it. */
bool path_insert(Editor *editor, const Grip *curve, const Sight *sight, Vec2 pixel);
/* How the camera would be turned at one of a path's points. */
Pose path_view(Object *path, const Param *points, int item);
