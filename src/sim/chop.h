/* The shortest waves of a generated sea. They are a few cycloids, because caustics need their exact
 * slopes and curvature. */
#pragma once

#include "sim/spectrum.h"
#include "sim/waves.h"

enum { CHOP_WAVES = 14, CHOP_ROOM = 16 };
/* They all repeat over this many metres, in x and in z. */
#define CHOP_TILE 14.0

/* The seed alone sets wavelengths, directions and phases, so that a change of weather moves nothing
 * but amplitudes. The surface never loops over itself. */
void chop_generate(uint64_t seed, const Spectrum *spectrum, Wave waves[CHOP_WAVES]);

/* The same waves in floats, several to a vector. */
typedef struct Chop {
  double hertz[CHOP_ROOM];
  float turns[CHOP_ROOM], turns_x[CHOP_ROOM], turns_z[CHOP_ROOM];
  float amplitude[CHOP_ROOM], sideways_x[CHOP_ROOM], sideways_z[CHOP_ROOM];
} Chop;

void chop_set(Chop *chop, const Sea *sea);
/* As sea_height, to a tenth of a millimetre, in a fifth of the time. */
double chop_height(const Chop *chop, double x, double z, double time);
