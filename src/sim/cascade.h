/* One band of a sea's wavelengths, as a tile of some 1,350 waves that a Fourier transform sums
 * (Tessendorf 2001). The seed sets each wave's phase, and the weather only its amplitude.
 *
 * The tile is transformed for a few moments a second, its keys, and only when something asks. What
 * lies between two keys is a blend of them. */
#pragma once

#include "base/pool.h"
#include "platform/thread.h"
#include "sim/cascade_tile.h"
#include "sim/spectrum.h"

#include <stdatomic.h>

/* Each cascade's tile is this many times as wide as that of the one before. */
enum { CASCADES = 4, CASCADE_RATIO = 5, CASCADE_RINGS = 21, CASCADE_KEYS = 3 };

/* A cascade's share of a spectrum, in rings of wavenumber. */
typedef struct Band {
  float variance[WAVE_SYSTEMS][CASCADE_RINGS], focus[WAVE_SYSTEMS][CASCADE_RINGS];
  Vec2 ways[WAVE_SYSTEMS];
  uint64_t hash;
} Band;

typedef struct Key {
  _Atomic uint64_t stamp; /* Of its number and its band. */
  _Alignas(POOL_ALIGNMENT) CascadeTile tile;
} Key;

/* What a cascade needs once it has waves in it. */
typedef struct CascadeRoom {
  CascadeModes modes;
  uint64_t band_hash;                          /* Of the amplitudes in `modes`. */
  int16_t rings[CASCADE_MODES][CASCADE_MODES]; /* -1 for a mode that is not in the band. */
  float ways[CASCADE_MODES][CASCADE_MODES][2];
  Key keys[CASCADE_KEYS];
  /* The greatest squeeze that each texel has had, in deviations, less some for the time since. */
  float held[CASCADE_SIDE][CASCADE_SIDE];
} CascadeRoom;

typedef struct Cascade {
  int rank;
  double tile, spacing; /* Its side in metres, and the seconds between keys. */
  double repeat;        /* Every wave's cycles fill this many seconds. */
  uint64_t seed;
  Band band;
  double variance, slope_variance, mean_k;
  /* A key keeps the weather that it was first used in, so that weather which changes with every
   * tick costs no more transforms than steady weather. */
  struct {
    int64_t key;
    Band band;
  } latched[CASCADE_KEYS];
  int64_t held_key; /* The latest that `held` has taken in. */
  CascadeRoom *room;
  Pool pool;    /* Of that one room, which it aligns. */
  Mutex *mutex; /* Keys are made by whichever thread first needs them. */
} Cascade;

/* `period` is the scene's, or 0. */
void cascade_init(Cascade *cascade, int rank, uint64_t seed, double period);
void cascade_free(Cascade *cascade);
/* Unless `at_once`, the keys that are in use keep their weather. */
void cascade_set(Cascade *cascade, const Spectrum *spectrum, bool at_once);
/* Call it every tick. */
void cascade_latch(Cascade *cascade, double time);
static inline bool cascade_has_waves(const Cascade *cascade) { return cascade->variance > 0; }

/* The tile at a time, as the two keys round it. */
typedef struct Moment {
  const CascadeTile *from, *to;
  float share;
} Moment;

/* Several threads may ask at once, for one time. Another time may overwrite the tiles. */
Moment cascade_at(const Cascade *cascade, double time);
/* Brings `held` up to the time. A squeeze of `deviation` counts as 1. */
void cascade_hold_crests(Cascade *cascade, double time, double deviation);
