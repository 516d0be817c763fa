#include "world/waterplane.h"

#include "asset/underside.h"
#include "base/random.h"

#include <string.h>

_Static_assert((int)UNDERSIDE_SIDE == IMPRINT_SIDE, "an imprint is a part of an underside");
enum { SIDE = IMPRINT_SIDE };
static const double NARROWEST = 0.02, STATION_SPACING = 1; /* m */

/* The heights of a placed mesh's underside, by z and then x over its bounds. */
typedef struct Bottom {
  Box box;
  double heights[SIDE][SIDE], lowest;
} Bottom;

static int cell_of(double at, double low, double high) {
  return (int)clamp((at - low) / (high - low) * SIDE, 0, SIDE - 1);
}

/* Whatever has no underside, such as a flag, floats as its bounds would. */
static void place_bottom(Bottom *bottom, const Mesh *mesh, Affine placement) {
  bool has_faces = mesh && mesh->triangle_index_count > 0;
  Box box =
      box_placed(has_faces ? (Box){mesh->low, mesh->high} : (Box){{0, 0, 0}, {0, 0, 0}}, placement);
  Vec3 size = vec3_sub(box.high, box.low),
       more = {greater(NARROWEST - size.x, 0) / 2, 0, greater(NARROWEST - size.z, 0) / 2};
  bottom->box = (Box){vec3_sub(box.low, more), vec3_add(box.high, more)};
  bottom->lowest = INFINITY;
  const Underside *underside = has_faces && more.x + more.z == 0 ? mesh_underside(mesh) : NULL;
  for (int i = 0; i < SIDE * SIDE; i++) bottom->heights[i / SIDE][i % SIDE] = INFINITY;
  for (int i = 0; underside && i < SIDE * SIDE; i++) {
    if (isinf(underside->heights[i / SIDE][i % SIDE])) continue;
    Vec3 at = affine_point(placement, underside_point(mesh, i % SIDE, i / SIDE));
    bottom->heights[cell_of(at.z, box.low.z, box.high.z)][cell_of(at.x, box.low.x, box.high.x)] =
        at.y;
    bottom->lowest = lesser(bottom->lowest, at.y);
  }
  if (isfinite(bottom->lowest)) return;
  bottom->lowest = box.low.y;
  for (int i = 0; i < SIDE * SIDE; i++) bottom->heights[i / SIDE][i % SIDE] = box.low.y;
}

static void press_imprint(Waterplane *plane, const Bottom *bottom, double waterline) {
  /* What is placed on top of the water still needs some hull in it. */
  const double least_share = 0.15;
  /* In mean depths: a fin keel displaces little, however deep it goes. */
  const double deepest = 1.5;
  Vec3 size = vec3_sub(bottom->box.high, bottom->box.low);
  double least = least_share * clamp(size.y, NARROWEST, lesser(size.x, size.z));
  double sunk = greater(waterline - bottom->lowest, least), depths[SIDE][SIDE], sum = 0;
  int low[2] = {SIDE, SIDE}, high[2] = {0, 0}, wet = 0;
  for (int i = 0; i < SIDE * SIDE; i++) {
    int at[2] = {i % SIDE, i / SIDE};
    double depth = depths[at[1]][at[0]] =
        greater(sunk - (bottom->heights[at[1]][at[0]] - bottom->lowest), 0);
    sum += depth, wet += depth > 0;
    for (int axis = 0; depth > 0 && axis < 2; axis++) {
      low[axis] = at[axis] < low[axis] ? at[axis] : low[axis];
      high[axis] = at[axis] > high[axis] ? at[axis] : high[axis];
    }
  }
  Vec2 spacing = {size.x / SIDE, size.z / SIDE};
  Imprint *imprint = &plane->imprint;
  *imprint = (Imprint){high[0] + 1 - low[0], high[1] + 1 - low[1], .spacing = spacing,
                       .first = {bottom->box.low.x + (low[0] + 0.5) * spacing.x,
                                 bottom->box.low.z + (low[1] + 0.5) * spacing.y}};
  double full = lesser(deepest * sum / wet, sunk);
  for (int row = 0; row < imprint->rows; row++)
    for (int column = 0; column < imprint->columns; column++)
      imprint->depths[row][column] =
          (uint8_t)ceil(IMPRINT_DEEPEST * lesser(depths[low[1] + row][low[0] + column] / full, 1));
  plane->depth = lesser(sum / wet, greater(size.y, least));
}

