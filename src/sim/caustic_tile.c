#include "sim/caustic_tile.h"

#include "base/memory.h"

static const double SUN_RADIUS = 0.53 / 2 * PI / 180;

/* The plane, in texels that are finer than the map's. Until it is summed along its rows, each cell
 * holds the step from the light of the one before, as in a rasteriser of outline fonts. */
typedef struct Plane {
  int width, height, fineness;
  double *cells;
} Plane;

typedef struct Corner {
  Vec3 on_surface;
  Vec2 landed; /* In the plane's texels. */
} Corner;

static int64_t round_down(double x) {
  int64_t whole = (int64_t)x;
  return whole - ((double)whole > x);
}

static int64_t laps_of(int64_t index, int size) {
  return index >= 0 && index < size ? 0 : round_down((double)index / size);
}

/* A step that is a whole tile further on leaves one more tile's length of the row without it. */
static void add_step(const Plane *plane, double *row, int64_t column, double step) {
  int64_t laps = laps_of(column, plane->width);
  row[column - laps * plane->width] += step;
  if (laps) row[0] -= step * (double)laps;
}

static double *row_of(const Plane *plane, int64_t y) {
  return plane->cells + (y - laps_of(y, plane->height) * plane->height) * plane->width;
}

/* The part of an edge that is in one row, from one x to another. */
static void add_span(const Plane *plane, double *row, double from, double to, double step) {
  double left = lesser(from, to), right = greater(from, to);
  int64_t first = round_down(left), last = round_down(right);
  for (int64_t column = first; column <= last; column++) {
    double low = greater(left - (double)column, 0), high = lesser(right - (double)column, 1),
           share = first == last ? step : step * (high - low) / (right - left),
           later = share * (low + high) / 2;
    add_step(plane, row, column, share - later);
    add_step(plane, row, column + 1, later);
  }
}

/* To its right, as it goes toward greater y, there is `step` more light. */
static void add_edge(const Plane *plane, Vec2 from, Vec2 to, double step) {
  if (from.y == to.y) return;
  Vec2 top = from.y < to.y ? from : to, bottom = from.y < to.y ? to : from;
  double slope = (bottom.x - top.x) / (bottom.y - top.y),
         signed_step = from.y < to.y ? step : -step;
  for (int64_t y = round_down(top.y); (double)y < bottom.y; y++) {
    double low = greater(top.y, (double)y), high = lesser(bottom.y, (double)y + 1);
    add_span(plane, row_of(plane, y), top.x + slope * (low - top.y), top.x + slope * (high - top.y),
             signed_step * (high - low));
  }
}

/* Returns the step across its edges, for the caller to add. One with no area is added as a point.
 */
static double step_of(const Plane *plane, Vec3 sun, const Corner *a, const Corner *b,
                      const Corner *c) {
  const double no_area = 1e-7;
  Vec3 facing =
      vec3_cross(vec3_sub(c->on_surface, a->on_surface), vec3_sub(b->on_surface, a->on_surface));
  double light = greater(vec3_dot(facing, sun), 0),
         area = ((b->landed.x - a->landed.x) * (c->landed.y - a->landed.y) -
                 (c->landed.x - a->landed.x) * (b->landed.y - a->landed.y)) /
                2;
  if (fabs(area) > no_area) return -light / area;
  double *row = row_of(plane, round_down(a->landed.y));
  add_step(plane, row, round_down(a->landed.x), light);
  add_step(plane, row, round_down(a->landed.x) + 1, -light);
  return 0;
}

/* Neighbors in a strip share an edge, which takes the difference of their steps. */
static void add_strip(const Plane *plane, Vec3 sun, const Corner *near, const Corner *far,
                      int cells) {
  double before = 0;
  for (int i = 0; i < cells; i++) {
    double first = step_of(plane, sun, &near[i], &near[i + 1], &far[i]),
           second = step_of(plane, sun, &near[i + 1], &far[i + 1], &far[i]);
    add_edge(plane, far[i].landed, near[i].landed, first - before);
    add_edge(plane, near[i].landed, near[i + 1].landed, first);
    add_edge(plane, near[i + 1].landed, far[i].landed, first - second);
    add_edge(plane, far[i + 1].landed, far[i].landed, second);
    before = second;
  }
  add_edge(plane, near[cells].landed, far[cells].landed, before);
}

