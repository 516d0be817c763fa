#include "sim/spline.h"

#include <assert.h>
#include <float.h>

static const double SAME_POINT = 1e-9; /* m */

bool spline_has_extent(const Vec3 *points, int count) {
  for (int i = 1; i < count; i++)
    if (vec3_distance(points[0], points[i]) > SAME_POINT) return true;
  return false;
}

/* Thomas's algorithm on rows `first` to `last` of the symmetric system
 *   gap[i-1] x[i-1] + 2 (gap[i-1] + gap[i]) x[i] + gap[i] x[i+1] = right[i],
 * with x = 0 outside those rows. The solution replaces `right`. */
static void solve_rows(const double *gap, Vec3 *right, int first, int last) {
  double *upper = NEW(double, last + 2);
  for (int i = first; i <= last; i++) {
    double pivot = 2 * (gap[i - 1] + gap[i]) - gap[i - 1] * upper[i - 1];
    if (i > first) right[i] = vec3_step(right[i], right[i - 1], -gap[i - 1]);
    right[i] = vec3_scale(right[i], 1 / pivot);
    upper[i] = gap[i] / pivot;
  }
  for (int i = last - 1; i >= first; i--) right[i] = vec3_step(right[i], right[i + 1], -upper[i]);
  free(upper);
}

/* Six times the change of slope from one chord to another. */
static Vec3 bend_between(const Vec3 *knots, const double *gap, int from, int to) {
  return vec3_sub(vec3_scale(vec3_sub(knots[to + 1], knots[to]), 6 / gap[to]),
                  vec3_scale(vec3_sub(knots[from + 1], knots[from]), 6 / gap[from]));
}

/* Second derivatives at knots 0 to n, from the continuity of the first.
 *
 * Natural ends set both outer ones to 0. On a loop they share one unknown m, and the inner ones are
 * linear in it: the natural solution plus m times the response to m = 1. The row of knot 0 then
 * gives m. */
static Vec3 *solve_curvatures(const Vec3 *knots, const double *gap, int n, bool closed) {
  Vec3 *curvature = NEW(Vec3, n + 1);
  for (int i = 1; i < n; i++) curvature[i] = bend_between(knots, gap, i - 1, i);
  solve_rows(gap, curvature, 1, n - 1);

  if (closed) {
    Vec3 *response = NEW(Vec3, n + 1);
    response[1].x -= gap[0];
    response[n - 1].x -= gap[n - 1];
    solve_rows(gap, response, 1, n - 1);
    response[0].x = response[n].x = 1;
    Vec3 right = bend_between(knots, gap, n - 1, 0);
    right = vec3_step(vec3_step(right, curvature[1], -gap[0]), curvature[n - 1], -gap[n - 1]);
    Vec3 shared = vec3_scale(
        right, 1 / (gap[0] * (2 + response[1].x) + gap[n - 1] * (2 + response[n - 1].x)));
    for (int i = 0; i <= n; i++) curvature[i] = vec3_step(curvature[i], shared, response[i].x);
    free(response);
  }
  return curvature;
}

static Vec3 point_at(const Cubic *cubic, double t) {
  return vec3_step(cubic->a, vec3_step(cubic->b, vec3_step(cubic->c, cubic->d, t), t), t);
}

static Vec3 velocity_at(const Cubic *cubic, double t) {
  return vec3_step(cubic->b, vec3_step(vec3_scale(cubic->c, 2), cubic->d, 3 * t), t);
}

static double speed_at(const Cubic *cubic, double t) { return vec3_length(velocity_at(cubic, t)); }

/* Five-point Gauss-Lobatto quadrature. Its nodes include both ends, so a cusp near an end, where
 * the path turns back on itself, cannot hide from the error estimate. */
