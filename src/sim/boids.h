/* Flocking (Reynolds 1987) for up to millions of members.
 *
 * Members are kept sorted by grid cell, one array per field, and each step runs one kernel over
 * them: sum up the neighbours, steer, move. Each member's `reach` grows or shrinks until about the
 * wanted number of neighbours is inside it, and the cells follow the typical reach, so the cost per
 * member is the same in a crush as in open water.
 *
 * A member takes five steps to ease into a turn, so it need not look at its neighbours in each. The
 * sort is in every other step, and one half of the blocks looks in that step and one in the next.
 * Cohesion looks further, and less often.
 *
 * Positions are floats relative to an anchor that the caller keeps. */
#pragma once

#include "base/vector.h"
#include "platform/jobs.h"
#include "sim/boid_cohesion.h"
#include "sim/boid_grid.h"
#include "sim/kernels.h"

#include <stddef.h>

typedef enum BoidField {
  BOID_X,
  BOID_Y,
  BOID_Z,
  BOID_VX,
  BOID_VY,
  BOID_VZ,
  BOID_REACH,
  BOID_STROKE, /* The tail's phase, from 0 to 1. */
  BOID_BANK,   /* The smoothed rate of turn, in radians a second. */
  BOID_TWINS,  /* The fields from here on change in place, and have no earlier value. */
  BOID_HEED_X = BOID_TWINS,
  BOID_HEED_Y,
  BOID_HEED_Z, /* What separation and alignment would urge at a standstill, as it last saw them. */
  BOID_GRIP,   /* Alignment takes this times its own velocity from that. */
  BOID_PULL_X,
  BOID_PULL_Y,
  BOID_PULL_Z, /* Cohesion, as last worked out. */
  BOID_TURN_X,
  BOID_TURN_Y,
  BOID_TURN_Z, /* The heading's rate of change. */
  BOID_DODGE_X,
  BOID_DODGE_Y,
  BOID_DODGE_Z, /* The urge that `confine` last gave it, which overrules the others. */
  BOID_LEEWAY,  /* What `confine` last gave it, less the distance that it has gone since. */
  BOID_FIELDS
} BoidField;

enum {
  BOID_BLOCK = 128, /* Members in one job. */
  BOID_GROUP =
      WIDEST_KERNEL, /* Members that share one list of candidates; arrays are padded by this. */
  BOID_MOST_THREATS = 64,
  BOID_MOST_LURES = 16,
  BOID_STATIONS = 64, /* Stretches of a ribbon. */
  BOID_RULES = 3,     /* Separation, alignment and cohesion. */
  BOID_BYTES = 170    /* An upper bound on the memory for one member. */
};

/* 2³² over the golden ratio: the multiples of it spread any number of members evenly. */
#define BOID_STATION_STEP 0x9E3779B9U

typedef struct BoidArrays {
  float *field[BOID_FIELDS];
} BoidArrays;

typedef struct Boids {
  int count, capacity;
  /* After and before the latest step, in the same order. `before` has only the twins. */
  BoidArrays now, before;
  uint32_t *id, *index_of; /* Each is the other's inverse. */
  BoidGrid grid;
  BoidCohesion cohesion;
  uint32_t seed, steps;
  bool is_sorted; /* `grid` describes `before`, or the step before that. */
} Boids;

typedef struct BoidStation {
  float at[3];
  float gap; /* To the next one, unless the ribbon is bunched up there. */
  float radius;
} BoidStation;

typedef struct BoidRules {
  float dt, sight, spacing;
  int neighbors, school;
  float separation, alignment, cohesion, wander, leveling, swirl;
  float min_speed, max_speed, turn_rate, body_length;
  float turning_radius; /* The least. */
  /* With `has_clip`, a member's strokes are the loops of a clip: so many for each second and metre.
   */
  bool has_clip;
  float loops_a_second, loops_a_metre;
  float center[3], radius;
  /* NULL, or BOID_STATIONS + 1 from tail to head of a ribbon that moves. Each member then has a
   * place of its own on it, instead of the center. As many lie between any two stations. */
  const BoidStation *stations;
  float threats[BOID_MOST_THREATS][3], avoid_radius;
  int threat_count;
  float lures[BOID_MOST_LURES]
             [4]; /* A point and a radius, which is negative for one that scares. */
  int lure_count;
  /* Called on each block once it has moved, perhaps on another thread, to hold members inside the
   * world and to set their dodge and leeway. May be NULL. */
  void (*confine)(void *context, Boids *boids, int begin, int end);
  void *context;
} BoidRules;

typedef struct BoidSummary {
  Vec3 position, velocity; /* The means. */
  Vec3 low, high;          /* The corners of the box round all. */
} BoidSummary;

/* What the members of one block see of their neighbours. */
typedef struct BoidSums {
  float near[BOID_BLOCK + BOID_GROUP];        /* How many are within reach. */
  float seen[BOID_BLOCK + BOID_GROUP];        /* How many of those are in sight. */
  float velocity[3][BOID_BLOCK + BOID_GROUP]; /* Of those seen, added up. */
  float push[3][BOID_BLOCK + BOID_GROUP];     /* Away from those nearer than the spacing. */
} BoidSums;

/* An all-zero Boids is an empty flock. */
void boids_free(Boids *boids);
void boids_reserve(Boids *boids, int count);
/* The new member's id is the old count. */
void boids_add(Boids *boids, Vec3 position, Vec3 velocity, float reach);
/* Drops the members whose id is `count` or more. */
void boids_truncate(Boids *boids, int count);
/* Sorts the members on a grid of the given cell size. The twins go from `now` into `before`, and
 * are left for a step to write anew. */
void boids_sort(Boids *boids, float cell, Jobs *jobs);
void boids_step(Boids *boids, const BoidRules *rules, const Kernels *kernels, Jobs *jobs);
void boids_place(Boids *boids, int id, Vec3 position);
void boids_shift(Boids *boids, Vec3 offset);
/* Zeroes some fields of every member. */
void boids_clear(Boids *boids, BoidField first, BoidField last);
BoidSummary boids_summarize(const Boids *boids, Jobs *jobs);
/* How far from a ribbon's tail to its head a member's place is, from 0 up to 1. */
double boids_station(int id);
/* What each rule urged on one member in the latest step, in radians a second. Needs `is_sorted`. */
void boids_explain(const Boids *boids, const BoidRules *rules, int index, Vec3 urges[BOID_RULES]);
uint64_t boids_hash(const Boids *boids, uint64_t hash);

/* The three fields from `first` on. */
static inline Vec3 boid_vector(const BoidArrays *arrays, BoidField first, size_t index) {
  return (Vec3){arrays->field[first][index], arrays->field[first + 1][index],
                arrays->field[first + 2][index]};
}

/* The speed that members return to. */
static inline float boids_cruise(const BoidRules *rules) {
  return 0.6F * rules->min_speed + 0.4F * rules->max_speed + 1e-6F;
}
