#include "objects/sky/lightning.h"

#include "base/random.h"

/* The first stroke is followed by weaker ones down the same channel. */
double lightning_flash(const Strike *strike, double time) {
  enum { STROKES = 3 }; /* More flashes in a second can set off a seizure. */
  const double fading = 0.075, rounding = 1e-6; /* s */
  double age = time - strike->time, start = 0, peak = 1, flash = 0;
  if (age < -rounding || age >= FLASH_SECONDS) return 0;
  Random random = {hash_add(strike->seed, 1)};
  for (int stroke = 0; stroke < STROKES && start <= age + rounding; stroke++) {
    flash = fmax(flash, peak * exp(-fmax(age - start, 0) / fading));
    start += random_between(&random, 0.07, 0.17);
    peak = random_between(&random, 0.45, 0.95);
  }
  return flash * (1 - smoothstep(0.75 * FLASH_SECONDS, FLASH_SECONDS, age));
}

static Vec3 random_offset(Random *random, double reach) {
  double x = random_between(random, -reach, reach), y = random_between(random, -reach, reach),
         z = random_between(random, -reach, reach);
  return (Vec3){x, 0.4 * y, z};
}

Vec3 lightning_source(const Strike *strike) {
  Vec3 lean = random_offset(&(Random){hash_add(strike->seed, 2)}, 0.25 * BOLT_HEIGHT);
  return (Vec3){lean.x, BOLT_HEIGHT, lean.z};
}

/* Halves a piece `depth` times, pushing each middle aside, and sometimes forking there. */
static void add_channel(Bolt *bolt, Random *random, BoltPiece piece, int depth) {
  const double crookedness = 0.24, fork_chance = 0.33, branch_share = 0.36, faintest = 0.1;
  const int finest_fork = 5;
  if (depth == 0) {
    ARRAY_PUSH(bolt, piece);
    return;
  }
  double length = vec3_distance(piece.from, piece.to);
  Vec3 middle =
      vec3_add(vec3_mix(piece.from, piece.to, 0.5), random_offset(random, crookedness * length));
  double onward = piece.strength < 1 ? 0.75 * piece.strength : 1;
  add_channel(bolt, random, (BoltPiece){piece.from, middle, piece.strength}, depth - 1);
  add_channel(bolt, random, (BoltPiece){middle, piece.to, onward}, depth - 1);
  if (depth < finest_fork || piece.strength < faintest || random_unit(random) > fork_chance) return;
  double reach = fmin(fmax(0.8 * length, 0.2 * BOLT_HEIGHT * piece.strength), 0.55 * middle.y);
  Vec3 tip = vec3_add(vec3_step(middle, VEC3_UP, -reach), random_offset(random, 1.3 * reach));
  add_channel(bolt, random, (BoltPiece){middle, tip, branch_share * piece.strength}, depth - 1);
}

void lightning_bolt(const Strike *strike, Bolt *bolt) {
  const int depth = 8;
  bolt->count = 0;
  add_channel(bolt, &(Random){hash_add(strike->seed, 3)},
              (BoltPiece){.from = lightning_source(strike), .strength = 1}, depth);
}
