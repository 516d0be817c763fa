#include "sim/shoals.h"

/* In cells. A tile is marched with a margin, in which what its region got wrong dies out. It keeps
 * its core, and the rim that it shares with its neighbors. */
enum {
  CORE = 160,
  RIM = 14,
  MARGIN = 34,
  KEPT = CORE + 2 * RIM + 1,
  MARCHED = CORE + 2 * MARGIN + 1
};

typedef struct TileName {
  Vec2 center, region;
  bool is_coarse;
} TileName;

struct ShoalTile {
  TileName name;
  double base; /* Of the phases. */
  int side;    /* 0 for a fine tile that would add nothing to its region. */
  Shoal shoals[];
};

Shoals *shoals_create(double deep_k, Vec2 way, double level) {
  const double cells_per_wave = 32, finest = 2, coarsest = 8; /* m */
  Shoals *shoals = NEW(Shoals, 1);
  *shoals =
      (Shoals){deep_k, clamp(exp2(round(log2(TAU / deep_k / cells_per_wave))), finest, coarsest),
               way, level, .mutex = mutex_create()};
  return shoals;
}

void shoals_destroy(Shoals *shoals) {
  if (!shoals) return;
  ARRAY_EACH (tile, &shoals->tiles) free(*tile);
  ARRAY_FREE(&shoals->tiles);
  mutex_destroy(shoals->mutex);
  free(shoals);
}

static double cell_of(const Shoals *shoals, TileName name) {
  return shoals->cell * (name.is_coarse ? SHOALS_COARSENESS : 1);
}

static void add_share(ShoalPoint *sum, ShoalPoint point, double share) {
  sum->phase += point.phase * share, sum->shelter += point.shelter * share;
  sum->sill += point.sill * share, sum->growth += point.growth * share;
  sum->k.x += point.k.x * share, sum->k.y += point.k.y * share;
}

static ShoalPoint read_tile(const Shoals *shoals, const ShoalTile *tile, Vec2 place) {
  double cell = cell_of(shoals, tile->name), last = tile->side - 1,
         x = clamp((place.x - tile->name.center.x) / cell + last / 2, 0, last - 1e-6),
         z = clamp((place.y - tile->name.center.y) / cell + last / 2, 0, last - 1e-6);
  int column = (int)x, row = (int)z;
  const Shoal *corners = &tile->shoals[row * tile->side + column];
  ShoalPoint sum = {.phase = tile->base};
  for (int i = 0; i < 4; i++) {
    Shoal corner = corners[i / 2 * tile->side + i % 2];
    double by_x = i % 2 ? x - column : 1 - x + column, by_z = i / 2 ? z - row : 1 - z + row;
    add_share(&sum, (ShoalPoint){corner.phase, corner.shelter, corner.sill, corner.growth, {0, 0}},
              by_x * by_z);
    sum.k.x += (i % 2 ? by_z : -by_z) * corner.phase,
        sum.k.y += (i / 2 ? by_x : -by_x) * corner.phase;
  }
  sum.k = (Vec2){sum.k.x / cell, sum.k.y / cell};
  return sum;
}

/* The wavenumber of the water that a region's waves come from, which is its deeper part. */
static double k_far_out(const March *march) {
  double limit = INFINITY;
  for (int pass = 0; pass < 3; pass++) {
    double sum = 0, count = 0;
    for (int i = 0; i < MARCHED * MARCHED; i += 7) {
      double k = shoal_wavenumber(march->deep_k, march->depths[i]);
      if (k <= limit * (1 + 1e-9)) sum += k, count++;
    }
    limit = sum / count;
  }
  return limit;
}

static Vec2 place_of(const March *march, TileName name, int column, int row) {
  const int middle = MARCHED / 2;
  return (Vec2){name.center.x + (column - middle) * march->cell,
                name.center.y + (row - middle) * march->cell};
}

