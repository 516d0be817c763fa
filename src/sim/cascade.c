#include "sim/cascade.h"

#include "base/memory.h"
#include "base/period.h"
#include "base/random.h"
#include "sim/chop.h"
#include "sim/kernels.h"

enum { HALF = CASCADE_MODES / 2 };
/* Blending keys that are this many sixtieths of a second apart loses under 1% of the shortest wave.
 */
static const int KEY_SIXTIETHS[CASCADES] = {1, 3, 6, 12};
static const int KEYS_PER_HOLD[CASCADES] = {1, 2, 1, 1};
static const double USUAL_REPEAT = 131072; /* s */
/* A band of long waves with less than this share of the sea fades out, and then costs nothing. */
static const double SLIGHT_SHARE = 0.003;
static const double LEAST_VARIANCE = 1e-10; /* m² */

/* Where a ring starts, in waves across the tile. A band starts where the next cascade's ends. */
static double ring_edge(const Cascade *cascade, int ring) {
  const double first = CHOP_TILE / LONGEST_CHOP;
  double lowest = cascade->rank == CASCADES - 1 ? cascade->tile / LONGEST_WAVE : first;
  return clamp(ring + 0.5, lowest, CASCADE_RATIO * first);
}

static int ring_of(const Cascade *cascade, int x, int z) {
  double waves = sqrt(x * x + z * z);
  return waves < ring_edge(cascade, 0) || waves >= ring_edge(cascade, CASCADE_RINGS)
             ? -1
             : (int)(waves - 0.5);
}

void cascade_init(Cascade *cascade, int rank, uint64_t seed, double period) {
  double hold = KEY_SIXTIETHS[rank] * KEYS_PER_HOLD[rank] / 60.0;
  *cascade = (Cascade){.rank = rank,
                       .tile = CHOP_TILE * pow(CASCADE_RATIO, rank),
                       .spacing = period_seconds(period, hold) / KEYS_PER_HOLD[rank],
                       .repeat = period > 0 ? period : USUAL_REPEAT,
                       .seed = hash_add(seed, (uint64_t)rank),
                       .held_key = INT64_MIN,
                       .mutex = mutex_create()};
}

void cascade_free(Cascade *cascade) {
  pool_free(&cascade->pool);
  mutex_destroy(cascade->mutex);
}

static uint32_t phase_of(const Cascade *cascade, int x, int z) {
  return (uint32_t)hash_add(hash_add(cascade->seed, (uint64_t)x), (uint64_t)z);
}

/* Reading between texels flattens a wave by this much, which its gain makes up for. */
static double flattening(int waves) {
  double angle = PI * waves / CASCADE_SIDE;
  return sqrt(1 - 2.0 / 3 * sin(angle) * sin(angle));
}

static void lay_out_modes(Cascade *cascade) {
  CascadeRoom *room = cascade->room =
      memset(pool_take(&cascade->pool, sizeof *room, 1), 0, sizeof *room);
  for (int row = 0; row < CASCADE_MODES; row++)
    for (int column = 0; column < 2 * CASCADE_MODES; column++) {
      int x = row - HALF, z = column / 2 - HALF, ring = ring_of(cascade, x, z);
      room->rings[row][column / 2] = (int16_t)ring;
      if (ring < 0) continue;
      double waves = sqrt(x * x + z * z), k = TAU * waves / cascade->tile;
      room->ways[row][column / 2][column % 2] = (float)((column % 2 ? z : x) / waves);
      room->modes.cycles[row][column] =
          (uint32_t)greater(round(sqrt(GRAVITY * k) / TAU * cascade->repeat), 1);
      room->modes.phase[0][row][column] = phase_of(cascade, x, z);
      room->modes.phase[1][row][column] = phase_of(cascade, -x, -z);
      room->modes.gain[row][column] =
          (float)((column % 2 ? z / waves + k : x / waves + 1) / 2 / flattening(x) / flattening(z));
    }
}

void cascade_set(Cascade *cascade, const Spectrum *spectrum, bool at_once) {
  Band *band = &cascade->band;
  double variance = 0, by_k = 0, by_k_squared = 0, unit = TAU / cascade->tile;
  double whole = 0;
  for (int system = 0; system < WAVE_SYSTEMS; system++)
    whole += spectrum_beyond(spectrum, system, unit * ring_edge(cascade, 0)) -
             spectrum_beyond(spectrum, system, unit * ring_edge(cascade, CASCADE_RINGS));
  /* Short waves show in slopes, however little of the height they are. */
  bool is_past_peak = unit * ring_edge(cascade, CASCADE_RINGS) >
                      pow(spectrum_dominant(spectrum)->omega, 2) / GRAVITY;
  double kept =
      is_past_peak
          ? 1
          : smoothstep(0.3, 1,
                       whole / (SLIGHT_SHARE * spectrum_variance(spectrum) + LEAST_VARIANCE));
  for (int system = 0; system < WAVE_SYSTEMS; system++) {
    band->ways[system] = spectrum->systems[system].way;
    double beyond = spectrum_beyond(spectrum, system, unit * ring_edge(cascade, 0));
    for (int ring = 0; ring < CASCADE_RINGS; ring++) {
      double end = unit * ring_edge(cascade, ring + 1),
             k = (unit * ring_edge(cascade, ring) + end) / 2,
             share = greater(beyond - spectrum_beyond(spectrum, system, end), 0);
      beyond -= share, share *= kept;
      band->variance[system][ring] = (float)share;
      band->focus[system][ring] = (float)spectrum_focus(spectrum, system, k);
      variance += share, by_k += share * k, by_k_squared += share * k * k;
    }
  }
  band->hash = hash_bytes(0, band, offsetof(Band, hash));
  bool has_waves = variance > LEAST_VARIANCE;
  cascade->variance = has_waves ? variance : 0;
  cascade->slope_variance = has_waves ? by_k_squared : 0;
  cascade->mean_k = has_waves ? by_k / variance : unit;
  if (has_waves && !cascade->room) lay_out_modes(cascade);
  for (int i = 0; at_once && i < CASCADE_KEYS; i++) cascade->latched[i].key = INT64_MIN;
}

