/* The stages of pyramid.h, with a cell in each lane. Each is built twice: with `is_open` it knows
 * every mass and link, and reads none. */
#include "sim/lanes.h"
#include "sim/pyramid_table.h"

typedef struct Pairs {
  Lanes evens, odds;
} Pairs;

LANES_INLINE Pairs pairs_load(const float *from) {
  Lanes a = lanes_load(from), b = lanes_load(from + LANES);
#if LANES == 8
  return (Pairs){__builtin_shufflevector(a, b, 0, 2, 4, 6, 8, 10, 12, 14),
                 __builtin_shufflevector(a, b, 1, 3, 5, 7, 9, 11, 13, 15)};
#elif LANES == 4
  return (Pairs){__builtin_shufflevector(a, b, 0, 2, 4, 6),
                 __builtin_shufflevector(a, b, 1, 3, 5, 7)};
#else
  return (Pairs){a, b};
#endif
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
  lanes_store(to, adds ? lanes_load(to) + a : a);
  lanes_store(to + LANES, adds ? lanes_load(to + LANES) + b : b);
}

/* `x` where a link or a mass is not 0. */
LANES_INLINE Lanes if_open(const float *link, Lanes x, bool is_open) {
  return is_open ? x : lanes_where(lanes_load(link) > 0, x);
}

LANES_INLINE Lanes times(const float *factor, Lanes x, bool is_open) {
  return is_open ? x : lanes_load(factor) * x;
}

/* Two cells of a row, each of which trades a quarter of itself with the next pair's. */
LANES_INLINE Lanes gather_along(const float *row, const float *links, bool is_open) {
  Pairs left = pairs_load(row - 1), right = pairs_load(row + 1);
  return left.odds + right.evens +
         0.25F * (if_open(links - 1, left.evens - left.odds, is_open) +
                  if_open(links, right.odds - right.evens, is_open));
}

/* `fine` is cell (0, 0) of the level under this one, with its border. */
LANES_INLINE void gather(const Pyramid *pyramid, int level, const float *fine, float *plane,
                         bool is_open) {
  const Level own = level_of(level);
  const ptrdiff_t down = level_of(level - 1).stride;
  for (int column = 0; column < own.side; column += LANES) {
    int at = own.first + column;
    const float *row = fine + 2 * (ptrdiff_t)column;
    Lanes before = gather_along(row - down, pyramid->x_links + at - own.stride, is_open),
          first = gather_along(row, pyramid->x_links + at, is_open);
    for (int i = 0; i < own.side; i++, at += own.stride, row += 2 * down) {
      Lanes second = gather_along(row + down, pyramid->x_links + at, is_open),
            after = gather_along(row + 2 * down, pyramid->x_links + at + own.stride, is_open),
            sum = first + second +
                  0.25F * (if_open(pyramid->z_links + at - own.stride, before - first, is_open) +
                           if_open(pyramid->z_links + at, after - second, is_open));
      lanes_store(plane + at, times(pyramid->inverse_masses + at, 0.25F * sum, is_open));
      before = second, first = after;
    }
  }
}

/* The transpose of `gather`: bilinear interpolation that goes through no closed link. */
LANES_INLINE void spread(const Pyramid *pyramid, int level, float *fine, ptrdiff_t down, bool adds,
                         bool is_open) {
  const Level own = level_of(level);
  for (int row = 0; row < own.side; row++) {
    for (int column = 0; column < own.side; column += LANES) {
      int at = own.first + row * own.stride + column;
#pragma GCC unroll 2
      for (int half = 0; half < 2; half++) {
        const float *values = pyramid->values + at,
                    *beyond = values + (half ? 1 : -1) * (ptrdiff_t)own.stride,
                    *links = pyramid->z_links + at - (half ? 0 : own.stride);
        Lanes three[3];
#pragma GCC unroll 3
        for (int i = -1; i <= 1; i++) {
          Lanes value = lanes_load(values + i);
          three[i + 1] =
              value + 0.25F * if_open(links + i, lanes_load(beyond + i) - value, is_open);
        }
        pairs_store(
            fine + (2 * row + half) * down + 2 * (ptrdiff_t)column,
            three[1] + 0.25F * if_open(pyramid->x_links + at - 1, three[0] - three[1], is_open),
            three[1] + 0.25F * if_open(pyramid->x_links + at, three[2] - three[1], is_open), adds);
      }
    }
  }
}