/* Starts the waves on the edges that they come in by. Returns the base of their phases. */
static double let_waves_in(const Shoals *shoals, const March *march, TileName name,
                           const ShoalTile *region) {
  double k = region ? 0 : k_far_out(march);
  Vec2 gradient = {k * shoals->way.x, k * shoals->way.y};
  double base = region ? read_tile(shoals, region, name.center).phase
                       : gradient.x * name.center.x + gradient.y * name.center.y;
  for (int row = 0; row < MARCHED; row++)
    for (int column = 0; column < MARCHED; column++) {
      Shoal *shoal = &march->shoals[row * MARCHED + column];
      shoal->phase = INFINITY;
      int inner_column = clamp_int(column, 1, MARCHED - 2),
          inner_row = clamp_int(row, 1, MARCHED - 2);
      if (inner_column == column && inner_row == row) continue;
      ShoalPoint ends[2];
      for (int i = 0; i < 2; i++) {
        Vec2 at = place_of(march, name, i ? inner_column : column, i ? inner_row : row);
        ends[i] =
            region ? read_tile(shoals, region, at)
                   : (ShoalPoint){gradient.x * at.x + gradient.y * at.y, 1, INFINITY, 1, gradient};
      }
      /* A corner always starts some, so that there is a start whatever the region is like. */
      if (ends[1].phase >= ends[0].phase || (inner_column != column && inner_row != row))
        *shoal =
            (Shoal){(float)(ends[0].phase - base), (float)ends[0].shelter, (float)ends[0].sill, 1};
    }
  return base;
}

/* To turn waves, anywhere in a square. */
static bool is_too_deep(const Shoals *shoals, const Seabed *bed, Vec2 center, double reach) {
  return shoals->level - bed->range(bed->ground, center.x, center.y, reach).y > PI / shoals->deep_k;
}

static bool is_too_high(const Shoals *shoals, const Seabed *bed, Vec2 center, double reach) {
  const double highest_swash = 0.05 * TAU / shoals->deep_k;
  return bed->range(bed->ground, center.x, center.y, reach).x > shoals->level + highest_swash;
}

bool shoals_are_plain(const Shoals *shoals, const Seabed *bed, Vec2 center, double reach) {
  const double felt_from = (CORE + RIM + MARGIN + 1) * shoals->cell;
  return is_too_high(shoals, bed, center, reach) ||
         is_too_deep(shoals, bed, center, reach + felt_from);
}

static ShoalTile *make_tile(const Shoals *shoals, const Seabed *bed, TileName name,
                            const ShoalTile *region) {
  double cell = cell_of(shoals, name), reach = cell * MARCHED / 2;
  bool is_plain = region && (is_too_deep(shoals, bed, name.center, reach) ||
                             is_too_high(shoals, bed, name.center, reach));
  int side = is_plain ? 0 : region ? KEPT : MARCHED, skipped = (MARCHED - side) / 2;
  ShoalTile *tile = memory_new(1, sizeof *tile + sizeof(Shoal) * (size_t)(side * side));
  tile->name = name, tile->side = side;
  if (is_plain) return tile;

  float *depths = NEW(float, MARCHED *MARCHED);
  March march = {MARCHED, cell, shoals->deep_k, depths, NEW(Shoal, MARCHED * MARCHED)};
  for (int i = 0; i < MARCHED * MARCHED; i++) {
    Vec2 at = place_of(&march, name, i % MARCHED, i / MARCHED);
    depths[i] = (float)(shoals->level - bed->height(bed->ground, at.x, at.y));
  }
  tile->base = let_waves_in(shoals, &march, name, region);
  shoal_march(&march);
  for (int row = 0; row < side; row++)
    memcpy(&tile->shoals[(size_t)row * (size_t)side],
           &march.shoals[(row + skipped) * MARCHED + skipped], sizeof(Shoal) * (size_t)side);
  free(depths), free(march.shoals);
  return tile;
}

static bool is_same_place(Vec2 a, Vec2 b) { return a.x == b.x && a.y == b.y; }