static int64_t key_before(const Cascade *cascade, double time) {
  const double hair = 1e-7;
  return (int64_t)floor(time / cascade->spacing + hair);
}

static int slot_of(int64_t key) {
  return (int)((key % CASCADE_KEYS + CASCADE_KEYS) % CASCADE_KEYS);
}

void cascade_latch(Cascade *cascade, double time) {
  int64_t first = key_before(cascade, time);
  for (int64_t key = first; key <= first + 1; key++) {
    if (cascade->latched[slot_of(key)].key == key) continue;
    cascade->latched[slot_of(key)].key = key;
    cascade->latched[slot_of(key)].band = cascade->band;
  }
}

/* Close to exp(-focus × angle² / 2), from the cosine of the angle. */
static float spread(float cosine, float focus) {
  float root = 1 / (1 + focus * (1 - cosine) / 8), square = root * root;
  return square * square * (square * square);
}

/* The modes of a ring share its variance by their directions, so the sum is right whatever the
 * weather. */
static void set_amplitudes(CascadeRoom *room, const Band *band) {
  float weights[WAVE_SYSTEMS][CASCADE_MODES][CASCADE_MODES],
      scales[WAVE_SYSTEMS][CASCADE_RINGS] = {0};
  for (int system = 0; system < WAVE_SYSTEMS; system++) {
    float x = (float)band->ways[system].x, z = (float)band->ways[system].y;
    for (int row = 0; row < CASCADE_MODES; row++)
      for (int column = 0; column < CASCADE_MODES; column++) {
        int ring = room->rings[row][column];
        if (ring < 0) continue;
        const float *way = room->ways[row][column];
        scales[system][ring] += weights[system][row][column] =
            spread(way[0] * x + way[1] * z, band->focus[system][ring]);
      }
    for (int ring = 0; ring < CASCADE_RINGS; ring++)
      scales[system][ring] = 2 * band->variance[system][ring] / (scales[system][ring] + 1e-30F);
  }
  for (int row = 0; row < CASCADE_MODES; row++)
    for (int column = 0; column < CASCADE_MODES; column++) {
      int ring = room->rings[row][column];
      if (ring < 0) continue;
      float *with = &room->modes.amplitude[0][row][2 * (size_t)column],
            *against =
                &room->modes
                     .amplitude[1][CASCADE_MODES - row][2 * (size_t)(CASCADE_MODES - column)];
      with[0] = with[1] = against[0] = against[1] =
          sqrtf(weights[WIND_SEA][row][column] * scales[WIND_SEA][ring] +
                weights[SWELL][row][column] * scales[SWELL][ring]);
    }
  room->band_hash = band->hash;
}

static const CascadeTile *tile_of(const Cascade *cascade, int64_t number) {
  int slot = slot_of(number);
  const Band *band =
      cascade->latched[slot].key == number ? &cascade->latched[slot].band : &cascade->band;
  uint64_t stamp = band->hash + (uint64_t)number;
  CascadeRoom *room = cascade->room;
  Key *key = &room->keys[slot];
  if (atomic_load_explicit(&key->stamp, memory_order_acquire) == stamp) return &key->tile;

  mutex_lock(cascade->mutex);
  if (atomic_load_explicit(&key->stamp, memory_order_relaxed) != stamp) {
    if (room->band_hash != band->hash) set_amplitudes(room, band);
    double share = wrap((double)number * cascade->spacing / cascade->repeat, 1);
    kernels_fastest()->transform_cascade(&room->modes, (uint32_t)(uint64_t)round(share * 0x1p32),
                                         &key->tile);
    atomic_store_explicit(&key->stamp, stamp, memory_order_release);
  }
  mutex_unlock(cascade->mutex);
  return &key->tile;
}

Moment cascade_at(const Cascade *cascade, double time) {
  int64_t key = key_before(cascade, time);
  return (Moment){tile_of(cascade, key), tile_of(cascade, key + 1),
                  (float)(time / cascade->spacing - (double)key)};
}

/* Its memory is short and ends sharply, so going back over that long gives what has been running
 * for ever. */
void cascade_hold_crests(Cascade *cascade, double time, double deviation) {
  const float lowest = 1, highest = 3.7F;
  const double memory = 9; /* s */
  int every = KEYS_PER_HOLD[cascade->rank];
  int64_t latest = key_before(cascade, time),
          oldest = latest - (int64_t)(memory / cascade->spacing) - every;
  float fading = (highest - lowest) * (float)(every * cascade->spacing / memory),
        scale = (float)(1 / deviation);
  for (int64_t key = cascade->held_key < oldest ? oldest : cascade->held_key + 1; key <= latest;
       key++) {
    if (key % every != 0) continue;
    const CascadeTile *tile = tile_of(cascade, key);
    for (int z = 0; z < CASCADE_SIDE; z++)
      for (int x = 0; x < CASCADE_SIDE; x++) {
        float *held = &cascade->room->held[z][x], left = *held - fading,
              now = tile->rise[z][2 * x + 1] * scale;
        now = now < lowest ? lowest : now > highest ? highest : now;
        *held = now > left ? now : left;
      }
  }
  cascade->held_key = latest;
}
