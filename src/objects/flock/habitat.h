/* The space that a flock's members may be in: over a ground, under a water, outside the obstacles.
 *
 * Asking those costs more than flocking does, so a member looks round only now and then. It notes
 * how to dodge what is ahead, and its leeway: how far it can go and surely touch nothing. */
#pragma once

#include "base/random.h"
#include "objects/flock/flock_data.h"

/* For members that are now inside `extent`. */
Habitat habitat_of(Object *object, World *world, Ball extent);
bool habitat_is_open(const Habitat *habitat);
/* Even over the part of the ball that the habitat allows, if it is not too small a part to find. */
Vec3 habitat_random_place(const Habitat *habitat, Ball ball, Random *random);
/* For BoidRules, with a Habitat as the context. */
void habitat_confine(void *context, Boids *boids, int begin, int end);

static inline Vec3 random_direction(Random *random) {
  double heading = random_between(random, 0, 360);
  return vec3_toward(heading, degrees(asin(random_between(random, -1, 1))));
}
