/* The stages of pyramid.h, with a cell in each lane. Each is built twice: with `is_open` it knows
 * every mass and link, and reads none. */
#include "sim/lanes.h"
#include "sim/pyramid_table.h"

static const float BLUR = 0.25F; /* Times the links, this is the 1-2-1 Gaussian. */

typedef struct Pairs {
  Lanes evens, odds;
} Pairs;

LANES_INLINE Pairs pairs_of(Lanes a, Lanes b) {
#if LANES == 8
  /* In two steps, as moving single floats between the halves is slow. */
  typedef double Twos __attribute__((vector_size(32)));
  Twos evens = (Twos)__builtin_shufflevector(a, b, 0, 2, 8, 10, 4, 6, 12, 14),
       odds = (Twos)__builtin_shufflevector(a, b, 1, 3, 9, 11, 5, 7, 13, 15);
  return (Pairs){(Lanes)__builtin_shufflevector(evens, evens, 0, 2, 1, 3),
                 (Lanes)__builtin_shufflevector(odds, odds, 0, 2, 1, 3)};
#elif LANES == 4
  return (Pairs){__builtin_shufflevector(a, b, 0, 2, 4, 6),
                 __builtin_shufflevector(a, b, 1, 3, 5, 7)};
#else
  return (Pairs){a, b};
#endif
}

LANES_INLINE Pairs pairs_load(const float *from) {
  return pairs_of(lanes_load(from), lanes_load(from + LANES));
}

LANES_INLINE void put(float *to, Lanes x, bool adds) {
  lanes_store(to, adds ? lanes_load(to) + x : x);
}

LANES_INLINE void pairs_store(float *to, Lanes evens, Lanes odds, bool adds) {
#if LANES == 8
  Lanes a = __builtin_shufflevector(evens, odds, 0, 8, 1, 9, 2, 10, 3, 11),
        b = __builtin_shufflevector(evens, odds, 4, 12, 5, 13, 6, 14, 7, 15);
#elif LANES == 4
  Lanes a = __builtin_shufflevector(evens, odds, 0, 4, 1, 5),
        b = __builtin_shufflevector(evens, odds, 2, 6, 3, 7);
#else
  Lanes a = evens, b = odds;
#endif
  put(to, a, adds);
  put(to + LANES, b, adds);
}

/* `x` where a link or a mass is not 0. */
LANES_INLINE Lanes if_open(const float *link, Lanes x) {
  return lanes_where(lanes_load(link) > 0, x);
}

LANES_INLINE Lanes times(const float *factor, Lanes x, bool is_open) {
  return is_open ? x : lanes_load(factor) * x;
}

/* Two cells of a row, each of which trades a quarter of itself with the next pair's. */
LANES_INLINE Lanes gather_along(const float *row, const float *links) {
  Pairs left = pairs_load(row - 1), right = pairs_load(row + 1);
  return left.odds + right.evens +
         0.25F * (if_open(links - 1, left.evens - left.odds) +
                  if_open(links, right.odds - right.evens));
}

/* `fine` is cell (0, 0) of the level under this one, with its border. */
static LANES_TARGET void gather(const Pyramid *pyramid, int level, const float *fine,
                                float *plane) {
  const Level own = level_of(level);
  const ptrdiff_t down = level_of(level - 1).stride;
  float rows[RIPPLE_SIDE + 2][RIPPLE_SIDE / 2];
  for (ptrdiff_t row = 0; row < 2 * own.side + 2; row++) {
    const float *links = pyramid->x_links + own.first + ((row + 1) / 2 - 1) * own.stride;
    for (ptrdiff_t column = 0; column < own.side; column += LANES)
      lanes_store(&rows[row][column],
                  gather_along(fine + (row - 1) * down + 2 * column, links + column));
  }
  for (ptrdiff_t row = 0; row < own.side; row++) {
    for (int column = 0; column < own.side; column += LANES) {
      ptrdiff_t at = own.first + row * own.stride + column;
      Lanes first = lanes_load(&rows[2 * row + 1][column]),
            second = lanes_load(&rows[2 * row + 2][column]),
            sum = first + second +
                  0.25F * (if_open(pyramid->z_links + at - own.stride,
                                   lanes_load(&rows[2 * row][column]) - first) +
                           if_open(pyramid->z_links + at,
                                   lanes_load(&rows[2 * row + 3][column]) - second));
      lanes_store(plane + at, times(pyramid->inverse_masses + at, 0.25F * sum, false));
    }
  }
}

LANES_INLINE Lanes one_three_three_one(const float *second, ptrdiff_t step) {
  return (lanes_load(second - step) + lanes_load(second + 2 * step)) +
         3 * (lanes_load(second) + lanes_load(second + step));
}

