/* How far a pattern has been carried, such as gusts or clouds. The travel is added up tick by tick,
 * so a change of speed or direction does not move the pattern.
 *
 * What travels in a line cannot come back. So with a period the pattern is the sum of two copies,
 * one period's travel apart. Both move at the true speed, and over each period the first fades out
 * while its echo fades in, and arrives where the first began. shaders/lib/echo.glsl has the same.
 */
#pragma once

#include "world/world.h"

/* All-zero has not moved. */
typedef struct Drift {
  Vec3 travel, step;

  /* Only with a period. */
  double period, time; /* The clock at `travel`. */
  Vec3 velocity;
  Vec3
      origins[3]; /* What the travel counts from in the last period, in this one and in the next. */
} Drift;

typedef struct Drifted {
  Vec3 travel;
  Vec3 echo;    /* What to add to a place in the pattern, for the same place in its echo. */
  double share; /* The echo's, from 0 to 1. */
} Drifted;

/* For ObjectType.sync and ObjectType.step. */
void drift_sync(Drift *drift, const World *world, Vec3 velocity);
void drift_step(Drift *drift, const World *world, Vec3 velocity);
/* Before its latest step. With a period, that may be by any number of ticks. */
Drifted drift_before(const Drift *drift, double ticks);
/* The weights of a noise and of its echo that keep its contrast. `size` is that of its features. */
Vec2 drifted_weights(Drifted drifted, double size);
