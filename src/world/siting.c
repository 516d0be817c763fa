#include "world/siting.h"

static const Param CIRCLE_ROWS[] = {
    PARAM(Circle, x, .handle = HANDLE_X, ANY_POSITION, .doc = "The x of its center."),
    PARAM(Circle, z, .handle = HANDLE_Z, ANY_POSITION, .doc = "The z of its center."),
    PARAM(Circle, radius, .handle = HANDLE_RADIUS, .initial = "20", .min = 0, .max = 1e6,
          .slider_max = 200, .unit = "m", .doc = "How far it reaches."),
};
const ParamTable CIRCLE_FIELDS = PARAM_TABLE(Circle, CIRCLE_ROWS);

/* Whether any of the circles, made wider by `margin`, holds the point. */
static bool is_in_any(RecordList circles, double x, double z, double margin) {
  const Circle *all = circles.items;
  for (int i = 0; i < circles.count; i++) {
    double dx = x - all[i].x, dz = z - all[i].z, radius = all[i].radius + margin;
    if (radius > 0 && dx * dx + dz * dz < radius * radius) return true;
  }
  return false;
}

/* Nothing can stand within `margin` of the point. */
static bool is_barred(const Siting *siting, double x, double z, double margin) {
  return siting->coverage <= 0 || is_in_any(siting->clearings, x, z, -margin) ||
         (siting->patches.items && !is_in_any(siting->patches, x, z, margin));
}

double siting_depth(const Siting *siting, uint64_t seed, double x, double z) {
  /* The noise's values have about a logistic distribution with this scale. */
  const double spread = 0.215;
  if (is_barred(siting, x, z, 0)) return -1;
  if (siting->coverage >= 1) return 1;
  double noise = noise_perlin(seed, x / siting->patch_size, z / siting->patch_size, 0).value;
  return fmin(log(siting->coverage / (1 - siting->coverage)) - noise / spread, 1);
}

bool siting_suits(const Siting *siting, GroundPoint ground) {
  if (ground.height < siting->heights.x || ground.height > siting->heights.y) return false;
  if (siting->slopes.x <= 0 && siting->slopes.y >= 90) return true;
  double slope = degrees(atan(hypot(ground.slope_x, ground.slope_z)));
  return slope >= siting->slopes.x && slope <= siting->slopes.y;
}

Vec2 siting_range(const Siting *siting, const Object *ground, double x, double z, double reach) {
  if (is_barred(siting, x, z, sqrt(2) * reach)) return (Vec2){1, 0};
  Vec2 range = ground ? ground->type->ground.range(ground, x, z, reach) : (Vec2){0};
  return (Vec2){fmax(range.x, siting->heights.x), fmin(range.y, siting->heights.y)};
}

static int64_t cell_at(double place, double cell) {
  const double furthest = 1e15;
  return (int64_t)floor(clamp(place / cell, -furthest, furthest));
}

bool swath_meets(const Swath *swath, double x, double z, double radius) {
  Vec3 way = {swath->ray.direction.x, 0, swath->ray.direction.z},
       offset = {x - swath->ray.origin.x, 0, z - swath->ray.origin.z};
  Vec3 miss = vec3_step(
      offset, way, -clamp(vec3_dot(offset, way) / (vec3_dot(way, way) + 1e-300), 0, swath->length));
  return vec3_dot(miss, miss) <= (radius + swath->radius) * (radius + swath->radius);
}

void cells_round(Cells cells, Vec3 center, double radius) {
  if (isinf(cells.side)) return;
  int64_t last_row = cell_at(center.z + radius, cells.side),
          last_column = cell_at(center.x + radius, cells.side);
  for (int64_t row = cell_at(center.z - radius, cells.side); row <= last_row; row++)
    for (int64_t column = cell_at(center.x - radius, cells.side); column <= last_column; column++)
      cells.visit(cells.context, column, row);
}

static const double MOST_REACH = 32; /* Cells. */

void cells_reaching(Cells cells, Vec3 center, double radius) {
  cells_round(cells, center, fmin(radius + cells.reach, MOST_REACH * cells.side));
}

double cells_along(Cells cells, const Swath *swath) {
  const double most_length = 2000, most_visits = 2e5, visits_per_work = 8;
  if (isinf(cells.side)) return 0;
  double reach = fmin(cells.reach, MOST_REACH * cells.side), half = fmax(2 * cells.side, reach),
         visits = 0;
  int stretch = 0;
  for (; 2 * half * stretch < fmin(swath->length, most_length * cells.side) && visits < most_visits;
       stretch++) {
    Vec3 middle = vec3_step(swath->ray.origin, swath->ray.direction, half * (2 * stretch + 1));
    Vec2 range = cells.ground
                     ? siting_range(cells.siting, cells.ground, middle.x, middle.z, half + reach)
                     : (Vec2){-INFINITY, INFINITY};
    double margin = half + cells.reach;
    if (range.x > range.y || middle.y < range.x - margin || middle.y > range.y + margin) continue;
    cells_round(cells, middle, half + reach);
    visits += pow(2 * (half + reach) / cells.side + 1, 2);
  }
  return stretch + visits / visits_per_work;
}

bool cells_allow_listing(MethodCall *call, double side, int placed, const char *things) {
  const double most_cells = 1e6, work_per_cell = 100;
  double radius = call->arguments[2], cells = pow(2 * radius / side + 1, 2);
  if (cells > most_cells)
    return report_error(call->report, NOWHERE,
                        "a radius of %g m may hold more than %.0f %s of \"%s\"; ask for less",
                        radius, most_cells, things, call->object->name);
  call->work = work_per_cell * (cells + placed);
  return true;
}
