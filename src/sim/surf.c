#include "sim/surf.h"

#include "base/period.h"
#include "base/random.h"

static const double BREAKING = 0.78; /* The greatest height, over the depth. */
static const double SWASH = 0.3;     /* How far water runs up a shore, over the waves' height. */
static const double FADE = 8;        /* Seconds. */

void surf_clear(Surf *surf) {
  for (int i = 0; i < 2; i++) shoals_destroy(surf->trains[i].shoals);
  memset(surf->trains, 0, sizeof surf->trains);
}

static double omega_of(const Surf *surf, const WaveSystem *waves) {
  return TAU / period_seconds(surf->period, TAU / waves->omega);
}

/* The sets also vary along each crest, so that a wave breaks from one end. */
static Train train_of(const Surf *surf, const WaveSystem *waves) {
  static const double waves_per_cycle[TRAIN_CYCLES] = {1, 6.3, 2.7},
                      across[TRAIN_CYCLES] = {0, 0.8, -1.9};
  double omega = omega_of(surf, waves), k = omega * omega / GRAVITY;
  Train train = {.shoals = shoals_create(k, waves->way, surf->level)};
  Random random = {surf->seed};
  for (int i = 0; i < TRAIN_CYCLES; i++) {
    train.cycles[i].omega = i ? period_omega(surf->period, omega / waves_per_cycle[i]) : omega;
    train.cycles[i].by_phase = train.cycles[i].omega / omega;
    train.cycles[i].start = random_between(&random, 0, TAU);
    train.cycles[i].by_place = (Vec2){-waves->way.y * k * across[i], waves->way.x * k * across[i]};
  }
  return train;
}

/* As a share of the frequency, or in radians. */
static double mismatch(const Surf *surf, const WaveSystem *waves) {
  const Train *train = &surf->trains[0];
  if (!train->shoals) return INFINITY;
  return fabs(omega_of(surf, waves) / train->cycles[0].omega - 1) +
         hypot(waves->way.x - train->shoals->way.x, waves->way.y - train->shoals->way.y) / 2;
}

void surf_set(Surf *surf, const WaveSystem *waves) {
  if (mismatch(surf, waves) == 0 && surf->trains[0].shoals->level == surf->level) return;
  surf_clear(surf);
  surf->trains[0] = train_of(surf, waves);
}

void surf_follow(Surf *surf, const WaveSystem *waves, double time) {
  const double tolerated = 0.06, tolerated_tide = 0.05 /* m */;
  if (surf->trains[1].shoals && time >= surf->since + FADE) {
    shoals_destroy(surf->trains[1].shoals);
    surf->trains[1].shoals = NULL;
  }
  const Shoals *old = surf->trains[0].shoals;
  bool waves_fit = mismatch(surf, waves) < tolerated;
  if (surf->trains[1].shoals || (waves_fit && fabs(surf->level - old->level) < tolerated_tide))
    return;
  surf->trains[1] = surf->trains[0];
  if (waves_fit)
    surf->trains[0].shoals = shoals_create(old->deep_k, old->way, surf->level);
  else
    surf->trains[0] = train_of(surf, waves);
  surf->since = time;
}

/* Unrelated trains add their energies. Those that only a tide parts are nearly in step, and add
 * their heights. */
TrainPart surf_part(const Surf *surf, int train, double time) {
  const Shoals *newer = surf->trains[0].shoals, *older = surf->trains[1].shoals;
  if (!surf->trains[train].shoals) return (TrainPart){0};
  double risen = older ? smoothstep(0, FADE, time - surf->since) : 1,
         share = train ? 1 - risen : risen;
  bool in_step = older && older->deep_k == newer->deep_k && older->way.x == newer->way.x &&
                 older->way.y == newer->way.y;
  return (TrainPart){share, in_step ? share : sqrt(share),
                     surf->level - surf->trains[train].shoals->level};
}

double train_angle(const Train *train, int cycle, double phase, Vec2 place, double time) {
  const __typeof__(train->cycles[0]) *own = &train->cycles[cycle];
  return wrap(own->by_phase * phase + own->by_place.x * place.x + own->by_place.y * place.y -
                  own->omega * time + own->start,
              TAU);
}

