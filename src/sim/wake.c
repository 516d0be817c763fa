#include "sim/wake.h"

#include "sim/ripple_tiles.h"

#define LANES 4
#define LANES_TARGET
#include "sim/lanes.h"

enum { LAST = RIPPLE_SIDE - 1, SPREAD_PERIOD = 12 /* steps */ };
static const double NARROWEST = 8; /* Cells across a mound. A smaller is widened, and lowered. */

/* Where a mound lies on the table. */
typedef struct Stamp {
  Vec2 middle, reach; /* In the table's cells. */
  Vec2 along, across; /* The mound's cells in one of the table's. */
} Stamp;

typedef struct Stroke {
  const Imprint *imprint;
  Stamp from, to;
  float height, foam;
} Stroke;

/* `size` is in cells. */
static Stamp stamp_of(const Imprint *imprint, Berth berth, Vec2 size, double cell) {
  Vec2 middle = imprint_middle(imprint), ahead = berth.ahead;
  return (Stamp){{(berth.at.x + middle.x * ahead.x - middle.y * ahead.y) / cell,
                  (berth.at.y + middle.x * ahead.y + middle.y * ahead.x) / cell},
                 {(size.x * fabs(ahead.x) + size.y * fabs(ahead.y)) / 2,
                  (size.x * fabs(ahead.y) + size.y * fabs(ahead.x)) / 2},
                 {ahead.x * IMPRINT_SIDE / size.x, ahead.y * IMPRINT_SIDE / size.x},
                 {-ahead.y * IMPRINT_SIDE / size.y, ahead.x * IMPRINT_SIDE / size.y}};
}

/* The weights of a quadratic B-spline through three values, from -0.5 to 0.5. */
static inline Lanes spline_weights(float t) {
  return (Lanes){0.125F, 0.75F, 0.125F} +
         t * ((Lanes){-0.5F, 0, 0.5F} + t * (Lanes){0.5F, -1, 0.5F});
}

/* The mound's height at a cell of the table. Its slope has no jumps. */
static inline float stamp_at(const Imprint *imprint, const Stamp *stamp, Vec2 cell) {
  const float half = IMPRINT_SIDE / 2.0F;
  Vec2 off = {cell.x - stamp->middle.x, cell.y - stamp->middle.y};
  float x = (float)(off.x * stamp->along.x + off.y * stamp->along.y),
        z = (float)(off.x * stamp->across.x + off.y * stamp->across.y);
  if (!(fabsf(x) < half - 1.01F && fabsf(z) < half - 1.01F)) return 0;
  int column = (int)(x + half), row = (int)(z + half);
  Lanes down = spline_weights(z + (half - 0.5F - (float)row)),
        terms = spline_weights(x + (half - 0.5F - (float)column)) *
                (down[0] * lanes_load(&imprint->mound[row - 1][column - 1]) +
                 down[1] * lanes_load(&imprint->mound[row][column - 1]) +
                 down[2] * lanes_load(&imprint->mound[row + 1][column - 1]));
  return terms[0] + terms[1] + terms[2];
}

/* Water is stirred as it climbs the mound's foot, which is just outside the waterline, and less
 * as it comes down. So foam begins at the bow. */
static float stirring(float was, float now) {
  const float foot = 0.03F, coming_down = 0.45F;
  float change = now / (now + foot) - was / (was + foot);
  return change > 0 ? change : -coming_down * change;
}

/* `low` and `high` are cells of the table. */
static void stroke_tile(const Stroke *stroke, RippleTile *tile, int buffer, Vec2 low, Vec2 high) {
  Vec2 first = {(double)tile->x * RIPPLE_SIDE, (double)tile->z * RIPPLE_SIDE};
  if (stroke->foam > 0 && tile->most_foam == 0) memset(tile->foam, 0, sizeof tile->foam);
  for (int row = (int)greater(low.y - first.y, 0); row < RIPPLE_SIDE && first.y + row <= high.y;
       row++) {
    for (int column = (int)greater(low.x - first.x, 0);
         column < RIPPLE_SIDE && first.x + column <= high.x; column++) {
      Vec2 cell = {first.x + column, first.y + row};
      float was = stamp_at(stroke->imprint, &stroke->from, cell),
            now = stamp_at(stroke->imprint, &stroke->to, cell);
      if (was == now || tile->land[row + 1][column + 1]) continue;
      float *height = &tile->heights[buffer][row + 1][column + 1], *foam = &tile->foam[row][column];
      *height += stroke->height * (now - was);
      tile->peak = (float)greater(tile->peak, fabsf(*height));
      if (stroke->foam == 0) continue;
      *foam = (float)lesser(*foam + stroke->foam * stirring(was, now), 1);
      tile->most_foam = (float)greater(tile->most_foam, *foam);
    }
  }
}

