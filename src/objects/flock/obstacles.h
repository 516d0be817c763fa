/* The balls of the obstacles round one flock, binned on a level grid so that a member meets only
 * those near it. */
#pragma once

#include "world/world.h"

enum { MOST_OBSTACLE_BALLS = 4096, OBSTACLE_CELLS = 32 /* each way */ };

typedef struct Obstacles {
  Ball *found, *balls; /* As their objects gave them, and sorted by cell. */
  int count;
  uint64_t hash;   /* Of those balls. */
  uint64_t layout; /* Of their objects, when they were asked for all that reach into `covered`. */
  Ball covered;
  Vec2 corner;
  double cell, largest, top; /* The greatest radius, and the greatest height. */
  int start[OBSTACLE_CELLS * OBSTACLE_CELLS + 2];
} Obstacles;

/* Takes the balls that reach into `within` from those of the named objects that have any. */
void obstacles_gather(Obstacles *obstacles, World *world, RefList names, Ball within);
/* Points to the balls that reach into `within`, or the deepest in if there are more than `most`.
 * Returns how many it gave. */
int obstacles_near(const Obstacles *obstacles, Ball within, const Ball **near, int most);
void obstacles_free(Obstacles *obstacles);

/* From its surface; negative inside. */
static inline double ball_distance(const Ball *ball, Vec3 point) {
  return vec3_distance(ball->center, point) - ball->radius;
}
