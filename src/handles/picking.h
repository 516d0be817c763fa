/* What a click in the picture means. It asks the renderer, so whatever is seen can be picked. */
#pragma once

#include "handles/sight.h"
#include "render/renderer.h"

typedef struct Pick {
  Object *object; /* The sky, where nothing else is. */
  Vec3 point;
  bool has_point;
} Pick;

/* Draws `shot` again, once or twice. It favors what is small and near the pixel over a ground or a
 * water, and what is just under a water over that. With `passed`, it takes what is behind that. */
Pick picking_find(Renderer *renderer, World *world, Shot shot, const Sight *sight, Vec2 pixel,
                  const Object *passed);
