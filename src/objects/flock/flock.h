/* Fish or fireflies: boids that are kept between a ground and a water, and away from other objects.
 */
#pragma once

#include "objects/flock/fish_shape.h"
#include "objects/flock/obstacles.h"
#include "sim/boids.h"
#include "world/appearance.h"
#include "world/riding.h"

typedef enum FlockLook { LOOK_FISH, LOOK_FIREFLY } FlockLook;

typedef struct FlockParams {
  int count;
  Vec3 center;
  double radius, sight, spacing;
  int neighbors, school;
  bool flocking;
  double separation, alignment, cohesion, wander, leveling, swirl;
  double min_speed, max_speed, turn_rate;
  Ref ground;
  Vec2 altitude;
  Ref water;
  RefList avoid;
  double avoid_radius;
  Ref path;
  double travel, ribbon_length;
  Ref follow;
  double follow_lag, crush_radius;
  FlockLook look;
  double length;
  FishShape shape;
  FileName file;
  Color color, belly_color, fin_color, stripe_color;
  int stripes;
  double band, spots, silver, eye_size;
  Color glow_color;
  double glow, pulse;
  bool show_grid;
  int show_member;
} FlockParams;

typedef struct Lure {
  Vec3 at;
  double radius; /* Negative for one that scares. */
  double ticks_left;
} Lure;

typedef struct Flock {
  Boids boids;
  Vec3 anchor;             /* What the members' positions are relative to. */
  Vec3 centroid, velocity; /* The members' means. */
  Ball extent;             /* Every member is inside it. */
  Lure lures[BOID_MOST_LURES];
  Rider head; /* Of its ribbon. */
  Obstacles obstacles;
  uint64_t habitat_shape; /* When the members last looked round. */
} Flock;

/* The rules that come from its own parameters. */
BoidRules flock_rules(const Object *object);

extern const ObjectType flock_type;
