/* The waves of shallow water. As a cascade's waves come to feel the bed, they hand their energy to
 * a train with the period and the direction of the sea's dominant waves. That train shoals, comes
 * in sets, breaks at 0.78 of the depth (McCowan 1894), rolls in as a bore, and runs up the shore.
 *
 * shaders/water/breaker.glsl has the same functions. */
#pragma once

#include "sim/shoals.h"
#include "sim/spectrum.h"

/* The train itself, and two slower cycles that give it its sets. */
enum { TRAIN_CYCLES = 3 };

typedef struct Train {
  Shoals *shoals; /* NULL for no train. */
  /* A cycle's angle is `by_phase` × the shoal's phase + `by_place` · (x, z) − `omega` t + `start`.
   */
  struct {
    double by_phase, omega, start;
    Vec2 by_place;
  } cycles[TRAIN_CYCLES];
} Train;

/* When the dominant waves or the level change, a new train fades in over the old one. All-zero is
 * no surf. */
typedef struct Surf {
  Train trains[2]; /* The newer first. */
  double since;    /* When that one began. */
  double level;    /* The water's, now. */
  uint64_t seed;
  double period; /* The scene's, or 0. */
} Surf;

void surf_clear(Surf *surf);
/* Replaces the trains at once, unless they are for these waves and this level already. */
void surf_set(Surf *surf, const WaveSystem *waves);
/* Call it every tick. */
void surf_follow(Surf *surf, const WaveSystem *waves, double time);

typedef struct TrainPart {
  double share;  /* These add up to 1. */
  double weight; /* What the train's height is multiplied by. */
  double tide;   /* How far the water has risen since its tiles were begun. */
} TrainPart;

TrainPart surf_part(const Surf *surf, int train, double time);
double train_angle(const Train *train, int cycle, double phase, Vec2 place, double time);

typedef struct SurfPoint {
  double height;
  double shelter, sill;
  Vec3 velocity;
} SurfPoint;

/* `incoming` is the root-mean-square height that the trains would have in deep water. */
SurfPoint surf_at(const Surf *surf, const Seabed *bed, Vec2 place, double depth, double incoming,
                  double time);
