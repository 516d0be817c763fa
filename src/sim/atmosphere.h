/* Daylight from one model of the air: Rayleigh and Mie scattering with ozone, on a round planet
 * (Nishita et al. 1993), and the moon's light at night. The sky, the key light, the ambient light
 * and the haze all come from here, so they agree at every hour.
 *
 * Values are already exposed, as an eye would adapt: a white surface in the open is about 1 by day,
 * and dimmer but still readable at night. */
#pragma once

#include "base/vector.h"

enum { SKY_COLUMNS = 32, SKY_ROWS = 32 };

typedef struct Daylight {
  /* The sky's radiance. Columns are even in sin(azimuth from the sun / 2), rows in √(sin
   * elevation). */
  float sky[SKY_ROWS][SKY_COLUMNS][3];
  Color key;       /* The sun or the moon: the radiance of a white surface that faces it. */
  Color cloud_key; /* The same at the height of clouds, where the sun sets later. */
  Color ambient;   /* The radiance of a white surface that faces up, lit by the sky alone. */
  double night;    /* 0 by day, 1 once the stars are out. */
  int key_sign;    /* 1 when the key light is the sun, -1 when it is the moon, opposite the sun. */
} Daylight;

/* Daylight.key_sign alone. */
int atmosphere_key_sign(double sun_height);
/* `sun_height` is the sine of the sun's elevation. `haze` scales the dust in the air; 1 is a clear
 * day. */
void atmosphere_light(double sun_height, double haze, Daylight *light);

/* The light at the last two of the evenly spaced heights that lie round a sun. All-zero has none.
 */
typedef struct DaylightMemo {
  struct DaylightStep {
    double step, haze;
    Daylight light;
  } steps[2];
} DaylightMemo;

/* About the same as atmosphere_light, for far less while the sun moves slowly. */
void atmosphere_follow(DaylightMemo *memo, double sun_height, double haze, Daylight *light);
