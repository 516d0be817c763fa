#include "asset/basin.h"

#include "asset/underside.h"

enum { SEARCHED_LEVELS = 32, FINE_LEVELS = 25, BISECTIONS = 7 };

static double step_of(const Mesh *mesh) { return (mesh->high.y - mesh->low.y) / SEARCHED_LEVELS; }

static Contour find_widest(const Mesh *mesh, const Region *wanted) {
  Contour widest = {0};
  for (int i = 0; i < SEARCHED_LEVELS; i++) {
    Contour contour = section_contour(mesh, mesh->low.y + (i + 0.5) * step_of(mesh), wanted, NULL);
    if (contour.area > widest.area) widest = contour;
  }
  return widest;
}

/* Goes up or down, in steps, for as long as it encloses this area. */
static double find_limit(const Mesh *mesh, const Region *region, double y, double step,
                         double area) {
  for (int i = 0; i < SEARCHED_LEVELS && section_contour(mesh, y + step, region, NULL).area > area;
       i++)
    y += step;
  for (int i = 0; i < BISECTIONS; i++)
    if (section_contour(mesh, y + (step /= 2), region, NULL).area > area) y += step;
  return y;
}

/* Somewhere within the rim there is no lid. */
static bool is_open(const Mesh *mesh, const Region *region, double floor, double rim) {
  const double under_rim = 0.05, over_rim = 0.5; /* Of its depth: where a lid would be. */
  const int least_cells = 3;
  Contour contour = section_contour(mesh, mix(rim, floor, under_rim), region, NULL);
  Underside above;
  underside_find(&above, mesh, contour.y);
  int count = 0;
  for (int i = 0; contour.area > 0 && i < UNDERSIDE_SIDE * UNDERSIDE_SIDE; i++) {
    int column = i % UNDERSIDE_SIDE, row = i / UNDERSIDE_SIDE;
    Vec3 at = underside_point(mesh, column, row);
    count += above.heights[row][column] > rim + over_rim * (rim - floor) &&
             contour_holds(&contour, at.x, at.z);
  }
  return count >= least_cells;
}

static Contour contour_between(const Contour *low, const Contour *high, double y) {
  double share = (y - low->y) / greater(high->y - low->y, 1e-30);
  Contour contour = {(float)y, (float)mix(low->first_x, high->first_x, share),
                     (float)mix(low->last_x, high->last_x, share), .area = 0};
  for (int i = 0; i < 2 * CONTOUR_STATIONS; i++)
    contour.sides[i / 2][i % 2] =
        (float)mix(low->sides[i / 2][i % 2], high->sides[i / 2][i % 2], share);
  return contour;
}

/* How far the middle one of three contours is from what the others would give in its place. */
static double loss_of(const Contour three[3]) {
  if (three[1].area == 0) return -1;
  Contour guess = contour_between(&three[0], &three[2], three[1].y);
  double loss = fabsf(guess.first_x - three[1].first_x) + fabsf(guess.last_x - three[1].last_x);
  for (int i = 0; i < 2 * CONTOUR_STATIONS; i++)
    loss += fabsf(guess.sides[i / 2][i % 2] - three[1].sides[i / 2][i % 2]);
  return loss * (three[2].y - three[0].y);
}

/* Takes many contours, and drops those that will be missed least, so the rest are at its bends. */
static void trace(Basin *basin, const Mesh *mesh, const Region *region, double floor, double rim) {
  Contour levels[FINE_LEVELS];
  for (int i = 0; i < FINE_LEVELS; i++) {
    double share = (double)i / (FINE_LEVELS - 1);
    levels[i] = section_contour(mesh, mix(floor, rim, share * sqrt(share)), region, NULL);
  }
  for (int count = FINE_LEVELS; count > BASIN_LEVELS; count--) {
    int least = 1;
    for (int i = 2; i < count - 1; i++)
      if (loss_of(&levels[i - 1]) < loss_of(&levels[least - 1])) least = i;
    memmove(&levels[least], &levels[least + 1], (size_t)(count - 1 - least) * sizeof(Contour));
  }
  memcpy(basin->levels, levels, sizeof basin->levels);
  basin->box = BOX_EMPTY;
  for (const Contour *each = levels; each < levels + BASIN_LEVELS; each++)
    for (int i = 0; i < CONTOUR_STATIONS; i++)
      basin->box = box_with(box_with(basin->box, (Vec3){each->first_x, floor, each->sides[i][0]}),
                            (Vec3){each->last_x, rim, each->sides[i][1]});
}

const Basins *mesh_basins(const Mesh *mesh) {
  const double at_floor = 0.06, at_rim = 0.5; /* Shares of its widest area. */
  if (mesh->basins) return mesh->basins;
  Basins *basins = ((Mesh *)mesh)->basins = NEW(Basins, 1);
  Vec3 size = vec3_sub(mesh->high, mesh->low);
  if (!isnormal(size.x * size.y * size.z)) return basins;
  Region left, region;
  memset(&left, true, sizeof left);
  for (int i = 0; i < MOST_BASINS; i++) {
    Contour widest = find_widest(mesh, &left);
    if (widest.area < at_floor * size.x * size.z) break;
    section_contour(mesh, widest.y, &left, &region);
    double floor = find_limit(mesh, &region, widest.y, -step_of(mesh), at_floor * widest.area),
           rim = find_limit(mesh, &region, widest.y, step_of(mesh), at_rim * widest.area);
    if (rim > floor && is_open(mesh, &region, floor, rim))
      trace(&basins->items[basins->count++], mesh, &region, floor, rim);
    for (int at = 0; at < COUNT_OF(left.cells); at++) left.cells[at] &= !region.cells[at];
  }
  return basins;
}

bool basin_holds(const Basin *basin, Vec3 point) {
  if (point.y <= basin->box.low.y || point.y >= basin->box.high.y) return false;
  const Contour *low = basin->levels;
  while (low + 2 < basin->levels + BASIN_LEVELS && low[1].y < point.y) low++;
  Contour contour = contour_between(low, low + 1, point.y);
  return contour_holds(&contour, point.x, point.z);
}