static double arc_length(const Cubic *cubic, double from, double to) {
  const double node = 0.6546536707079771; /* √(3/7) */
  double middle = (from + to) / 2, half = (to - from) / 2;
  return half * ((speed_at(cubic, from) + speed_at(cubic, to)) * (1.0 / 10) +
                 (speed_at(cubic, middle - half * node) + speed_at(cubic, middle + half * node)) *
                     (49.0 / 90) +
                 speed_at(cubic, middle) * (32.0 / 45));
}

/* Halves the cubic until halving no longer changes its length. */
static void measure(Spline *spline, int index) {
  enum { DEEPEST = FLT_MANT_DIG };
  const Cubic *cubic = &spline->cubics[index];
  double tolerance = 1e-8 * arc_length(cubic, 0, 1), ends[DEEPEST] = {1}, from = 0;
  for (int depth = 0; depth >= 0;) {
    double to = ends[depth], middle = (from + to) / 2;
    double first = arc_length(cubic, from, middle), second = arc_length(cubic, middle, to);
    if (depth + 1 < DEEPEST && fabs(first + second - arc_length(cubic, from, to)) > tolerance) {
      ends[++depth] = middle;
      continue;
    }
    ARRAY_PUSH(&spline->pieces, (SplinePiece){spline->length, (float)from, index});
    ARRAY_PUSH(&spline->pieces, (SplinePiece){spline->length + first, (float)middle, index});
    spline->length += first + second;
    from = to;
    depth--;
  }
}

void spline_build(Spline *spline, const Vec3 *points, int count, bool closed, double exponent) {
  assert(spline_has_extent(points, count));
  Vec3 *knots = NEW(Vec3, count + 1);
  int n = 0;
  knots[0] = points[0];
  for (int i = 1; i < count; i++)
    if (vec3_distance(knots[n], points[i]) > SAME_POINT) knots[++n] = points[i];
  if (closed) {
    n += vec3_distance(knots[n], knots[0]) > SAME_POINT;
    knots[n] = knots[0];
  }

  double *gap = NEW(double, n);
  for (int i = 0; i < n; i++) gap[i] = pow(vec3_distance(knots[i], knots[i + 1]), exponent);
  Vec3 *curvature = solve_curvatures(knots, gap, n, closed);

  *spline = (Spline){.cubics = NEW(Cubic, n), .closed = closed};
  for (int i = 0; i < n; i++) {
    Cubic *cubic = &spline->cubics[i];
    cubic->a = knots[i];
    cubic->c = vec3_scale(curvature[i], gap[i] * gap[i] / 2);
    cubic->d = vec3_scale(vec3_sub(curvature[i + 1], curvature[i]), gap[i] * gap[i] / 6);
    cubic->b = vec3_sub(vec3_sub(knots[i + 1], knots[i]), vec3_add(cubic->c, cubic->d));
    measure(spline, i);
  }
  free(curvature);
  free(gap);
  free(knots);
}

void spline_free(Spline *spline) {
  free(spline->cubics);
  ARRAY_FREE(&spline->pieces);
  *spline = (Spline){0};
}

/* The t at which a piece has run `wanted` of its `length`. Arc length is an integral of speed, so
 * speed is the derivative that Newton's method needs; a step that leaves the bracket bisects. */
static double invert(const Cubic *cubic, double from, double to, double wanted, double length) {
  const double last_step = 1e-4; /* Of the piece. It leaves an error of about its square. */
  double low = from, high = to, t = length > 0 ? mix(low, high, clamp(wanted / length, 0, 1)) : low;
  for (int step = 0; step < 50; step++) {
    double excess = arc_length(cubic, from, t) - wanted;
    if (fabs(excess) <= 1e-8 * length) break;
    *(excess > 0 ? &high : &low) = t;
    double next = t - excess / greater(speed_at(cubic, t), 1e-300);
    if (fabs(next - t) < last_step * (to - from)) return next;
    t = next > low && next < high ? next : (low + high) / 2;
  }
  return t;
}

