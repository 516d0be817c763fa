/* The plain data that a flock's files share. */
#pragma once

#include "objects/flock/member_shape.h"
#include "objects/flock/obstacles.h"
#include "objects/flock/surge.h"
#include "world/appearance.h"
#include "world/riding.h"

typedef enum FlockLook { LOOK_FISH, LOOK_FIREFLY, LOOK_BIRD, LOOK_BUTTERFLY, LOOK_SHARK } FlockLook;

static inline bool look_swims(FlockLook look) { return look == LOOK_FISH || look == LOOK_SHARK; }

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
  MemberShape shape;
  FileName file, shader;
  MeshLists mesh;
  UniformList uniforms;
  double flex;
  Facing faces;
  String animation;
  double animation_speed;
  Color color, belly_color, fin_color, stripe_color, patch_color;
  int stripes;
  double band, spots, patches, silver, eye_size, glide;
  Color glow_color;
  double glow, pulse;
  bool show_grid;
  int show_member;
} FlockParams;

/* Its members are copies of an author's mesh. */
static inline bool flock_is_modeled(const FlockParams *params) {
  return params->look != LOOK_FIREFLY && (params->file.name || params->mesh.points);
}

typedef struct Lure {
  Vec3 at;
  double radius; /* Negative for one that scares. */
  double ticks_left;
} Lure;

typedef struct Flock {
  Boids boids;
  Surge surge;
  Vec3 anchor;             /* What the members' positions are relative to. */
  Vec3 centroid, velocity; /* The members' means. */
  Ball extent;             /* Every member is inside it. */
  Lure lures[BOID_MOST_LURES];
  Rider head; /* Of its ribbon. */
  Obstacles obstacles;
  uint64_t habitat_shape; /* When the members last looked round. */
} Flock;

/* The space that its members may be in; see habitat.h. */
typedef struct Habitat {
  const FlockParams *params;
  const Object *ground, *water;
  const Obstacles *obstacles;
  const Surge *surge; /* NULL for none. */
  Vec3 anchor;
  double time;
  double trough;   /* The lowest that the surface can be; infinite without a water. */
  double steepest; /* A bound on the ground's slope. */
  double highest;  /* And one on its height. */
  Vec2 aloft;      /* Between these heights, as (low, high), its shape does not matter. */
  uint64_t shape;  /* Leeway is good for as long as this stays the same. */
} Habitat;
