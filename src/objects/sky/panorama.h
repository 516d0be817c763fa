/* An equirectangular image as light. Its brightest spot above the horizon is taken out, to be a sun
 * that casts shadows. What is left lights a matte surface through nine spherical harmonics
 * (Ramamoorthi and Hanrahan 2001), and a glossy one through a small copy.
 *
 * Directions here are the image's own: its middle lies toward +x, and its right half toward +z. */
#pragma once

#include "asset/assets.h"
#include "asset/image.h"

enum { PANORAMA_COLUMNS = 512, PANORAMA_ROWS = 256, HARMONICS = 9 };

/* Light is in the renderer's unit: the radiance of a white surface that faces it. */
typedef struct Panorama {
  const Image *image;
  Assets *cache; /* That the image goes back to. */
  Vec3 toward_sun, sun;
  /* To be multiplied by 1, x, y, z, xy, yz, zx, 3y² - 1 and x² - z² of a normal. */
  Vec3 harmonics[HARMONICS];
  float *sunless; /* Linear RGBA of the size above, top row first. */
} Panorama;

void panorama_study(Panorama *panorama, const Image *image);
/* The light on a matte surface, without the sun's. */
Vec3 panorama_ambient(const Panorama *panorama, Vec3 normal);
void panorama_free(Panorama *panorama);

static inline double brightness(Vec3 light) {
  return vec3_dot(light, (Vec3){0.2126, 0.7152, 0.0722});
}
