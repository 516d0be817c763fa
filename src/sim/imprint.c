#include "sim/imprint.h"

enum { SIDE = IMPRINT_SIDE, MARGIN = 2 /* Cells of 0 round the mound. */ };

/* What each cell along one axis of the mound takes from each of the depths. Returns the mound's
 * size. The blur is cut off at `reach` times its deviation. */
static double blur_axis(int count, double spacing, double blur, float shares[SIDE][SIDE]) {
  const double reach = 2.5, least_blur = 0.02; /* The second is of the length. */
  blur = greater(greater(blur, least_blur * count * spacing), spacing / 2);
  double step = (count * spacing + 2 * reach * blur) / (SIDE - 2 * MARGIN),
         cut = exp(-reach * reach / 2);
  for (int to = 0; to < SIDE; to++) {
    for (int from = 0; from < count; from++) {
      double off = ((to - (SIDE - 1) / 2.0) * step - (from - (count - 1) / 2.0) * spacing) / blur;
      shares[to][from] = fabs(off) < reach ? (float)(exp(-off * off / 2) - cut) : 0;
    }
  }
  return SIDE * step;
}

void imprint_raise_mound(Imprint *imprint) {
  const double blur_in_beams = 0.12;
  Vec2 size = imprint_size(imprint);
  double blur = blur_in_beams * lesser(size.x, size.y);
  float along[SIDE][SIDE], across[SIDE][SIDE], rows[SIDE][SIDE] = {0}, highest = 1e-9F;
  imprint->mound_size = (Vec2){blur_axis(imprint->columns, imprint->spacing.x, blur, along),
                               blur_axis(imprint->rows, imprint->spacing.y, blur, across)};
  for (int row = 0; row < imprint->rows; row++)
    for (int x = 0; x < SIDE; x++)
      for (int column = 0; column < imprint->columns; column++)
        rows[row][x] += along[x][column] * (float)imprint->depths[row][column];
  for (int z = 0; z < SIDE; z++) {
    float *mound = imprint->mound[z];
    for (int x = 0; x < SIDE; x++) mound[x] = 0;
    for (int row = 0; row < imprint->rows; row++)
      for (int x = 0; x < SIDE; x++) mound[x] += across[z][row] * rows[row][x];
    for (int x = 0; x < SIDE; x++) highest = (float)greater(highest, mound[x]);
  }
  for (int i = 0; i < SIDE * SIDE; i++) imprint->mound[i / SIDE][i % SIDE] /= highest;
}