static Corner land(const CausticTile *tile, const Plane *plane, Vec2 rest, TilePoint point) {
  const double flattest = 0.05;
  Vec3 normal = tile_point_normal(point), at = vec3_add((Vec3){rest.x, 0, rest.y}, point.moved);
  double ratio = 1 / tile->index, cosine = vec3_dot(tile->sun, normal), side = tile->waves->side;
  Vec3 ray = vec3_step(vec3_scale(tile->sun, -ratio), normal,
                       ratio * cosine - sqrt(1 - ratio * ratio * (1 - cosine * cosine))),
       landed = vec3_step(at, ray, (tile->depth + at.y) / greater(-ray.y, flattest));
  return (Corner){at,
                  {((landed.x - tile->center.x) / side + 0.5) * plane->width,
                   ((landed.z - tile->center.y) / side + 0.5) * plane->height}};
}

/* Along a row, each wave's phase is turned on by a fixed angle. */
static void trace_row(const CausticTile *tile, const Plane *plane, int row, int cells,
                      Corner *corners) {
  const WaveTile *waves = tile->waves;
  double cell = waves->side / cells;
  Vec2 start = {tile->center.x - waves->side / 2, tile->center.y - waves->side / 2 + row * cell},
       phases[MOST_WAVES], turns[MOST_WAVES];
  for (int i = 0; i < waves->count; i++) {
    double phase = wave_phase(&waves->terms[i], start.x, start.y, tile->time),
           turn = waves->terms[i].k * waves->terms[i].dx * cell;
    phases[i] = (Vec2){cos(phase), sin(phase)}, turns[i] = (Vec2){cos(turn), sin(turn)};
  }
  for (int column = 0; column <= cells; column++) {
    TilePoint point = TILE_POINT_AT_REST;
    for (int i = 0; i < waves->count; i++) {
      Vec2 now = phases[i];
      tile_point_add(&point, &waves->terms[i], now.x, now.y);
      phases[i] =
          (Vec2){now.x * turns[i].x - now.y * turns[i].y, now.x * turns[i].y + now.y * turns[i].x};
    }
    corners[column] = land(tile, plane, (Vec2){start.x + column * cell, start.y}, point);
  }
}

static void trace(const CausticTile *tile, const Plane *plane) {
  const double cells_a_wave = 32, fewest = 256, most = 2048;
  double wanted = fmax(tile->width, tile->height);
  for (int i = 0; i < tile->waves->count; i++)
    wanted = fmax(wanted, cells_a_wave * tile->waves->terms[i].k * tile->waves->side / TAU);
  int cells = (int)clamp(wanted, fewest, most);
  Corner *rows[2] = {NEW(Corner, cells + 1), NEW(Corner, cells + 1)};
  for (int row = 0; row <= cells; row++) {
    trace_row(tile, plane, row, cells, rows[row % 2]);
    if (row) add_strip(plane, tile->sun, rows[(row + 1) % 2], rows[row % 2], cells);
  }
  free(rows[0]);
  free(rows[1]);
}

static void sum_rows(const Plane *plane) {
  size_t count = (size_t)plane->width * (size_t)plane->height;
  double total = 0;
  for (double *row = plane->cells; row < plane->cells + count; row += plane->width) {
    for (int x = 1; x < plane->width; x++) row[x] += row[x - 1];
    for (int x = 0; x < plane->width; x++) total += row[x];
  }
  /* A low sun would light slopes that are in the shadow of a crest, and so add to the mean. */
  for (size_t i = 0; i < count; i++)
    plane->cells[i] = total > 0 ? greater(plane->cells[i], 0) * (double)count / total : 1;
}

/* A share of the plane's light, from so many texels away. */
typedef struct Tap {
  int x, y;
  double weight;
} Tap;

typedef ARRAY(Tap) Taps;

static void add_tap(Taps *taps, const Plane *plane, int64_t x, int64_t y, double weight) {
  Tap added = {(int)(x - laps_of(x, plane->width) * plane->width),
               (int)(y - laps_of(y, plane->height) * plane->height), weight};
  ARRAY_EACH (tap, taps) {
    if (tap->x != added.x || tap->y != added.y) continue;
    tap->weight += weight;
    return;
  }
  ARRAY_PUSH(taps, added);
}