void wake_leave(Ripples *ripples, const RippleRules *rules, const Imprint *imprint, Berth from,
                Berth to, double height) {
  const double half_white_speed = 1.5 /* m/s */, whitest_height = 0.08 /* m */;
  Vec2 own = {imprint->mound_size.x / rules->cell, imprint->mound_size.y / rules->cell},
       size = {greater(own.x, NARROWEST), greater(own.y, NARROWEST)};
  double speed = hypot(to.at.x - from.at.x, to.at.y - from.at.y) / rules->dt,
         share = own.x * own.y / (size.x * size.y),
         foam = speed / (speed + half_white_speed) * lesser(height / whitest_height, 1) * share;
  Stroke stroke = {imprint, stamp_of(imprint, from, size, rules->cell),
                   stamp_of(imprint, to, size, rules->cell), (float)(height * share),
                   rules->dispersion && rules->foam_life > 0 ? (float)foam : 0};
  const Stamp *a = &stroke.from, *b = &stroke.to;
  /* It has been put somewhere else, and has not sailed there. */
  if (speed * rules->dt > greater(size.x, size.y) * rules->cell) return;
  Vec2 low = {ceil(lesser(a->middle.x - a->reach.x, b->middle.x - b->reach.x)),
              ceil(lesser(a->middle.y - a->reach.y, b->middle.y - b->reach.y))},
       high = {floor(greater(a->middle.x + a->reach.x, b->middle.x + b->reach.x)),
               floor(greater(a->middle.y + a->reach.y, b->middle.y + b->reach.y))};
  if (((high.x - low.x) / RIPPLE_SIDE + 2) * ((high.y - low.y) / RIPPLE_SIDE + 2) >
      RIPPLE_MOST_TILES)
    return;
  for (int64_t z = (int64_t)floor(low.y / RIPPLE_SIDE); (double)z * RIPPLE_SIDE <= high.y; z++) {
    for (int64_t x = (int64_t)floor(low.x / RIPPLE_SIDE); (double)x * RIPPLE_SIDE <= high.x; x++) {
      RippleTile *tile = ripple_tiles_wake(ripples, rules, x, z, stroke.height);
      if (tile) stroke_tile(&stroke, tile, ripples->current, low, high);
    }
  }
}

/* It falls by a share and by a little more, so that it comes to an end. */
static void fade_foam(RippleTile *tile, const RippleRules *rules) {
  const double rate = 2; /* Over its life. */
  const double kept = rules->foam_life > 0 ? exp(-rate * rules->dt / rules->foam_life) : 0;
  const float fade = (float)kept, loss = (float)((1 - kept) / (exp(rate) - 1));
  for (int row = 0; row < RIPPLE_SIDE; row++) {
    for (int column = 0; column < RIPPLE_SIDE; column++) {
      float foam = tile->foam[row][column] * fade - loss;
      tile->foam[row][column] = foam > 0 ? foam : 0;
    }
  }
  tile->most_foam = (float)greater(tile->most_foam * fade - loss, 0);
}

/* Between one side of a tile and the tile across it. */
static void spill_foam(RippleTile *tile, int x, int z) {
  RippleTile *other = tile->around[z + 1][x + 1];
  for (int i = 0; other && i < RIPPLE_SIDE; i++) {
    int column = x ? (x > 0) * LAST : i, row = z ? (z > 0) * LAST : i;
    float *own = &tile->foam[row][column],
          *across = &other->foam[z ? LAST - row : row][x ? LAST - column : column];
    if (*own == 0) continue;
    if (other->most_foam == 0) memset(other->foam, 0, sizeof other->foam);
    float spilled = (float)greater(0.25F * (*own - *across), 0);
    *own -= spilled, *across += spilled;
    other->most_foam = (float)greater(other->most_foam, *across);
  }
}

/* The 1-2-1 Gaussian along x, and then along z. */
static void blur_foam(RippleTile *tile) {
  float along[RIPPLE_SIDE][RIPPLE_SIDE];
  for (int row = 0; row < RIPPLE_SIDE; row++) {
    const float *foam = tile->foam[row];
    along[row][0] = 3 * foam[0] + foam[1], along[row][LAST] = 3 * foam[LAST] + foam[LAST - 1];
    for (int i = 1; i < LAST; i++) along[row][i] = 2 * foam[i] + (foam[i - 1] + foam[i + 1]);
  }
  for (int row = 0; row < RIPPLE_SIDE; row++) {
    const float *above = along[row - (row > 0)], *below = along[row + (row < LAST)];
    for (int i = 0; i < RIPPLE_SIDE; i++)
      tile->foam[row][i] = (2 * along[row][i] + (above[i] + below[i])) / 16;
  }
  for (int way = -1; way <= 1; way += 2) spill_foam(tile, way, 0), spill_foam(tile, 0, way);
}

void wake_age_foam(Ripples *ripples, const RippleRules *rules) {
  ARRAY_EACH (tile, &ripples->tiles) {
    if ((*tile)->most_foam == 0) continue;
    fade_foam(*tile, rules);
    if ((*tile)->most_foam > 0 && ripples->steps % SPREAD_PERIOD == 0) blur_foam(*tile);
  }
}
