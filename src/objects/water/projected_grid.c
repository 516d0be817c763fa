#include "objects/water/projected_grid.h"

static const double LOWEST_PROJECTOR = 1.5 /* m */, HIGHEST_LIFT = 3 /* m */,
                    LEAST_TILT = 25 /* degrees */;

typedef struct Extent {
  Axes projector;
  double height;
  Vec2 low, high;
} Extent;

/* Takes in a point of the plane, and the margin from which waves could carry water to it. */
static void include(Extent *extent, Vec3 point, double margin) {
  const double least_cosine = 0.15;
  for (int corner = 0; corner < 4; corner++) {
    Vec3 ray = {point.x + (corner & 1 ? margin : -margin), -extent->height,
                point.z + (corner & 2 ? margin : -margin)};
    double ahead = fmax(vec3_dot(ray, extent->projector.x),
                        least_cosine * fmin(vec3_length(ray), 4 * extent->height));
    Vec2 at = {vec3_dot(ray, extent->projector.z) / ahead,
               vec3_dot(ray, extent->projector.y) / ahead};
    extent->low = (Vec2){fmin(extent->low.x, at.x), fmin(extent->low.y, at.y)};
    extent->high = (Vec2){fmax(extent->high.x, at.x), fmax(extent->high.y, at.y)};
  }
}

/* Takes in the ends of the part of an edge that lies within `reach` of the level. */
static void include_edge(Extent *extent, Vec3 from, Vec3 to, double level, double reach,
                         double sway) {
  double rise = fabs(to.y - from.y) > 1e-12 ? to.y - from.y : 1e-12;
  double first = (level - reach - from.y) / rise, second = (level + reach - from.y) / rise;
  double enter = fmax(fmin(first, second), 0), leave = fmin(fmax(first, second), 1);
  if (enter > leave) return;
  include(extent, vec3_mix(from, to, enter), sway);
  include(extent, vec3_mix(from, to, leave), sway);
}

ProjectedGrid projected_grid_fit(const View *view, double level, Heaving heaving, double sight) {
  /* From below, the grid is that of the view's mirror image. */
  double tilt = vec3_pitch(view->axes.x) * (level > 0 ? 1 : -1);
  Vec3 facing = fabs(view->axes.x.y) < 0.999
                    ? view->axes.x
                    : vec3_scale(view->axes.y, view->axes.x.y > 0 ? -1 : 1);
  Extent extent = {.projector = pose_axes(
                       (Pose){.heading = vec3_heading(facing), .pitch = -fmax(tilt, LEAST_TILT)}),
                   .height = fmax(fabs(level), LOWEST_PROJECTOR) + 4 * heaving.sway +
                             fmin(heaving.reach - heaving.sway, HIGHEST_LIFT),
                   .low = {INFINITY, INFINITY},
                   .high = {-INFINITY, -INFINITY}};

  Vec3 far[4];
  for (int i = 0; i < 4; i++) {
    Vec3 ray =
        vec3_step(view->axes.x, view->axes.z, i == 1 || i == 2 ? view->spread.x : -view->spread.x);
    far[i] =
        vec3_scale(vec3_step(ray, view->axes.y, i >= 2 ? view->spread.y : -view->spread.y), sight);
  }
  for (int i = 0; i < 4; i++) {
    include_edge(&extent, (Vec3){0}, far[i], level, heaving.reach, heaving.sway);
    include_edge(&extent, far[i], far[(i + 1) % 4], level, heaving.reach, heaving.sway);
  }
  if (extent.low.x > extent.high.x) return (ProjectedGrid){0};

  Axes axes = extent.projector;
  /* Spacing in proportion to the distance is even in the logarithm of the way to the horizon. */
  double horizon =
             -axes.x.y / fmax(axes.y.y, 1e-6) + extent.height / fmax(heaving.outlined_to, 1e-3),
         crowding = log((horizon - extent.low.y) / fmax(horizon - extent.high.y, 1e-9));
  return (ProjectedGrid){true,
                         extent.height,
                         clamp(crowding * heaving.roughness, 0.1, 8),
                         vec3_step(vec3_step(axes.x, axes.z, extent.low.x), axes.y, extent.low.y),
                         vec3_scale(axes.z, extent.high.x - extent.low.x),
                         vec3_scale(axes.y, extent.high.y - extent.low.y)};
}

void projected_grid_invert(const ProjectedGrid *grid, Vec3 rows[3]) {
  /* By Cramer's rule, for ray = t (corner + x across + y up). */
  const Vec3 normals[3] = {vec3_cross(grid->up, grid->corner),
                           vec3_cross(grid->corner, grid->across),
                           vec3_cross(grid->across, grid->up)};
  double volume = vec3_dot(normals[2], grid->corner);
  for (int i = 0; i < 3; i++)
    rows[i] =
        vec3_scale((Vec3){normals[i].x, normals[i].z, -grid->height * normals[i].y}, 1 / volume);
}
