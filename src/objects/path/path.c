#include "objects/path/path.h"

#include "base/random.h"
#include "world/riding.h"

static char *check_points(const void *field) {
  const PointList *points = field;
  return spline_has_extent(points->items, points->count)
             ? NULL
             : text_format("needs at least two different points");
}

static const Param PARAMS[] = {
    PARAM(PathParams, points, .handle = HANDLE_PLACE, ANY_POSITION, .most = 1000000,
          .check = check_points,
          .doc = "The points that the curve passes through. One repeated in a row counts once."),
    PARAM(PathParams, closed, .handle = HANDLE_CLOSED, .initial = "false", .example = "true",
          .doc = "Joins the last point smoothly to the first."),
    PARAM(PathParams, knots, .initial = "\"centripetal\"",
          CHOICES("uniform", "centripetal", "chord"),
          .doc = "How the curve bends where points are unevenly spaced. Each span is weighted by "
                 "its length to the power 0, ½ or 1, and the middle one avoids loops best."),
    PARAM(PathParams, show_marks, .initial = "0", .min = 0, .max = 1e6, .slider_max = 5,
          .unit = "m", .doc = "Draws the curve, with marks this far apart along it. 0 is off."),
};

static const Spline *spline_of(const Object *object) {
  return &((const Path *)object->state)->spline;
}
static void clear(void *state) { spline_free(&((Path *)state)->spline); }

static void sync(Object *object, World *world) {
  (void)world;
  const PathParams *params = object->params;
  Path *path = object->state;
  uint64_t hash = hash_bytes(hash_add(params->knots, params->closed), params->points.items,
                             (size_t)params->points.count * sizeof(Vec3));
  if (hash == path->built_from) return;
  path->built_from = hash;
  spline_free(&path->spline);
  spline_build(&path->spline, params->points.items, params->points.count, params->closed,
               params->knots / 2.0);
}

static Vec3 point_at(const Object *object, double distance, Vec3 *tangent) {
  return spline_at(spline_of(object), distance, tangent);
}

static double limit(const Object *object, double distance) {
  const Spline *spline = spline_of(object);
  return spline->closed ? distance : clamp(distance, 0, spline->length);
}

static double length(const Object *object) { return spline_of(object)->length; }

static double nearest(const Object *object, Vec3 point, double from_start, double from_end) {
  return spline_nearest(spline_of(object), point, from_start, from_end);
}

static bool call_nearest(MethodCall *call) {
  const double work_of_a_piece = 4, *given = call->arguments;
  call->results[0] =
      nearest(call->object, (Vec3){given[0], given[1], given[2]}, given[3], given[4]);
  call->work = work_of_a_piece * spline_of(call->object)->pieces.count;
  return true;
}

static bool call_roll(MethodCall *call) {
  const double *given = call->arguments;
  Pose poses[2];
  for (int i = 0; i < 2; i++) {
    Vec3 tangent;
    point_at(call->object, given[i], &tangent);
    tangent = vec3_scale(tangent, given[1] < given[0] ? -1 : 1);
    poses[i] =
        (Pose){.heading = vec3_heading(tangent), .pitch = vec3_pitch(tangent), .roll = given[2]};
  }
  call->results[0] = riding_roll(call->object, given[1], poses[0], poses[1], given[3]);
  return true;
}

static bool call_tangent(MethodCall *call) {
  Vec3 tangent;
  point_at(call->object, call->arguments[0], &tangent);
  return method_return(call, 0, tangent);
}

static bool call_length(MethodCall *call) {
  call->results[0] = length(call->object);
  return true;
}

static bool call_at(MethodCall *call) {
  return method_return(call, 0, point_at(call->object, call->arguments[0], NULL));
}

#define ARC_LENGTH(name)                                                                           \
  { name, -1e15, 1e15, false }

static const Method PATH_METHODS[] = {
    {"length", "The curve's length in metres.", call_length, .results = {"length"}},
    {"at",
     "The point at an arc length from the first point: clamped when open, wrapped when closed.",
     call_at, .arguments = {ARC_LENGTH("distance")}, .results = {"x", "y", "z"}},
    {"tangent", "The unit direction of the curve at an arc length.", call_tangent,
     .arguments = {ARC_LENGTH("distance")}, .results = {"dx", "dy", "dz"}},
    {"nearest",
     "The arc length of the curve's nearest point. Of passes that are within 0.25 m of being as "
     "near, it favors the one that lies about `from_start` along, or `from_end` before the end.",
     call_nearest,
     .arguments = {COORDINATE("x"), COORDINATE("y"), COORDINATE("z"), ARC_LENGTH("from_start"),
                   ARC_LENGTH("from_end")},
     .results = {"distance"}, .cost = 300},
    {"roll",
     "The roll of a rider that faces the way it goes, after a short step between two arc lengths. "
     "It is 0, except near the vertical, as in a loop, where it keeps the rider from spinning.",
     call_roll,
     .arguments = {ARC_LENGTH("from"),
                   ARC_LENGTH("to"),
                   {"roll", -360, 360, false},
                   {"seconds", 0, 1e9, false}},
     .results = {"roll"}, .cost = 100},
};

const ObjectType path_type = {
    .name = "path",
    .doc = "A smooth curve (a C² cubic spline) through a list of points. Places on it are given in "
           "metres along it.",
    .params = PARAM_TABLE(PathParams, PARAMS),
    .icon = ICON_CURVE,
    METHODS(PATH_METHODS),
    .state_size = sizeof(Path),
    .sync = sync,
    .clear = clear,
    .path = {point_at, limit, length, nearest},
};
