/* Building a spline and finding positions by arc length, against GSL. */
#include "sim/spline.h"

#include "base/random.h"
#include "bench.h"

#include <gsl/gsl_errno.h>
#include <gsl/gsl_integration.h>
#include <gsl/gsl_roots.h>
#include <gsl/gsl_spline.h>

enum { POINTS = 1000, MANY_POINTS = 100000, QUERIES = 100000 };
static const double TOLERANCE = 1e-4; /* m */

typedef struct Course {
  const Vec3 *points;
  int count;
  const double *shares; /* Of the whole length, to find the positions at. */
  Vec3 *positions;
} Course;

static void build_ours(void *context) {
  const Course *course = context;
  for (int i = 0; i < MANY_POINTS / course->count; i++) {
    Spline spline;
    spline_build(&spline, course->points + (size_t)i * (size_t)course->count, course->count, false,
                 0.5);
    spline_free(&spline);
  }
}

static void run_ours(void *context) {
  Course *course = context;
  Spline spline;
  spline_build(&spline, course->points, course->count, false, 0.5);
  for (int i = 0; i < QUERIES; i++)
    course->positions[i] = spline_at(&spline, course->shares[i] * spline.length, NULL);
  spline_free(&spline);
}

typedef struct Curve {
  gsl_spline *axes[3];
  gsl_interp_accel *cache;
  double knots[POINTS], lengths[POINTS]; /* The lengths are from the start to each knot. */
  size_t segment;                        /* With `wanted`, the query in hand. */
  double wanted;
} Curve;

static double speed_at(double t, void *context) {
  const Curve *curve = context;
  return vec3_length((Vec3){gsl_spline_eval_deriv(curve->axes[0], t, curve->cache),
                            gsl_spline_eval_deriv(curve->axes[1], t, curve->cache),
                            gsl_spline_eval_deriv(curve->axes[2], t, curve->cache)});
}

/* QNG is the cheapest of GSL's rules that bound their error. */
static double length_between(Curve *curve, double from, double to) {
  double length = 0, error = 0;
  size_t calls = 0;
  gsl_integration_qng(&(gsl_function){speed_at, curve}, from, to, TOLERANCE / 4, 0, &length, &error,
                      &calls);
  return length;
}

/* The table answers for both ends of the bracket. */
static double excess_at(double t, void *context) {
  Curve *curve = context;
  size_t i = curve->segment;
  if (t == curve->knots[i + 1]) return curve->lengths[i + 1] - curve->wanted;
  return curve->lengths[i] - curve->wanted +
         (t > curve->knots[i] ? length_between(curve, curve->knots[i], t) : 0);
}

static void build_curve(Curve *curve, const Vec3 *points) {
  double values[3][POINTS];
  for (int i = 0; i < POINTS; i++) {
    curve->knots[i] = i ? curve->knots[i - 1] + sqrt(vec3_distance(points[i - 1], points[i])) : 0;
    values[0][i] = points[i].x, values[1][i] = points[i].y, values[2][i] = points[i].z;
  }
  for (int axis = 0; axis < 3; axis++) {
    curve->axes[axis] = gsl_spline_alloc(gsl_interp_cspline, POINTS);
    gsl_spline_init(curve->axes[axis], curve->knots, values[axis], POINTS);
  }
  for (int i = 1; i < POINTS; i++)
    curve->lengths[i] =
        curve->lengths[i - 1] + length_between(curve, curve->knots[i - 1], curve->knots[i]);
}

static Vec3 curve_at(Curve *curve, gsl_root_fsolver *solver, double distance) {
  const double fastest = 2.5; /* The curve's greatest speed, in metres for each unit of t. */
  size_t i = curve->segment = gsl_interp_bsearch(curve->lengths, distance, 0, POINTS - 1);
  curve->wanted = distance;
  gsl_function excess = {excess_at, curve};
  gsl_root_fsolver_set(solver, &excess, curve->knots[i], curve->knots[i + 1]);
  double t = INFINITY, last = 0;
  do {
    last = t;
    gsl_root_fsolver_iterate(solver);
    t = gsl_root_fsolver_root(solver);
  } while (gsl_root_test_delta(t, last, TOLERANCE / fastest, 0) == GSL_CONTINUE);
  return (Vec3){gsl_spline_eval(curve->axes[0], t, curve->cache),
                gsl_spline_eval(curve->axes[1], t, curve->cache),
                gsl_spline_eval(curve->axes[2], t, curve->cache)};
}

static void run_theirs(void *context) {
  Course *course = context;
  Curve curve = {.cache = gsl_interp_accel_alloc()};
  gsl_root_fsolver *solver = gsl_root_fsolver_alloc(gsl_root_fsolver_brent);
  build_curve(&curve, course->points);
  for (int i = 0; i < QUERIES; i++)
    course->positions[i] = curve_at(&curve, solver, course->shares[i] * curve.lengths[POINTS - 1]);
  gsl_root_fsolver_free(solver);
  gsl_interp_accel_free(curve.cache);
  for (int axis = 0; axis < 3; axis++) gsl_spline_free(curve.axes[axis]);
}

void bench_spline(Bench *bench) {
  (void)bench;
  Vec3 *points = NEW(Vec3, MANY_POINTS);
  double *shares = NEW(double, QUERIES), heading = 0, worst = 0;
  Random random = {6};
  for (int i = 1; i < MANY_POINTS; i++) {
    heading += random_between(&random, -70, 70);
    Vec3 way = vec3_toward(heading, random_between(&random, -30, 30));
    points[i] = vec3_step(points[i - 1], way, random_between(&random, 1, 4));
  }
  for (int i = 0; i < QUERIES; i++) shares[i] = random_unit(&random);
  Course ours = {points, POINTS, shares, NEW(Vec3, QUERIES)},
         theirs = {points, POINTS, shares, NEW(Vec3, QUERIES)},
         many = {.points = points, .count = MANY_POINTS};

  Times times =
      bench_race((Work){run_ours, &ours}, (Work){run_theirs, &theirs}, 4, bench_thread_seconds);
  for (int i = 0; i < QUERIES; i++)
    worst = fmax(worst, vec3_distance(ours.positions[i], theirs.positions[i]));
  bench_require(worst < TOLERANCE, "the spline and GSL agree to 0.1 mm");
  bench_ratio("Spline of 1,000 points: build it, then 100,000 positions by arc length", times.ours,
              "GSL", times.theirs, 10);

  times = bench_race((Work){build_ours, &many}, (Work){build_ours, &ours}, 5, bench_thread_seconds);
  bench_cost("Spline of 100,000 points: build it, for each point", times.ours / MANY_POINTS,
             "1,000 points", times.theirs / MANY_POINTS, 1.5);
  free(points);
  free(shares);
  free(ours.positions);
  free(theirs.positions);
}