/* The t at which a piece ends. */
static double end_of(const Spline *spline, const SplinePiece *piece) {
  bool is_last = piece == spline->pieces.items + spline->pieces.count - 1;
  return is_last || piece[1].cubic != piece->cubic ? 1 : piece[1].from;
}

static double length_of(const Spline *spline, const SplinePiece *piece) {
  bool is_last = piece == spline->pieces.items + spline->pieces.count - 1;
  return (is_last ? spline->length : piece[1].distance) - piece->distance;
}

Vec3 spline_at(const Spline *spline, double distance, Vec3 *tangent) {
  distance = clamp(spline->closed ? wrap(distance, spline->length) : distance, 0, spline->length);
  const SplinePiece *piece = spline->pieces.items;
  for (int span = spline->pieces.count; span > 1; span -= span / 2)
    piece += (ptrdiff_t)(span / 2) * (piece[span / 2].distance <= distance);

  const Cubic *cubic = &spline->cubics[piece->cubic];
  double t = invert(cubic, piece->from, end_of(spline, piece), distance - piece->distance,
                    length_of(spline, piece));
  if (tangent)
    *tangent = vec3_unit(velocity_at(cubic, t),
                         vec3_unit(vec3_add(cubic->b, vec3_add(cubic->c, cubic->d)), VEC3_UP));
  return point_at(cubic, t);
}

typedef struct Search {
  const Spline *spline;
  Vec3 point;
  double expected[2];
  double distance, score; /* Of the best so far. */
} Search;

/* A pass counts as up to a quarter of a metre further off, the further it is from where it was
 * expected. That keeps a rider on its own branch at a crossing that is being moved. */
static void offer(Search *search, Vec3 at, double distance) {
  const double most = 0.25, half_way = 5; /* m */
  double off = INFINITY;
  for (int i = 0; i < 2; i++) {
    double gap = distance - search->expected[i];
    off = fmin(off, fabs(search->spline->closed ? remainder(gap, search->spline->length) : gap));
  }
  double score = vec3_distance(at, search->point) + most * off / (off + half_way);
  if (score < search->score) search->score = score, search->distance = distance;
}

/* The direction is taken just inside the cubic, since the curve may stop and turn back at a knot.
 */
static bool is_approaching(const Cubic *cubic, double t, Vec3 point) {
  const double inside = 1e-9;
  Vec3 velocity = velocity_at(cubic, clamp(t, inside, 1 - inside));
  return vec3_dot(vec3_sub(point_at(cubic, t), point), velocity) < 0;
}

/* The curve passes the point wherever it stops approaching it. A piece is too nearly straight to do
 * that twice. */
double spline_nearest(const Spline *spline, Vec3 point, double from_start, double from_end) {
  Search search = {spline, point, {from_start, spline->length - from_end}, 0, INFINITY};
  const Cubic *last = &spline->cubics[spline->pieces.items[spline->pieces.count - 1].cubic];
  bool approaches = !spline->closed || is_approaching(last, 1, point);
  ARRAY_EACH (piece, &spline->pieces) {
    const Cubic *cubic = &spline->cubics[piece->cubic];
    double low = piece->from, high = end_of(spline, piece);
    bool approached = low > 0 ? approaches : is_approaching(cubic, 0, point);
    if (approaches && !approached) offer(&search, cubic->a, piece->distance);
    approaches = is_approaching(cubic, high, point);
    if (!approached || approaches ||
        vec3_distance(point_at(cubic, low), point) - length_of(spline, piece) > search.score)
      continue;
    for (int step = 0; step < DBL_MANT_DIG; step++) {
      double middle = (low + high) / 2;
      *(is_approaching(cubic, middle, point) ? &low : &high) = middle;
    }
    offer(&search, point_at(cubic, low), piece->distance + arc_length(cubic, piece->from, low));
  }
  if (!spline->closed && approaches) offer(&search, point_at(last, 1), spline->length);
  return fmin(search.distance, spline->length);
}
