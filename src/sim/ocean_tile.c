#include "sim/ocean_tile.h"

double ocean_tile_side(const Ocean *ocean) {
  const double most_lost = 0.25; /* Of the variance. */
  double lost = 0;
  int widest = CASCADES - 1;
  for (; widest >= FIRST_FELT_CASCADE; widest--) {
    lost += ocean->cascades[widest].variance;
    if (lost > most_lost * ocean->deviation * ocean->deviation) break;
  }
  return ocean->cascades[widest].tile;
}

OceanTile ocean_tile_at(const Ocean *ocean, double time, double side, double texel) {
  OceanTile tile = {.ocean = ocean};
  for (int i = FIRST_FELT_CASCADE; i < CASCADES; i++) {
    const Cascade *cascade = &ocean->cascades[i];
    if (cascade_has_waves(cascade) && cascade->tile <= side && cascade->mean_k * texel < PI)
      tile.moments[i] = cascade_at(cascade, time);
  }
  return tile;
}

typedef struct Sampled {
  Vec3 moved;
  double squeeze, trail;
} Sampled;

/* `x` and `z` are in the cascade's texels. */
static Sampled sample(const OceanTile *tile, int rank, double x, double z) {
  const Cascade *cascade = &tile->ocean->cascades[rank];
  Moment now = tile->moments[rank];
  double left = floor(x), top = floor(z);
  Sampled sum = {0};
  for (int corner = 0; corner < 8; corner++) {
    int right = corner & 1, below = corner >> 1 & 1;
    size_t column = (size_t)(((int64_t)left + right) & (CASCADE_SIDE - 1)),
           row = (size_t)(((int64_t)top + below) & (CASCADE_SIDE - 1));
    const CascadeTile *key = corner < 4 ? now.from : now.to;
    const float *shift = &key->shift[row][2 * column], *rise = &key->rise[row][2 * column];
    double weight = (1 - fabs(x - left - right)) * (1 - fabs(z - top - below)) *
                    (corner < 4 ? 1 - now.share : now.share);
    sum.moved = vec3_step(sum.moved, (Vec3){shift[0], rise[0], shift[1]}, weight);
    sum.squeeze += weight * rise[1];
    Trail trail = ocean_trail(tile->ocean);
    sum.trail += weight * greater(cascade->room->held[row][column] - trail.from, 0) * trail.gain;
  }
  return sum;
}

static Vec3 moved_at(const OceanTile *tile, int rank, double x, double z) {
  const Ocean *ocean = tile->ocean;
  double sharpness = lesser(ocean->sharpness[rank], ocean->spectrum.choppiness);
  Vec3 moved = sample(tile, rank, x, z).moved;
  return (Vec3){moved.x * sharpness, moved.y, moved.z * sharpness};
}

/* A slope is taken across a whole texel, so that it has no steps. */
void ocean_tile_add(const OceanTile *tile, Vec2 rest, TilePoint *point) {
  for (int i = 0; i < CASCADES; i++) {
    if (!tile->moments[i].from) continue;
    double scale = CASCADE_SIDE / tile->ocean->cascades[i].tile, x = rest.x * scale,
           z = rest.y * scale;
    point->moved = vec3_add(point->moved, moved_at(tile, i, x, z));
    point->along_x =
        vec3_step(point->along_x,
                  vec3_sub(moved_at(tile, i, x + 0.5, z), moved_at(tile, i, x - 0.5, z)), scale);
    point->along_z =
        vec3_step(point->along_z,
                  vec3_sub(moved_at(tile, i, x, z + 0.5), moved_at(tile, i, x, z - 0.5)), scale);
  }
}

double ocean_tile_foam(const OceanTile *tile, Vec2 rest) {
  const Ocean *ocean = tile->ocean;
  double crest = 0, trail = 0;
  for (int i = 0; i < CASCADES; i++) {
    if (!tile->moments[i].from) continue;
    double scale = CASCADE_SIDE / ocean->cascades[i].tile;
    Sampled here = sample(tile, i, rest.x * scale, rest.y * scale);
    crest += here.squeeze * (i == FIRST_FELT_CASCADE ? 0.8 : 1) / ocean->squeeze;
    if (i <= LAST_FOAMING_CASCADE) trail += here.trail;
  }
  double whitecap = clamp(0.75 * (0.8 * crest - ocean->breaks_at + 0.45), 0, 1) *
                    lesser(8 * ocean->spectrum.whitecaps, 1);
  return greater(1.5 * whitecap, trail);
}
