#include "objects/flock/member.h"

#include "base/random.h"

#define LANES 4
#define LANES_TARGET
#include "sim/lanes.h"

static Lanes between(const Boids *boids, BoidField field, int at, float back) {
  Lanes now = lanes_load(boids->now.field[field] + at);
  return now + (lanes_load(boids->before.field[field] + at) - now) * back;
}

static Lanes3 vector_between(const Boids *boids, BoidField first, int at, float back) {
  return (Lanes3){between(boids, first, at, back), between(boids, first + 1, at, back),
                  between(boids, first + 2, at, back)};
}

/* One vector of each of four members, which starts at `offset` in each. */
static inline void put_vectors(Member *members, size_t offset, Lanes3 xyz, Lanes w) {
  Lanes rows[4] = {xyz.x, xyz.y, xyz.z, w};
  lanes_transpose(rows);
#pragma GCC unroll 4
  for (int i = 0; i < LANES; i++) lanes_store((char *)&members[i] + offset, rows[i]);
}

void members_at(const Object *flock, double blend, Vec3 anchor, int first, int end,
                Member *members) {
  const Boids *boids = &((const Flock *)flock->state)->boids;
  const float back = (float)(1 - blend),
              per_speed = (float)(1 / (((const FlockParams *)flock->params)->max_speed + 1e-3));
  const Lanes3 shift =
      lanes3_of((const float[]){(float)anchor.x, (float)anchor.y, (float)anchor.z});
  for (int at = first; at < end; at += LANES, members += LANES) {
    Lanes stroke = lanes_load(boids->now.field[BOID_STROKE] + at),
          beaten = stroke - lanes_load(boids->before.field[BOID_STROKE] + at);
    put_vectors(members, offsetof(Member, position),
                lanes3_add(shift, vector_between(boids, BOID_X, at, back)),
                stroke - (beaten + lanes_where(beaten < 0, lanes_of(1))) * back);

    Lanes3 velocity = vector_between(boids, BOID_VX, at, back);
    Lanes speed = lanes3_length(velocity);
    put_vectors(members, offsetof(Member, heading), lanes3_scale(velocity, 1 / speed),
                between(boids, BOID_BANK, at, back));

    const uint32_t *id = boids->id + at;
    Bits quirks = {(uint32_t)hash_add(flock->seed, id[0]), (uint32_t)hash_add(flock->seed, id[1]),
                   (uint32_t)hash_add(flock->seed, id[2]), (uint32_t)hash_add(flock->seed, id[3])};
    put_vectors(members, offsetof(Member, quirks),
                (Lanes3){__builtin_convertvector((Mask)(quirks & 0xFFFF), Lanes) * 0x1p-16F,
                         __builtin_convertvector((Mask)(quirks >> 16), Lanes) * 0x1p-16F,
                         speed * per_speed},
                lanes_of(0));
    /* One that stands still faces its own way. */
    for (unsigned still = lanes_mask_bits(speed < 1e-7F), i = 0; still; still >>= 1, i++)
      if (still & 1) put_vec3(members[i].heading, vec3_toward(360 * members[i].quirks[0], 0));
  }
}