/* With no banks the order of the axes is free, and this one moves fewer cells between lanes. */
LANES_INLINE void gather_open(int level, const float *fine, float *plane) {
  const Level own = level_of(level);
  const ptrdiff_t down = level_of(level - 1).stride;
  const int wide = 2 * (own.side < LANES ? LANES : own.side) + 3;
  float sums[RIPPLE_SIDE / 2][RIPPLE_STRIDE];
  for (ptrdiff_t row = 0; row < own.side; row++)
    for (int column = 0; column < wide; column += LANES)
      lanes_store(&sums[row][column],
                  one_three_three_one(fine + 2 * row * down + column - 1, down));
  for (ptrdiff_t row = 0; row < own.side; row++) {
    for (ptrdiff_t column = 0; column < own.side; column += LANES) {
      const float *second = &sums[row][2 * column + 1];
      Pairs both = pairs_of(one_three_three_one(second, 1), one_three_three_one(second + LANES, 1));
      lanes_store(plane + own.first + row * own.stride + column, both.evens * 0x1p-6F);
    }
  }
}

/* The transpose of `gather`: bilinear interpolation that goes through no closed link. */
static LANES_TARGET void spread(const Pyramid *pyramid, int level, float *fine, ptrdiff_t down,
                                bool adds) {
  const Level own = level_of(level);
  for (int row = 0; row < 2 * own.side; row++) {
    const ptrdiff_t away = row % 2 ? own.stride : -own.stride;
    for (int column = 0; column < own.side; column += LANES) {
      int at = own.first + row / 2 * own.stride + column;
      const float *values = pyramid->values + at,
                  *links = pyramid->z_links + at + (row % 2 ? 0 : away);
      Lanes three[3];
      for (int i = -1; i <= 1; i++) {
        Lanes value = lanes_load(values + i);
        three[i + 1] = value + 0.25F * if_open(links + i, lanes_load(values + away + i) - value);
      }
      pairs_store(fine + row * down + 2 * (ptrdiff_t)column,
                  three[1] + 0.25F * if_open(pyramid->x_links + at - 1, three[0] - three[1]),
                  three[1] + 0.25F * if_open(pyramid->x_links + at, three[2] - three[1]), adds);
    }
  }
}

LANES_INLINE void spread_open(const Pyramid *pyramid, int level, float *fine, ptrdiff_t down,
                              bool adds) {
  const Level own = level_of(level);
  float rows[RIPPLE_SIDE / 2 + 2][RIPPLE_SIDE];
  for (ptrdiff_t row = -1; row <= own.side; row++) {
    for (ptrdiff_t column = 0; column < own.side; column += LANES) {
      const float *at = pyramid->values + own.first + row * own.stride + column;
      Lanes thrice = 3 * lanes_load(at);
      pairs_store(&rows[row + 1][2 * column], (thrice + lanes_load(at - 1)) * 0x1p-4F,
                  (thrice + lanes_load(at + 1)) * 0x1p-4F, false);
    }
  }
  for (ptrdiff_t row = 0; row < own.side; row++) {
    for (int column = 0; column < 2 * own.side; column += LANES) {
      float *to = fine + 2 * row * down + column;
      Lanes thrice = 3 * lanes_load(&rows[row + 1][column]);
      put(to, thrice + lanes_load(&rows[row][column]), adds);
      put(to + down, thrice + lanes_load(&rows[row + 2][column]), adds);
    }
  }
}

/* The sum over a cell's links of how far the other end stands over it. */
LANES_INLINE Lanes linked_sum(const Pyramid *pyramid, const float *plane, int at, int down,
                              bool is_open) {
  const float *here = plane + at, *x = pyramid->x_links + at, *z = pyramid->z_links + at,
              *corner = pyramid->corner_links + at;
  Lanes own = lanes_load(here);
#define OVER(link, offset)                                                                         \
  (is_open ? lanes_load(here + (offset)) : lanes_load(link) * (lanes_load(here + (offset)) - own))
  Lanes edges = (OVER(x - 1, -1) + OVER(x, 1)) + (OVER(z - down, -down) + OVER(z, down)),
        corners = (OVER(corner - down - 1, -down - 1) + OVER(corner - down, -down + 1)) +
                  (OVER(corner - 1, down - 1) + OVER(corner, down + 1));
#undef OVER
  return is_open ? PYRAMID_EDGE * edges + PYRAMID_CORNER * corners -
                       4 * (PYRAMID_EDGE + PYRAMID_CORNER) * own
                 : edges + corners;
}

#define EACH_VECTOR(at, own)                                                                       \
  for (int row = (own).first; row < (own).first + (own).side * (own).stride; row += (own).stride)  \
    for (int at = row; (at) < row + (own).side; (at) += LANES)
