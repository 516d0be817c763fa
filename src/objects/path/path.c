#include "objects/path/path.h"

#include "base/random.h"
#include "scene/world.h"

static char *check_points(const void *field) {
  const PointList *points = field;
  return spline_has_extent(points->items, points->count)
             ? NULL
             : text_format("needs at least two different points");
}

static const Param PARAMS[] = {
    PARAM(PathParams, points, ANY_POSITION, .most = 1000000, .check = check_points,
          .doc = "The points that the curve passes through. One repeated in a row counts once."),
    PARAM(PathParams, closed, .initial = "false",
          .doc = "Joins the last point smoothly to the first."),
    PARAM(
        PathParams, knots, .initial = "\"centripetal\"", CHOICES("uniform", "centripetal", "chord"),
        .doc = "Spaces the curve's parameter by the distance between points raised to 0, ½ or 1."),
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

static const Method PATH_METHODS[] = {
    {"length", "The curve's length in metres.", call_length, .results = {"length"}},
    {"at",
     "The point at an arc length from the first point: clamped when open, wrapped when closed.",
     call_at, .arguments = {{"distance", -1e15, 1e15, false}}, .results = {"x", "y", "z"}},
    {"tangent", "The unit direction of the curve at an arc length.", call_tangent,
     .arguments = {{"distance", -1e15, 1e15, false}}, .results = {"dx", "dy", "dz"}},
};

const ObjectType path_type = {
    .name = "path",
    .doc = "The C² cubic spline through a list of points, measured by arc length.",
    .params = PARAM_TABLE(PathParams, PARAMS),
    METHODS(PATH_METHODS),
    .state_size = sizeof(Path),
    .sync = sync,
    .clear = clear,
    .path = {point_at, limit, length},
};
