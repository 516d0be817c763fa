#include "objects/sky/panorama.h"

enum { TEXELS = PANORAMA_COLUMNS * PANORAMA_ROWS };

/* The texels' directions, by the sines and cosines of each row and column. */
typedef struct Globe {
  Vec2 rows[PANORAMA_ROWS], columns[PANORAMA_COLUMNS];
} Globe;

static void lay_out(Globe *globe) {
  for (int row = 0; row < PANORAMA_ROWS; row++) {
    double elevation = PI * (0.5 - (row + 0.5) / PANORAMA_ROWS);
    globe->rows[row] = (Vec2){cos(elevation), sin(elevation)};
  }
  for (int column = 0; column < PANORAMA_COLUMNS; column++) {
    double azimuth = TAU * ((column + 0.5) / PANORAMA_COLUMNS - 0.5);
    globe->columns[column] = (Vec2){cos(azimuth), sin(azimuth)};
  }
}

static Vec3 direction_of(const Globe *globe, int texel) {
  Vec2 row = globe->rows[texel / PANORAMA_COLUMNS],
       column = globe->columns[texel % PANORAMA_COLUMNS];
  return (Vec3){row.x * column.x, row.y, row.x * column.y};
}

/* Its solid angle over π. */
static double weight_of(const Globe *globe, int texel) {
  return globe->rows[texel / PANORAMA_COLUMNS].x * TAU / TEXELS;
}

static float *texel_at(const Panorama *panorama, int texel) {
  return panorama->sunless + 4 * (size_t)texel;
}

/* How much of pixel `at` lies between two places. */
static double overlap(int at, double from, double to) {
  return lesser(at + 1, to) - greater(at, from);
}

/* Each texel is the mean of the area that it covers, so a sun of a few pixels keeps its power. */
static void shrink(Panorama *panorama, const Image *image) {
  double linear[UINT8_MAX + 1], across = (double)image->width / PANORAMA_COLUMNS,
                                down = (double)image->height / PANORAMA_ROWS;
  for (int i = 0; i <= UINT8_MAX; i++) linear[i] = srgb_to_linear((double)i / UINT8_MAX);
  for (int texel = 0; texel < TEXELS; texel++) {
    int row = texel / PANORAMA_COLUMNS, column = texel % PANORAMA_COLUMNS;
    double left = column * across, top = row * down;
    Vec3 sum = {0};
    for (int y = (int)top; y < top + down; y++) {
      for (int x = (int)left; x < left + across; x++) {
        size_t at = 4 * ((size_t)y * (size_t)image->width + (size_t)x);
        const unsigned char *bytes = image->rgba + at;
        Vec3 light = image->light ? get_vec3(image->light + at)
                                  : (Vec3){linear[bytes[0]], linear[bytes[1]], linear[bytes[2]]};
        sum = vec3_step(sum, light, overlap(x, left, left + across) * overlap(y, top, top + down));
      }
    }
    put_vec3(texel_at(panorama, texel), vec3_scale(sum, 1 / (across * down)));
    texel_at(panorama, texel)[3] = 1;
  }
}

/* The middle of the block of texels above the horizon that has the most light. */
static Vec3 brightest_spot(const Panorama *panorama, const Globe *globe) {
  enum { BLOCK = 4 };
  int best = 0;
  double most = 0;
  for (int row = 0; row < PANORAMA_ROWS / 2; row += BLOCK / 2) {
    for (int column = 0; column < PANORAMA_COLUMNS; column += BLOCK / 2) {
      double sum = 0;
      for (int i = 0; i < BLOCK * BLOCK; i++)
        sum +=
            brightness(get_vec3(texel_at(panorama, (row + i / BLOCK) * PANORAMA_COLUMNS +
                                                       (column + i % BLOCK) % PANORAMA_COLUMNS)));
      if (sum <= most) continue;
      most = sum;
      best = (row + BLOCK / 2) * PANORAMA_COLUMNS + (column + BLOCK / 2) % PANORAMA_COLUMNS;
    }
  }
  return direction_of(globe, best);
}

/* The sun is whatever, near that spot, is brighter than the ring of sky round it. */
static void take_sun(Panorama *panorama, const Globe *globe) {
  const double inner = cos(radians(10)), outer = cos(radians(16));
  Vec3 spot = brightest_spot(panorama, globe), middle = {0};
  double ring = 0, ring_weight = 0;
  for (int texel = 0; texel < TEXELS; texel++) {
    double nearness = vec3_dot(direction_of(globe, texel), spot);
    if (nearness < outer || nearness >= inner) continue;
    ring += weight_of(globe, texel) * brightness(get_vec3(texel_at(panorama, texel)));
    ring_weight += weight_of(globe, texel);
  }
  ring /= ring_weight;
  for (int texel = 0; texel < TEXELS; texel++) {
    Vec3 direction = direction_of(globe, texel), light = get_vec3(texel_at(panorama, texel));
    if (vec3_dot(direction, spot) < inner || brightness(light) <= ring) continue;
    double kept = ring / brightness(light);
    Vec3 taken = vec3_scale(light, (1 - kept) * weight_of(globe, texel));
    put_vec3(texel_at(panorama, texel), vec3_scale(light, kept));
    panorama->sun = vec3_add(panorama->sun, taken);
    middle = vec3_step(middle, direction, brightness(taken));
  }
  panorama->toward_sun = vec3_unit(middle, spot);
}

static void harmonics_at(Vec3 way, double terms[HARMONICS]) {
  const double values[HARMONICS] = {1,
                                    way.x,
                                    way.y,
                                    way.z,
                                    way.x * way.y,
                                    way.y * way.z,
                                    way.z * way.x,
                                    3 * way.y * way.y - 1,
                                    way.x * way.x - way.z * way.z};
  memcpy(terms, values, sizeof values);
}

static void project(Panorama *panorama, const Globe *globe) {
  /* π times each harmonic's constant squared, times the share of its band that a cosine keeps. */
  static const double scales[HARMONICS] = {1.0 / 4,   1.0 / 2,   1.0 / 2,  1.0 / 2,  15.0 / 16,
                                           15.0 / 16, 15.0 / 16, 5.0 / 64, 15.0 / 64};
  for (int texel = 0; texel < TEXELS; texel++) {
    double terms[HARMONICS];
    harmonics_at(direction_of(globe, texel), terms);
    Vec3 light = vec3_scale(get_vec3(texel_at(panorama, texel)), weight_of(globe, texel));
    for (int i = 0; i < HARMONICS; i++)
      panorama->harmonics[i] = vec3_step(panorama->harmonics[i], light, scales[i] * terms[i]);
  }
}

void panorama_study(Panorama *panorama, const Image *image) {
  Globe globe;
  *panorama = (Panorama){.image = image, .sunless = NEW(float, 4 * (size_t)TEXELS)};
  lay_out(&globe);
  shrink(panorama, image);
  take_sun(panorama, &globe);
  project(panorama, &globe);
}

Vec3 panorama_ambient(const Panorama *panorama, Vec3 normal) {
  double terms[HARMONICS];
  Vec3 sum = {0};
  harmonics_at(normal, terms);
  for (int i = 0; i < HARMONICS; i++) sum = vec3_step(sum, panorama->harmonics[i], terms[i]);
  return (Vec3){fmax(sum.x, 0), fmax(sum.y, 0), fmax(sum.z, 0)};
}

void panorama_free(Panorama *panorama) {
  free(panorama->sunless);
  *panorama = (Panorama){0};
}
