#include "objects/grass/grass_placement.h"

#include "render/draw_type.h"
#include "render/view_lanes.h"

/* How far a clump draws a root from where it was placed, in metres. */
static const double CLUMPING = 0.15;

/* Plants of a lower order than this show at a distance. */
static double orders_at(const GrassField *field, double away) {
  double kept = field->near / greater(away, field->near);
  return away < field->far ? field->density * GRASS_TILE * GRASS_TILE * kept * kept : 0;
}

static int count_under(const PlacedPlants *plants, double order) {
  int low = 0, high = plants->count;
  while (low < high) {
    int middle = (low + high) / 2;
    if (plants->items[middle].order <= order)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* Returns where the next goes, with room for `room` in all. */
static PlacedPlant *add_first(PlacedPlants *plants, const PlacedPlants *from, int count, int room) {
  plants->items = memory_reserve(plants->items, &plants->capacity, plants->count + room + LANES,
                                 sizeof(PlacedPlant));
  if (count)
    memcpy(plants->items + plants->count, from->items, (size_t)count * sizeof(PlacedPlant));
  return plants->items + (plants->count += count);
}

static void place_all(const GrassField *field, GrassPlot plot, PlacedPlants *plants) {
  Sowing all = {0};
  plot.is_patchy = false;
  sowing_grow(&all, field, &plot, INFINITY);
  add_first(plants, &all.plants, all.plants.count, all.plants.count);
  ARRAY_FREE(&all.plants);
}

/* The square of the least distance that a root can be at. */
static double nearest_squared(Vec3 root, double spread) {
  root.y = greater(fabs(root.y) - spread, 0);
  return vec3_dot(root, root);
}

void grass_place(const GrassField *field, const View *view, const GrassPlot *plot, Sowing *sowing,
                 PlacedPlants *plants) {
  if (!view) {
    place_all(field, *plot, plants);
    return;
  }
  const double half = plot->side * GRASS_TILE / 2, spread = plot->spread + GROUND_MESH_ERROR;
  Vec2 slope = {plot->plane.slope_x, plot->plane.slope_z},
       middle = {(double)plot->x * GRASS_TILE + half, (double)plot->z * GRASS_TILE + half},
       on_map = {wrap(middle.x, PATTERN_PERIOD), wrap(middle.y, PATTERN_PERIOD)};
  Vec3 center = vec3_sub((Vec3){middle.x, plot->plane.height, middle.y}, view->eye),
       lift = {0, 0.3 * field->height, 0};
  double radius = vec3_length((Vec3){half, half * (fabs(slope.x) + fabs(slope.y)), half}),
         away = sqrt(nearest_squared(center, spread)), orders = orders_at(field, away - radius),
         /* A plant fits in a ball of this radius, wherever it strays. */
      reach = 0.75 * field->height + CLUMPING + spread +
              grass_half_width(field, vec3_length(center) + radius);
  bool is_cut = !view_sees_ball(view, vec3_add(center, lift), reach - radius);

  sowing_grow(sowing, field, plot, orders);
  const PlacedPlants *sown = &sowing->plants;
  int count = count_under(sown, orders),
      sure = is_cut ? 0 : count_under(sown, orders_at(field, away + radius));
  PlacedPlant *next = add_first(plants, sown, sure, count);
  if (sure == count) return;
  const ViewLanes sides = view_lanes(view);
  const float budget = (float)(orders_at(field, 0) * field->near * field->near),
              furthest = (float)(field->far * field->far);
  for (int first = sure; first < count; first += LANES) {
    Lanes plant[LANES], rows[LANES];
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i++)
      rows[i] = plant[i] = lanes_load(&sown->items[first + i < count ? first + i : first]);
    lanes_transpose(rows);
    Lanes x = rows[0] - (float)on_map.x, z = rows[1] - (float)on_map.y, order = rows[2];
    Lanes3 root = {x + (float)center.x, x * (float)slope.x + z * (float)slope.y + (float)center.y,
                   z + (float)center.z};
    Lanes gap = lanes_max(lanes_max(root.y, -root.y) - (float)spread, lanes_of(0)),
          squared = root.x * root.x + gap * gap + root.z * root.z;
    Mask is_seen =
        (lanes_rank() + first < count) & (order * squared <= budget) & (squared < furthest);
    root.y += (float)lift.y;
    if (is_cut) is_seen &= view_sees_balls(&sides, root, lanes_of((float)reach));
#pragma GCC unroll 4
    for (int i = 0; i < LANES; i++) lanes_store(next, plant[i]), next -= is_seen[i];
  }
  plants->count = (int)(next - plants->items);
}