/* The sun's disc lands as an ellipse, which is sampled along Vogel's spiral, in opposite pairs. */
static Taps taps_of_disc(const CausticTile *tile, const Plane *plane) {
  const int count = 128;
  const double golden_angle = 2.399963229728653;
  double down = sqrt(1 - (1 - tile->sun.y * tile->sun.y) / (tile->index * tile->index)),
         across = SUN_RADIUS / tile->index * tile->depth / down / tile->waves->side,
         along = across * tile->sun.y / (down * down);
  Vec3 azimuth = vec3_unit((Vec3){tile->sun.x, 0, tile->sun.z}, (Vec3){1, 0, 0});
  Taps taps = {0};
  for (int i = 0; i < count; i++) {
    int pair = i / 2;
    double radius = sqrt((2 * pair + 1.0) / count) * (i % 2 ? -1 : 1),
           angle = golden_angle / 2 * pair, u = radius * cos(angle) * along,
           v = radius * sin(angle) * across, x = (azimuth.x * u - azimuth.z * v) * plane->width,
           y = (azimuth.z * u + azimuth.x * v) * plane->height;
    for (int corner = 0; corner < 4; corner++) {
      int64_t column = round_down(x) + corner % 2, row = round_down(y) + corner / 2;
      add_tap(&taps, plane, column, row,
              (1 - fabs(x - (double)column)) * (1 - fabs(y - (double)row)) / count);
    }
  }
  return taps;
}

static void blur_into(const CausticTile *tile, const Plane *plane, float *texels) {
  Taps taps = taps_of_disc(tile, plane);
  double *sums = NEW(double, plane->width);
  for (int y = 0; y < plane->height; y++) {
    ARRAY_EACH (tap, &taps) {
      const double *row = row_of(plane, y + tap->y), weight = tap->weight;
      int first = tap->x, seam = plane->width - first;
      for (int x = 0; x < seam; x++) sums[x] += weight * row[x + first];
      for (int x = 0; x < first; x++) sums[seam + x] += weight * row[x];
    }
    if ((y + 1) % plane->fineness) continue;
    for (int x = 0; x < tile->width; x++, texels += tile->stride) {
      double sum = 0;
      for (int i = 0; i < plane->fineness; i++) sum += sums[x * plane->fineness + i];
      *texels = (float)(sum / (plane->fineness * plane->fineness));
    }
    memset(sums, 0, (size_t)plane->width * sizeof(double));
  }
  free(sums);
  ARRAY_FREE(&taps);
}

void caustic_tile_fill(const CausticTile *tile, float *texels) {
  const double fine_enough = 1024, finest = 16;
  int fineness = (int)fmin(ceil(fine_enough / fmax(tile->width, tile->height)), finest);
  Plane plane = {tile->width * fineness, tile->height * fineness, .fineness = fineness};
  plane.cells = memory_new((size_t)plane.width * (size_t)plane.height, sizeof(double));
  trace(tile, &plane);
  sum_rows(&plane);
  blur_into(tile, &plane, texels);
  free(plane.cells);
}

static float *texel_at(const CausticTile *tile, float *texels, int x, int y) {
  return texels + ((size_t)((y + tile->height) % tile->height) * (size_t)tile->width +
                   (size_t)((x + tile->width) % tile->width)) *
                      (size_t)tile->stride;
}

void caustic_tile_spill(const CausticTile *tile, float *texels, float most) {
  const int most_rounds = 200;
  const float too_little = 1e-3F;
  bool has_spilled = true;
  for (int round = 0; round < most_rounds && has_spilled; round++) {
    has_spilled = false;
    for (int y = 0; y < tile->height; y++) {
      float *texel = texel_at(tile, texels, 0, y);
      for (int x = 0; x < tile->width; x++, texel += tile->stride) {
        float share = (*texel - most) / 4;
        if (share < too_little) continue;
        *texel = most, has_spilled = true;
        for (int way = -1; way <= 1; way += 2)
          *texel_at(tile, texels, x + way, y) += share,
              *texel_at(tile, texels, x, y + way) += share;
      }
    }
  }
}