/* Stations are closer toward the ends, so that no one wavelength has its crests under them all. */
static int station_of(int cell, int cells, int stations) {
  const double crowding = 0.06;
  double share = (cell + 0.5) / cells;
  return clamp_int((int)(stations * (share + crowding * sin(TAU * share))), 0, stations - 1);
}

static int stations_in(double length, bool is_longer) {
  return (int)clamp(round(length / STATION_SPACING), 2,
                    is_longer ? MOST_STATIONS_ALONG : MOST_STATIONS_ACROSS);
}

/* Each is in the middle of its part of the area, and has its share of that as its first. */
static void place_stations(Waterplane *plane) {
  const Imprint *imprint = &plane->imprint;
  Vec2 size = imprint_size(imprint), sums[MOST_STATIONS] = {0};
  int along = stations_in(size.x, size.x >= size.y), across = stations_in(size.y, size.x < size.y);
  int cells[MOST_STATIONS] = {0}, wet = 0, of_column[SIDE] = {0};
  for (int column = 0; column < imprint->columns; column++)
    of_column[column] = station_of(column, imprint->columns, along);
  for (int row = 0; row < imprint->rows; row++) {
    int first = station_of(row, imprint->rows, across) * along;
    for (int column = 0; column < imprint->columns; column++) {
      if (!imprint->depths[row][column]) continue;
      int i = first + of_column[column];
      sums[i].x += column, sums[i].y += row, cells[i]++, wet++;
    }
  }
  plane->count = 0, plane->center = (Vec2){0};
  for (int i = 0; i < along * across; i++) {
    if (!cells[i]) continue;
    Vec2 at = {imprint->first.x + imprint->spacing.x * sums[i].x / cells[i],
               imprint->first.y + imprint->spacing.y * sums[i].y / cells[i]};
    double share = (double)cells[i] / wet;
    plane->stations[plane->count++] = (Station){at, {(float)share}};
    plane->center.x += share * at.x, plane->center.y += share * at.y;
  }
}

/* Least squares, weighted by area. Stations that are all in a line give no slope across it. */
static void share_slopes(Waterplane *plane) {
  Vec2 spacing = plane->imprint.spacing;
  double xx = spacing.x * spacing.x / 100, zz = spacing.y * spacing.y / 100, xz = 0;
  for (const Station *each = plane->stations; each < plane->stations + plane->count; each++) {
    double x = each->at.x - plane->center.x, z = each->at.y - plane->center.y;
    xx += each->shares[0] * x * x, zz += each->shares[0] * z * z, xz += each->shares[0] * x * z;
  }
  for (Station *each = plane->stations; each < plane->stations + plane->count; each++) {
    double x = each->at.x - plane->center.x, z = each->at.y - plane->center.y,
           weight = each->shares[0] / (xx * zz - xz * xz);
    each->shares[1] = (float)(weight * (zz * x - xz * z));
    each->shares[2] = (float)(weight * (xx * z - xz * x));
  }
}

void waterplane_fit(Waterplane *plane, const Mesh *mesh, Affine placement, double waterline) {
  uint64_t source =
      hash_number(hash_bytes(mesh ? mesh->hash : 0, &placement, sizeof placement), waterline);
  if (plane->count && plane->source == source) return;
  plane->source = source;
  Bottom bottom;
  place_bottom(&bottom, mesh, placement);
  press_imprint(plane, &bottom, waterline);
  imprint_raise_mound(&plane->imprint);
  place_stations(plane);
  share_slopes(plane);
}
