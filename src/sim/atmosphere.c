#include "sim/atmosphere.h"

/* Lengths are in kilometres. The coefficients are those of Hillaire 2020. */
static const double PLANET = 6360, AIR_TOP = 6440, RAYLEIGH_HEIGHT = 8, MIE_HEIGHT = 1.2,
                    CLOUD_HEIGHT = 3.5;
static const double RAYLEIGH[3] = {5.8e-3, 13.6e-3, 33.1e-3}, MIE = 8e-3;
/* Ozone's whole column, spread through the Rayleigh layer. */
static const double OZONE[3] = {1.2e-3, 3.2e-3, 0.16e-3};
static const double MOON[3] = {2.2e-4, 3.5e-4,
                               6.2e-4}; /* Far brighter and bluer than life, as films show it. */

/* The length of ground-level air that equals all the air from `height` outward, for a ray whose
 * elevation has the sine `up` (Schüler 2012, an approximation of the Chapman function). */
static double air_column(double height, double up, double scale_height) {
  double curve = sqrt(PI / 2 * (PLANET + height) / scale_height);
  double outward =
      scale_height * exp(-height / scale_height) * curve / ((curve - 1) * fabs(up) + 1);
  if (up >= 0) return outward;
  double lowest = (PLANET + height) * sqrt(1 - up * up) - PLANET;
  return 2 * scale_height * curve * exp(fmin(-lowest / scale_height, 30)) - outward;
}

static void sunlight_at(double height, double up, double haze, double light[3]) {
  double air = air_column(height, up, RAYLEIGH_HEIGHT),
         dust = air_column(height, up, MIE_HEIGHT) * MIE * haze;
  for (int c = 0; c < 3; c++) light[c] = exp(-(RAYLEIGH[c] + OZONE[c]) * air - dust);
}

static double luminance(const double rgb[3]) {
  return 0.2126 * rgb[0] + 0.7152 * rgb[1] + 0.0722 * rgb[2];
}

/* One row of the sky, for a sun of irradiance π. `bounced` is the light that has been scattered
 * more than once, taken to be the same from every side. */
static void scatter_row(double up, double sun_height, double haze, const double bounced[3],
                        float row[SKY_COLUMNS][3]) {
  enum { STEPS = 12 };
  const double g = 0.72;
  double length = sqrt(AIR_TOP * AIR_TOP - PLANET * PLANET * (1 - up * up)) - PLANET * up;
  double clear[3] = {1, 1, 1}, sum[SKY_COLUMNS][3] = {{0}};
  for (int step = 0; step < STEPS; step++) {
    double near = length * pow((double)step / STEPS, 2.5),
           far = length * pow((step + 1.0) / STEPS, 2.5), t = (near + far) / 2;
    double radius = sqrt(PLANET * PLANET + 2 * PLANET * up * t + t * t), height = radius - PLANET;
    double air = exp(-height / RAYLEIGH_HEIGHT), dust = exp(-height / MIE_HEIGHT) * MIE * haze,
           weight[3];
    for (int c = 0; c < 3; c++) {
      double extinction = (RAYLEIGH[c] + OZONE[c]) * air + dust,
             kept = exp(-extinction * (far - near));
      weight[c] = clear[c] * (1 - kept) / extinction;
      clear[c] *= kept;
    }
    for (int column = 0; column < SKY_COLUMNS; column++) {
      double half_sine = column / (SKY_COLUMNS - 1.0);
      double cosine = up * sun_height + sqrt((1 - up * up) * (1 - sun_height * sun_height)) *
                                            (1 - 2 * half_sine * half_sine);
      double spread = 1 + g * g - 2 * g * cosine, sun[3];
      double rayleigh = 3.0 / 16 * (1 + cosine * cosine),
             mie = (1 - g * g) / (4 * spread * sqrt(spread));
      sunlight_at(height, clamp((PLANET * sun_height + t * cosine) / radius, -1, 1), haze, sun);
      for (int c = 0; c < 3; c++)
        sum[column][c] += weight[c] * (sun[c] * (RAYLEIGH[c] * air * rayleigh + 0.6 * dust * mie) +
                                       bounced[c] * (RAYLEIGH[c] * air + dust));
    }
  }
  for (int column = 0; column < SKY_COLUMNS; column++)
    for (int c = 0; c < 3; c++) row[column][c] = (float)sum[column][c];
}

