/* The kernel that sums a cascade's waves: two inverse Fourier transforms, each of two real fields,
 * with a column in each lane. Only the lowest frequencies have waves, so the first pass takes few
 * columns, and each pass starts from under half of its rows. */
#include "sim/cascade_tile.h"
#include "sim/lanes.h"

enum { LINE = 16 }; /* Floats in a line of the cache. */

typedef struct Complex {
  Lanes re, im;
} Complex;

/* e^(2πi n / CASCADE_SIDE), for the n that the butterflies need. */
typedef struct Twiddles {
  float re[CASCADE_SIDE], im[CASCADE_SIDE];
} Twiddles;

LANES_INLINE Complex turned(Lanes re, Lanes im, const Twiddles *by, size_t n) {
  return (Complex){re * by->re[n] - im * by->im[n], re * by->im[n] + im * by->re[n]};
}

/* Takes the sums and differences of the four inputs, two by two. */
LANES_INLINE void butterfly(Complex *to, size_t apart, Complex even, Complex even_gap, Complex odd,
                            Complex odd_gap, const Twiddles *by, size_t n) {
  to[0] = (Complex){even.re + odd.re, even.im + odd.im};
  to[apart] = turned(even_gap.re - odd_gap.im, even_gap.im + odd_gap.re, by, n);
  to[2 * apart] = turned(even.re - odd.re, even.im - odd.im, by, 2 * n);
  to[3 * apart] = turned(even_gap.re + odd_gap.im, even_gap.im - odd_gap.re, by, 3 * n);
}

LANES_INLINE void quarter(Complex *all, size_t apart, const Twiddles *by) {
  for (Complex *run = all; run < all + CASCADE_SIDE; run += 4 * apart)
    for (size_t i = 0; i < apart; i++) {
      Complex a = run[i], b = run[i + apart], c = run[i + 2 * apart], d = run[i + 3 * apart];
      butterfly(run + i, apart, (Complex){a.re + c.re, a.im + c.im},
                (Complex){a.re - c.re, a.im - c.im}, (Complex){b.re + d.re, b.im + d.im},
                (Complex){b.re - d.re, b.im - d.im}, by, i * (CASCADE_SIDE / 4 / apart));
    }
}

/* From CASCADE_MODES frequencies to CASCADE_SIDE places, by decimation in frequency. */
LANES_INLINE void transform_columns(const Complex *modes, const Twiddles *by, float *re, float *im,
                                    int row) {
  enum { QUARTER = CASCADE_SIDE / 4, HALF = CASCADE_MODES / 2 };
  Complex all[CASCADE_SIDE];
  for (int i = 0; i < QUARTER; i++) {
    Complex low = i < HALF ? modes[HALF + i] : (Complex){0},
            high = i >= QUARTER - HALF ? modes[HALF + i - QUARTER] : (Complex){0};
    butterfly(all + i, QUARTER, low, low, high, (Complex){-high.re, -high.im}, by, (size_t)i);
  }
  quarter(all, QUARTER / 4, by);
  quarter(all, QUARTER / 16, by);
  for (int i = 0; i < CASCADE_SIDE / 2; i++) {
    Complex a = all[2 * (size_t)i], b = all[2 * i + 1];
    int place = (i >> 4 | (i & 12) | (i & 3) << 4) * row, opposite = place + CASCADE_SIDE / 2 * row;
    lanes_store(re + place, a.re + b.re), lanes_store(im + place, a.im + b.im);
    lanes_store(re + opposite, a.re - b.re), lanes_store(im + opposite, a.im - b.im);
  }
}

LANES_INLINE Lanes turns_of(Bits phase) {
  return __builtin_convertvector((Mask)phase, Lanes) * 0x1p-32F;
}

/* i × gain × the sum of the mode's two waves. Phases are whole numbers, which wrap exactly. */
LANES_INLINE Complex mode_at(const CascadeModes *modes, int row, int column, uint32_t time) {
  /* As with the tile below. */
  const void *const ahead[] = {
      modes->cycles[row] + column,       modes->gain[row] + column,
      modes->phase[0][row] + column,     modes->phase[1][row] + column,
      modes->amplitude[0][row] + column, modes->amplitude[1][row] + column};
#pragma GCC unroll 6
  for (int i = 0; i < 6; i++) __builtin_prefetch((const float *)ahead[i] + LINE, 0, 2);
  Bits gone = (Bits)lanes_load(&modes->cycles[row][column]) * time;
  Lanes sine[2], cosine[2], gain = lanes_load(&modes->gain[row][column]),
                            with = lanes_load(&modes->amplitude[0][row][column]) * gain,
                            against = lanes_load(&modes->amplitude[1][row][column]) * gain;
  for (int way = 0; way < 2; way++)
    lanes_sincos(turns_of((Bits)lanes_load(&modes->phase[way][row][column]) - gone), &sine[way],
                 &cosine[way]);
  return (Complex){against * sine[1] - with * sine[0], with * cosine[0] + against * cosine[1]};
}

static LANES_TARGET void transform_cascade(const CascadeModes *modes, uint32_t time,
                                           CascadeTile *tile) {
  enum { WIDTH = 2 * CASCADE_MODES };
  Twiddles by;
  for (int i = 0; i < CASCADE_SIDE; i += LANES) {
    Lanes sine, cosine;
    lanes_sincos(__builtin_convertvector(lanes_rank() + i, Lanes) / CASCADE_SIDE, &sine, &cosine);
    lanes_store(by.re + i, cosine), lanes_store(by.im + i, sine);
  }

  float half_done[2][CASCADE_SIDE][WIDTH];
  Complex inputs[CASCADE_MODES];
  for (int column = 0; column < WIDTH; column += LANES) {
    for (int row = 0; row < CASCADE_MODES; row++) inputs[row] = mode_at(modes, row, column, time);
    transform_columns(inputs, &by, &half_done[0][0][column], &half_done[1][0][column], WIDTH);
  }
  for (int column = 0; column < 2 * CASCADE_SIDE; column += LANES) {
    /* The tile is seldom in the cache, and its rows are written in no order that a processor
     * foresees. So the next line of each is fetched now. */
    for (int z = 0; column % LINE == 0 && z < CASCADE_SIDE; z++) {
      __builtin_prefetch(&tile->shift[z][column + LINE], 1, 2);
      __builtin_prefetch(&tile->rise[z][column + LINE], 1, 2);
    }
    enum { RUN = LANES < 2 ? 1 : 2 }; /* Floats that stay side by side. */
    for (int lane = 0; lane < LANES; lane += RUN)
      for (int row = 0; row < CASCADE_MODES; row++) {
        int x = (column + lane) / 2, from = 2 * row + (column + lane) % 2;
        memcpy((float *)&inputs[row].re + lane, &half_done[0][x][from], RUN * sizeof(float));
        memcpy((float *)&inputs[row].im + lane, &half_done[1][x][from], RUN * sizeof(float));
      }
    transform_columns(inputs, &by, &tile->shift[0][column], &tile->rise[0][column], CASCADE_ROW);
  }
  for (int z = 0; z < CASCADE_SIDE; z++) {
    memcpy(&tile->shift[z][(size_t)2 * CASCADE_SIDE], tile->shift[z], 2 * sizeof(float));
    memcpy(&tile->rise[z][(size_t)2 * CASCADE_SIDE], tile->rise[z], 2 * sizeof(float));
  }
}