/* The sum over a cell's links of how far the other end stands over it. */
LANES_INLINE Lanes linked_sum(const Pyramid *pyramid, const float *plane, int at, int down,
                              bool is_open) {
  const float *here = plane + at, *x = pyramid->x_links + at, *z = pyramid->z_links + at,
              *corner = pyramid->corner_links + at;
  Lanes own = lanes_load(here);
#define OVER(link, offset) times(link, lanes_load(here + (offset)) - own, is_open)
  Lanes edges = (OVER(x - 1, -1) + OVER(x, 1)) + (OVER(z - down, -down) + OVER(z, down)),
        corners = (OVER(corner - down - 1, -down - 1) + OVER(corner - down, -down + 1)) +
                  (OVER(corner - 1, down - 1) + OVER(corner, down + 1));
#undef OVER
  return is_open ? PYRAMID_EDGE * edges + PYRAMID_CORNER * corners : edges + corners;
}

#define EACH_VECTOR(at, own)                                                                       \
  for (int row = (own).first; row < (own).first + (own).side * (own).stride; row += (own).stride)  \
    for (int at = row; (at) < row + (own).side; (at) += LANES)
#define FETCH_BORDER(plane, level)                                                                 \
  pyramid_fetch_border(tile, offsetof(Pyramid, plane), level_of(level), sizeof(float))

LANES_INLINE void run_stage(RippleTile *tile, const PyramidPass *pass, int level, bool is_open) {
  const float blur = 0.25F, weight = pass->weight;
  const Level own = level_of(level);
  Pyramid *pyramid = tile->pyramid;
  float *values = pyramid->values, *scratch = pyramid->scratch;
  /* The top's links depend on tiles that are further off. */
  const bool is_plain = is_open && level < PYRAMID_TOP;
  if (pass->stage == PYRAMID_GATHER && level > 0) {
    if (level > 1) FETCH_BORDER(scratch, level - 1);
    gather(pyramid, level,
           level > 1 ? scratch + level_of(level - 1).first : &tile->heights[pass->buffer][1][1],
           values, is_open);
  } else if (pass->stage == PYRAMID_SPREAD && level == 0) {
    FETCH_BORDER(values, 1);
    spread(pyramid, 1, tile->speeds[0], RIPPLE_SIDE, true, is_open);
  } else if (pass->stage == PYRAMID_BLUR && level > 0) {
    FETCH_BORDER(values, level);
    EACH_VECTOR(at, own) {
      lanes_store(scratch + at, times(pyramid->masses + at, lanes_load(values + at), is_plain) +
                                    blur * linked_sum(pyramid, values, at, own.stride, is_plain));
    }
  } else if (pass->stage == PYRAMID_SPREAD) {
    if (level < PYRAMID_TOP) {
      FETCH_BORDER(values, level + 1);
      spread(pyramid, level + 1, scratch + own.first, own.stride, false, is_open);
    }
    EACH_VECTOR(at, own) {
      Lanes found = level < PYRAMID_TOP
                        ? if_open(pyramid->masses + at, lanes_load(scratch + at), is_open)
                        : lanes_of(0);
      lanes_store(scratch + at, blur * found + weight * lanes_load(values + at));
      lanes_store(values + at, found);
    }
  } else if (level > 0) {
    FETCH_BORDER(scratch, level);
    EACH_VECTOR(at, own) {
      Lanes pull = linked_sum(pyramid, scratch, at, own.stride, is_plain);
      lanes_store(values + at,
                  lanes_load(values + at) + times(pyramid->inverse_masses + at, pull, is_plain));
    }
  }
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
           pyramid->masses, false);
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