static Color color_of(const double rgb[3], double scale) {
  return (Color){rgb[0] * scale, rgb[1] * scale, rgb[2] * scale};
}

/* Fills the sky, and gives its mean weighted for a surface that faces up. */
static void light_sky(double sun_height, double haze, Daylight *light, double ambient[3]) {
  const double bounce_tint[3] = {0.19, 0.25, 0.34}, night_tint[3] = {0.06, 0.068, 0.085};
  double bounced[3], total = 0;
  /* Twilight: the upper air stays lit, fading by e for every 1.3° that the sun sinks. */
  sunlight_at(2 * RAYLEIGH_HEIGHT, fmax(sun_height, 0) + 0.02, haze, bounced);
  for (int c = 0; c < 3; c++)
    bounced[c] *=
        bounce_tint[c] * (0.12 + 0.84 * fmax(sun_height, 0)) * exp(fmin(sun_height, 0) * 44);

  for (int row = 0; row < SKY_ROWS; row++) {
    double root = row / (SKY_ROWS - 1.0), up = root * root;
    scatter_row(up, sun_height, haze, bounced, light->sky[row]);
    for (int column = 0; column < SKY_COLUMNS; column++) {
      double half_sine = (column + 0.5) / SKY_COLUMNS,
             weight = up * root / sqrt(1 - half_sine * half_sine);
      for (int c = 0; c < 3; c++) {
        light->sky[row][column][c] += (float)(MOON[c] * night_tint[c] * (1 + 1.6 * pow(1 - up, 4)));
        ambient[c] += weight * light->sky[row][column][c];
      }
      total += weight;
    }
  }
  for (int c = 0; c < 3; c++) ambient[c] /= total;
}

/* The sky round a low sun is far brighter than the land. As a photographer's graduated filter does,
 * this holds it back, so that it keeps its color instead of burning to white. */
static void expose_sky(float rgb[3], double exposure) {
  const double shoulder = 0.55;
  double level = exposure * luminance((double[]){rgb[0], rgb[1], rgb[2]}) / shoulder;
  for (int c = 0; c < 3; c++) rgb[c] *= (float)(exposure / pow(1 + level * level, 0.3));
}

/* The tone curve bleaches a bright color, so at sunset the sky is made darker and purer. It is rosy
 * toward the sun, and darkest and bluest where `away` is 1: overhead, and opposite the sun. */
static void deepen_sky(float rgb[3], double dusk, double away) {
  const double rose[3] = {1.14, 0.91, 0.98}, blue[3] = {0.92, 0.92, 1.42};
  double purity = mix(0.8, 0.25, away), darkening = mix(0.3, 0.68, away);
  double level = luminance((double[]){rgb[0], rgb[1], rgb[2]}), deep[3];
  for (int c = 0; c < 3; c++)
    deep[c] = pow(rgb[c] / level, 1 + purity * dusk) * mix(1, mix(rose[c], blue[c], away), dusk);
  double scale = level * (1 - darkening * dusk) / luminance(deep);
  for (int c = 0; c < 3; c++) rgb[c] = (float)(deep[c] * scale);
}

/* Holds back the light on clouds too, by its strongest channel. */
static Color expose_clouds(const double rgb[3], double exposure) {
  const double most = 2.1;
  double level = exposure * fmax(rgb[0], fmax(rgb[1], rgb[2])) / most;
  return color_of(rgb, exposure / pow(1 + pow(level, 4), 0.25));
}

