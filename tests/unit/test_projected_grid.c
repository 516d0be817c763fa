/* The water's mesh must lie under every wave that the camera could see. */
#include "objects/water/projected_grid.h"
#include "unit.h"

static const double SIGHT = 2000;

static double volume(Vec3 a, Vec3 b, Vec3 c) { return vec3_dot(a, vec3_cross(b, c)); }

/* Solves corner + x across + y up = s ray, by Cramer's rule. */
static bool covers(ProjectedGrid grid, double x, double z) {
  const double slack = 1e-6;
  Vec3 ray = {x, -grid.height, z};
  double whole = volume(grid.across, grid.up, ray);
  double across = -volume(grid.corner, grid.up, ray) / whole;
  double up = -volume(grid.across, grid.corner, ray) / whole;
  return grid.visible && volume(grid.across, grid.up, grid.corner) / whole > 0 &&
         fabs(across - 0.5) <= 0.5 + slack && fabs(up - 0.5) <= 0.5 + slack;
}

static int check_view(Random *random, Pose pose, double fov, double level, double reach) {
  View view = view_perspective(pose, fov, 160, 90);
  ProjectedGrid grid = projected_grid_fit(&view, level, (Heaving){reach, reach, 0, 0}, SIGHT);
  int seen = 0;
  for (int i = 0; i < 200; i++) {
    Vec3 screen = random_point(random, 1), moved = random_point(random, reach);
    Vec3 ray = vec3_step(vec3_step(view.axes.x, view.axes.z, screen.x * view.spread.x), view.axes.y,
                         screen.y * view.spread.y);
    if (vec3_length(moved) > reach) moved = vec3_scale(moved, reach / vec3_length(moved));
    double ahead = (level + moved.y) / ray.y;
    if (!(ahead > NEAR_PLANE && ahead * vec3_length(ray) < SIGHT)) continue;
    seen++;
    double x = ray.x * ahead - moved.x, z = ray.z * ahead - moved.z;
    CHECK(covers(grid, x, z),
          "(%g, %g) is bare: heading %g, pitch %g, roll %g, fov %g, level %g, reach %g", x, z,
          pose.heading, pose.pitch, pose.roll, fov, level, reach);
  }
  return seen;
}

static void check_views(double most_pitch, double most_roll, double widest) {
  const double levels[] = {-300, -20, -2, -0.1, 0, 0.1, 2, 8};
  Random random = {4};
  int seen = 0;
  for (int i = 0; i < 4000; i++) {
    Vec3 angles = random_point(&random, 1);
    double pitch = most_pitch * (i % 11 ? angles.y : copysign(1, angles.y));
    Pose pose = {.heading = 180 * angles.x, .pitch = pitch, .roll = most_roll * angles.z};
    seen += check_view(&random, pose, random_between(&random, 10, widest),
                       levels[i % COUNT_OF(levels)], 0.4 * (i % 3));
  }
  CHECK(seen > 100000, "only %d rays met the water", seen);
}

TEST(it_covers_ordinary_views) { check_views(45, 10, 70); }
TEST(it_covers_steep_and_rolled_views) { check_views(90, 180, 70); }

TEST(water_out_of_sight_is_not_drawn) {
  View view = view_perspective((Pose){.pitch = 60}, 50, 160, 90);
  assert_false(projected_grid_fit(&view, -10, (Heaving){1, 1, 0, 0}, SIGHT).visible);
  assert_true(projected_grid_fit(&view, 10, (Heaving){1, 1, 0, 0}, SIGHT).visible);
}

TEST(it_wastes_little_on_a_narrow_view) {
  View view = view_perspective((Pose){.pitch = -45}, 20, 160, 90);
  ProjectedGrid grid = projected_grid_fit(&view, -10, (Heaving){0.1, 0.1, 0, 0}, SIGHT);
  assert_true(covers(grid, 10, 0));
  assert_false(covers(grid, 3, 0) || covers(grid, 30, 0) || covers(grid, 10, 10));
}

RUN_TESTS(CASE(it_covers_ordinary_views), CASE(it_covers_steep_and_rolled_views),
          CASE(water_out_of_sight_is_not_drawn), CASE(it_wastes_little_on_a_narrow_view))