#define FETCH_BORDER(plane, level)                                                                 \
  pyramid_fetch_border(tile, offsetof(Pyramid, plane), level_of(level), sizeof(float))

LANES_INLINE void run_gather(RippleTile *tile, int buffer, int level, bool is_open) {
  Pyramid *pyramid = tile->pyramid;
  const float *fine =
      level > 1 ? pyramid->scratch + level_of(level - 1).first : &tile->heights[buffer][1][1];
  if (level > 1) FETCH_BORDER(scratch, level - 1);
  if (is_open)
    gather_open(level, fine, pyramid->values);
  else
    gather(pyramid, level, fine, pyramid->values);
}

LANES_INLINE void run_blur(RippleTile *tile, int level, bool is_open) {
  const Level own = level_of(level);
  Pyramid *pyramid = tile->pyramid;
  FETCH_BORDER(values, level);
  EACH_VECTOR(at, own) {
    lanes_store(pyramid->scratch + at,
                times(pyramid->masses + at, lanes_load(pyramid->values + at), is_open) +
                    BLUR * linked_sum(pyramid, pyramid->values, at, own.stride, is_open));
  }
}

/* It leaves in `scratch` what PYRAMID_PULL is to sum over the links. */
LANES_INLINE void run_spread(RippleTile *tile, float weight, int level, bool is_open) {
  const Level own = level_of(level);
  Pyramid *pyramid = tile->pyramid;
  float *fine = level ? pyramid->scratch + own.first : tile->speeds[0];
  if (level < PYRAMID_TOP) FETCH_BORDER(values, level + 1);
  if (level < PYRAMID_TOP && is_open)
    spread_open(pyramid, level + 1, fine, level ? own.stride : RIPPLE_SIDE, level == 0);
  else if (level < PYRAMID_TOP)
    spread(pyramid, level + 1, fine, level ? own.stride : RIPPLE_SIDE, level == 0);
  if (level == 0) return;
  EACH_VECTOR(at, own) {
    Lanes found = level < PYRAMID_TOP ? lanes_load(pyramid->scratch + at) : lanes_of(0);
    if (!is_open) found = if_open(pyramid->masses + at, found);
    lanes_store(pyramid->scratch + at, BLUR * found + weight * lanes_load(pyramid->values + at));
    lanes_store(pyramid->values + at, found);
  }
}

LANES_INLINE void run_pull(RippleTile *tile, int level, bool is_open) {
  const Level own = level_of(level);
  Pyramid *pyramid = tile->pyramid;
  FETCH_BORDER(scratch, level);
  EACH_VECTOR(at, own) {
    Lanes pull = linked_sum(pyramid, pyramid->scratch, at, own.stride, is_open);
    put(pyramid->values + at, times(pyramid->inverse_masses + at, pull, is_open), true);
  }
}

LANES_INLINE void run_stage(RippleTile *tile, const PyramidPass *pass, int level, bool is_open) {
  if (pass->stage == PYRAMID_SPREAD)
    run_spread(tile, pass->weight, level, is_open);
  else if (level > 0 && pass->stage == PYRAMID_GATHER)
    run_gather(tile, pass->buffer, level, is_open);
  else if (level > 0 && pass->stage == PYRAMID_BLUR)
    run_blur(tile, level, is_open);
  else if (level > 0) /* The top's links depend on tiles that are further off. */
    run_pull(tile, level, is_open && level < PYRAMID_TOP);
}

#undef EACH_VECTOR
#undef FETCH_BORDER

LANES_INLINE void run_level(const PyramidPass *pass, int level, int begin, int end) {
  for (int i = begin; i < end; i++) {
    if (pass->tiles[i]->pyramid->is_open)
      run_stage(pass->tiles[i], pass, level, true);
    else
      run_stage(pass->tiles[i], pass, level, false);
  }
}

static LANES_TARGET void pass_pyramids(const PyramidPass *pass, int begin, int end) {
  for (int i = begin; pass->stage == PYRAMID_WEIGH && i < end; i++) {
    Pyramid *pyramid = pass->tiles[i]->pyramid;
    gather(pyramid, pass->level,
           pass->level > 1 ? pyramid->masses + level_of(pass->level - 1).first : pass->wet,
           pyramid->masses);
  }
  /* Most levels are so small that it pays to build each with its own sizes. */
  switch (pass->stage == PYRAMID_WEIGH ? -1 : pass->level) {
  case 0: run_level(pass, 0, begin, end); break;
  case 1: run_level(pass, 1, begin, end); break;
  case 2: run_level(pass, 2, begin, end); break;
  case 3: run_level(pass, 3, begin, end); break;
  case 4: run_level(pass, 4, begin, end); break;
  case 5: run_level(pass, 5, begin, end); break;
  case 6: run_level(pass, 6, begin, end); break;
  default: break;
  }
}