static const double MOONRISE = -0.06; /* The sine of the sun's elevation. */

int atmosphere_key_sign(double sun_height) { return sun_height > MOONRISE ? 1 : -1; }

void atmosphere_light(double sun_height, double haze, Daylight *light) {
  const double adaptation = 0.8, daylight_level = 1.6;
  double ambient[3] = {0}, key[3], cloud_key[3];
  light_sky(sun_height, haze, light, ambient);

  light->night = smoothstep(-0.05, -0.2, sun_height);
  light->key_sign = atmosphere_key_sign(sun_height);
  sunlight_at(0, fmax(sun_height, 0), haze, key);
  /* For the clouds the sun lingers near the horizon, so their colors last for more of the evening.
   */
  sunlight_at(CLOUD_HEIGHT, sun_height * mix(0.3, 1, smoothstep(0, 0.5, sun_height)), haze,
              cloud_key);
  for (int c = 0; c < 3; c++) {
    /* Both lights are out when one takes over from the other. */
    double moon = MOON[c] * smoothstep(MOONRISE, -0.2, sun_height);
    key[c] = key[c] * smoothstep(-0.02, 0.005, sun_height) + moon;
    cloud_key[c] = cloud_key[c] * smoothstep(MOONRISE, MOONRISE / 2, sun_height) + moon * 0.6;
  }

  double lit = luminance(ambient) + luminance(key) * mix(0.3, 1, fabs(sun_height));
  double exposure = daylight_level / pow(lit, adaptation);
  light->key = color_of(key, exposure);
  light->cloud_key = expose_clouds(cloud_key, exposure);
  light->ambient = color_of(ambient, exposure);
  double dusk = smoothstep(0.22, 0.04, sun_height) * smoothstep(-0.16, -0.05, sun_height);
  for (int row = 0; row < SKY_ROWS; row++) {
    for (int column = 0; column < SKY_COLUMNS; column++) {
      expose_sky(light->sky[row][column], exposure);
      double away = smoothstep(0, 1, hypot(1.1 * row / SKY_ROWS, 0.8 * column / SKY_COLUMNS));
      if (dusk > 0) deepen_sky(light->sky[row][column], dusk, away);
    }
  }
}

static const double STEPS_TO_ZENITH = 1000;

static const Daylight *light_at_step(DaylightMemo *memo, double step, double haze) {
  struct DaylightStep *kept = &memo->steps[(int)wrap(step, 2)];
  if (!kept->light.key_sign || kept->step != step || kept->haze != haze)
    atmosphere_light((kept->step = step) / STEPS_TO_ZENITH, kept->haze = haze, &kept->light);
  return &kept->light;
}

static Color color_between(Color a, Color b, double share) {
  return (Color){mix(a.r, b.r, share), mix(a.g, b.g, share), mix(a.b, b.b, share)};
}

void atmosphere_follow(DaylightMemo *memo, double sun_height, double haze, Daylight *light) {
  double step = lesser(floor(sun_height * STEPS_TO_ZENITH), STEPS_TO_ZENITH - 1),
         share = sun_height * STEPS_TO_ZENITH - step;
  const Daylight *low = light_at_step(memo, step, haze),
                 *high = light_at_step(memo, step + 1, haze);
  for (int row = 0; row < SKY_ROWS; row++)
    for (int column = 0; column < SKY_COLUMNS; column++)
      for (int c = 0; c < 3; c++)
        light->sky[row][column][c] =
            (float)mix(low->sky[row][column][c], high->sky[row][column][c], share);
  light->key = color_between(low->key, high->key, share);
  light->cloud_key = color_between(low->cloud_key, high->cloud_key, share);
  light->ambient = color_between(low->ambient, high->ambient, share);
  light->night = mix(low->night, high->night, share);
  light->key_sign = atmosphere_key_sign(sun_height);
}