typedef struct Breaker {
  double height, rise; /* Of the wave, and of the surface. */
  double rate;         /* Of its rise, over a period. */
  double swash;
} Breaker;

static Breaker breaker_at(const Train *train, ShoalPoint shoal, Vec2 place, double depth,
                          double incoming, double time) {
  double slow = sin(train_angle(train, 1, shoal.phase, place, time)),
         quick = sin(train_angle(train, 2, shoal.phase, place, time)),
         usual = incoming * shoal.shelter * lesser(shoal.growth, 1),
         sets = (1 + 0.38 * slow + 0.22 * quick) / 1.047,
         swash = SWASH * usual * sets * smoothstep(-2.0, -1.0, shoal.sill / (SWASH * usual + 1e-6)),
         unbroken = incoming * shoal.shelter * shoal.growth * sets,
         room = BREAKING * greater(lesser(depth, shoal.sill), 0), excess = unbroken / (room + 1e-6),
         height = lesser(unbroken, greater(room * mix(1, 0.7, smoothstep(1, 1.8, excess)), swash));

  /* Its crest sharpens and its face steepens as it nears breaking, unless it is over a sill. */
  double breaking = excess * smoothstep(0.5, 0.9, greater(shoal.sill, 0.01) / greater(depth, 0.01)),
         ashore = smoothstep(1.5, 0, depth / (swash + 1e-6)),
         peaked = smoothstep(0.2, 0.9, breaking) * (1 - ashore),
         k = train->cycles[0].omega / sqrt(GRAVITY * greater(depth, 0.4)),
         face = mix(0.5, clamp(k * (2.2 * height + 0.4) / TAU, 0.03 + 0.15 * ashore, 0.5),
                    smoothstep(0.25, 0.95, breaking)),
         behind = wrap(-(train_angle(train, 0, shoal.phase, place, time) + 0.15 * quick) / TAU, 1),
         up = greater(1 - behind / (1 - face), 1 - (1 - behind) / face),
         round = smoothstep(0, 1, up),
         rate = 6 * up * (1 - up) * mix(1, 3 * round * round, peaked) /
                (behind < 1 - face ? face - 1 : face);
  return (Breaker){height,
                   height * (mix(round, round * round * round, peaked) -
                             mix(mix(0.5, 0.307, peaked), 0.15, ashore)),
                   height * rate, swash};
}

/* What runs up a shore is a thin sheet on it. */
static double thinned(double rise, double depth, double swash) {
  return rise - 0.6 * greater(rise + depth, 0) * smoothstep(0.3, -0.3, depth / (swash + 1e-6));
}

/* In shallow water the whole column moves with the surface, at its speed over the depth. */
static Vec3 velocity_of(const Train *train, ShoalPoint shoal, Breaker breaker, double depth) {
  double omega = train->cycles[0].omega,
         k = shoal_wavenumber(train->shoals->deep_k, greater(depth, breaker.height));
  Vec3 velocity = vec3_scale(vec3_unit((Vec3){shoal.k.x, 0, shoal.k.y}, (Vec3){0}),
                             breaker.rise * GRAVITY * k / omega);
  velocity.y = breaker.rate * omega / TAU;
  return velocity;
}

SurfPoint surf_at(const Surf *surf, const Seabed *bed, Vec2 place, double depth, double incoming,
                  double time) {
  SurfPoint sum = {0};
  double swash = 0;
  for (int i = 0; i < 2; i++) {
    const Train *train = &surf->trains[i];
    TrainPart part = surf_part(surf, i, time);
    double weight = part.weight, share = part.share;
    if (weight == 0) continue;
    ShoalPoint shoal = shoals_at(train->shoals, bed, place, false);
    shoal.sill += part.tide;
    sum.shelter += share * shoal.shelter, sum.sill += share * shoal.sill;
    if (incoming == 0) continue;
    Breaker breaker = breaker_at(train, shoal, place, depth, incoming, time);
    sum.height += weight * breaker.rise, swash += share * breaker.swash;
    sum.velocity = vec3_step(sum.velocity, velocity_of(train, shoal, breaker, depth), weight);
  }
  sum.height = thinned(sum.height, depth, swash);
  return sum;
}