/* `region` is NULL for a region's own tile. The last few that were found stay good. */
static const ShoalTile *find_tile(Shoals *shoals, const Seabed *bed, Vec2 center,
                                  const ShoalTile *region) {
  TileName name = {center, region ? region->name.center : center, !region};
  ShoalTile *tile = NULL;
  for (int i = 0; !tile && i < shoals->tiles.count; i++) {
    TileName other = shoals->tiles.items[i]->name;
    if (other.is_coarse != name.is_coarse || !is_same_place(other.center, center) ||
        !is_same_place(other.region, name.region))
      continue;
    tile = shoals->tiles.items[i];
    if (i < MOST_SHOAL_TILES / 4) return tile;
    ARRAY_CLOSE_GAP(&shoals->tiles, i);
  }
  if (!tile) tile = make_tile(shoals, bed, name, region);
  if (shoals->tiles.count == MOST_SHOAL_TILES ||
      (shoals->tiles.count > MOST_SHOAL_TILES / 2 &&
       !memory_has_room(sizeof(Shoal) * MARCHED * MARCHED * 4)))
    free(shoals->tiles.items[--shoals->tiles.count]);
  ARRAY_INSERT(&shoals->tiles, 0, tile);
  return tile;
}

/* The tile whose core holds a coordinate, and the share there of the nearest other. */
typedef struct Overlap {
  double centers[2], share;
} Overlap;

static Overlap overlap_at(double coordinate, double cell) {
  double size = CORE * cell, center = size * floor(coordinate / size + 0.5),
         off = (coordinate - center) / cell;
  return (Overlap){{center, center + (off < 0 ? -size : size)},
                   smoothstep(CORE / 2.0 - RIM, CORE / 2.0 + RIM, fabs(off))};
}

/* Tiles can disagree by whole waves where their region has missed a channel or a bar. A blend would
 * have the wrong wavelength there, so the train fades instead. */
static ShoalPoint blend_tiles(Shoals *shoals, const Seabed *bed, const ShoalTile *region,
                              Vec2 place) {
  const double tolerated = 8; /* Radians. */
  Overlap x = overlap_at(place.x, shoals->cell), z = overlap_at(place.y, shoals->cell);
  ShoalPoint sum = {0};
  double first = 0, squares = 0;
  for (int i = 0; i < 4; i++) {
    double share = (i % 2 ? x.share : 1 - x.share) * (i / 2 ? z.share : 1 - z.share);
    if (share == 0) continue;
    const ShoalTile *tile =
        find_tile(shoals, bed, (Vec2){x.centers[i % 2], z.centers[i / 2]}, region);
    ShoalPoint point = read_tile(shoals, tile->side ? tile : region, place);
    if (i == 0) first = point.phase;
    point.phase -= first;
    add_share(&sum, point, share);
    squares += share * point.phase * point.phase;
  }
  sum.growth /= 1 + (squares - sum.phase * sum.phase) / (tolerated * tolerated);
  sum.phase += first;
  return sum;
}

ShoalPoint shoals_at(Shoals *shoals, const Seabed *bed, Vec2 place, bool is_coarse) {
  double cell = shoals->cell * SHOALS_COARSENESS;
  Vec2 center = {overlap_at(place.x, cell).centers[0], overlap_at(place.y, cell).centers[0]};
  mutex_lock(shoals->mutex);
  const ShoalTile *region = find_tile(shoals, bed, center, NULL);
  ShoalPoint point =
      is_coarse ? read_tile(shoals, region, place) : blend_tiles(shoals, bed, region, place);
  mutex_unlock(shoals->mutex);
  /* Regions know nothing of each other's phases, so the train dies down along their borders. */
  double room = CORE / 2.0 - greater(fabs(place.x - center.x), fabs(place.y - center.y)) / cell;
  point.growth *= smoothstep(0.1, 1, room);
  return point;
}
