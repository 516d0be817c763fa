/* Flocks for the boid tests. */
#pragma once

#include "sim/boids.h"
#include "unit.h"

/* Members fill the cube that reaches `half` each way from `middle`. */
static inline Boids swarm_create(int count, Vec3 middle, double half) {
  Boids boids = {.seed = 5};
  Random random = {(uint64_t)count};
  for (int i = 0; i < count; i++) {
    Vec3 position = vec3_add(middle, random_point(&random, half));
    Vec3 velocity = random_point(&random, 1);
    boids_add(&boids, position, velocity, (float)random_between(&random, 0.5, 1.2));
  }
  return boids;
}

/* Every rule is on. */
static inline BoidRules swarm_rules(void) {
  return (BoidRules){.dt = 1.0F / 60,
                     .sight = 0.8F,
                     .spacing = 0.5F,
                     .neighbors = 8,
                     .school = 100,
                     .separation = 1,
                     .alignment = 1,
                     .cohesion = 1,
                     .wander = 0.4F,
                     .leveling = 0.3F,
                     .min_speed = 0.6F,
                     .max_speed = 2.5F,
                     .turn_rate = 2.6F,
                     .body_length = 0.26F,
                     .radius = 4,
                     .threats = {{1, 0, 1}, {-2, 1, 0}},
                     .threat_count = 2,
                     .avoid_radius = 1.5F};
}

static inline Vec3 swarm_member(const Boids *boids, BoidField first, int id) {
  return boid_vector(&boids->now, first, boids->index_of[id]);
}
