/* One member of a flock as a frame shows it, between two ticks. */
#pragma once

#include "base/random.h"
#include "objects/flock/flock_data.h"

/* Matches the instance attributes of swim.glsl and firefly.vert in shaders/flock. */
typedef struct Member {
  float position[3], stroke;
  float heading[3], bank;
  float quirks[2], effort, altitude;
} Member;

static inline Vec3 member_between(const Boids *boids, double blend, BoidField field, int index) {
  return vec3_mix(boid_vector(&boids->now, field, (size_t)index),
                  boid_vector(&boids->before, field, (size_t)index), 1 - blend);
}

static inline Member member_at(const Object *object, double blend, int index, Vec3 position) {
  const FlockParams *params = object->params;
  const Boids *boids = &((const Flock *)object->state)->boids;
  double stroke = boids->now.field[BOID_STROKE][index], bank = boids->now.field[BOID_BANK][index],
         beaten = stroke - boids->before.field[BOID_STROKE][index];
  Vec3 velocity = member_between(boids, blend, BOID_VX, index);
  double speed = vec3_length(velocity);
  uint64_t quirks = hash_add(object->seed, boids->now.id[index]);
  Member member = {
      .quirks = {(float)(quirks & 0xFFFF) / 0x10000, (float)(quirks >> 16 & 0xFFFF) / 0x10000},
      .effort = (float)(speed / (params->max_speed + 1e-3))};
  put_vec4(member.position, position, stroke - (beaten + (beaten < 0)) * (1 - blend));
  put_vec4(member.heading,
           speed > 1e-9 ? vec3_scale(velocity, 1 / speed) : vec3_toward(360 * member.quirks[0], 0),
           mix(bank, boids->before.field[BOID_BANK][index], 1 - blend));
  return member;
}
