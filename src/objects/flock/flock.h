/* Fish or fireflies: boids that are kept between a ground and a water, and away from other objects.
 */
#pragma once

#include "objects/flock/flock_data.h"

/* The rules that come from its own parameters. */
BoidRules flock_rules(const Object *object);
/* The clip that its members play, or NO_CLIP. */
int flock_clip(const Object *object);

extern const ObjectType flock_type;
