#include "world/riding.h"

#include "base/random.h"

void rider_place(Rider *rider, const Object *path, double travel) {
  rider->path_of = path ? hash_string(1, path->name) : 0;
  rider->length = path ? path->type->path.length(path) : 0;
  rider->travel = travel;
  if (path) rider->at = path->type->path.at(path, travel, &rider->tangent);
}

double rider_keep_place(const Rider *rider, const Object *path, double travel, double overrun) {
  if (travel != rider->travel || rider->path_of != hash_string(1, path->name)) return travel;
  const PathInterface *of_path = &path->type->path;
  double length = of_path->length(path);
  if (length == rider->length && vec3_distance(of_path->at(path, travel, NULL), rider->at) == 0)
    return travel;
  bool is_closed = of_path->limit(path, -1) < 0;
  double from = is_closed ? wrap(travel, rider->length) : clamp(travel, 0, rider->length);
  double nearest = of_path->nearest(path, rider->at, from, rider->length - from);
  if (!is_closed) return nearest + clamp(travel - from, -overrun, overrun);
  return nearest + length * round(travel / rider->length - nearest / length);
}

/* Whether the path bends over the head of one who looks along it, or else round their right, by
 * more than a radian in its whole length. */
static bool is_in_loop(const Object *path, double travel, Axes axes) {
  const double share = 1e-7, along = 0.99;
  Vec3 tangent, further;
  path->type->path.at(path, travel, &tangent);
  path->type->path.at(path, travel + share * path->type->path.length(path), &further);
  Vec3 bend = vec3_scale(vec3_sub(further, tangent), 1 / share);
  return fabs(vec3_dot(axes.x, tangent)) > along
             ? vec3_dot(bend, axes.y) > 1
             : fabs(vec3_dot(vec3_cross(tangent, bend), axes.z)) > 1;
}

/* Its up is carried along by the least rotation, and then rolled as far toward level as is allowed.
 * Staying level takes tan(pitch) degrees of roll for each degree of turn, so up to a pitch of 71°
 * all of it is allowed, at any size and speed. */
double riding_roll(const Object *path, double travel, Pose from, Pose to, double seconds) {
  const double per_degree = 3, per_second = 60, rounding = 1e-6;
  Axes before = pose_axes(from);
  Vec3 forward = vec3_toward(to.heading, to.pitch);
  double cosine = vec3_dot(before.x, forward);
  if (cosine <= 0) return from.roll; /* The path doubles back. */
  Vec3 up =
      vec3_step(before.y, vec3_add(before.x, forward), -vec3_dot(before.y, forward) / (1 + cosine));
  to.roll = pose_roll_toward(to, up);
  double level = fabs(to.roll) > 90 && is_in_loop(path, travel, pose_axes(to)) ? 180 : 0;
  double turn = degrees(atan2(vec3_length(vec3_cross(before.x, forward)), cosine));
  double allowed = per_degree * turn + per_second * seconds * cos(radians(to.pitch)) + rounding,
         off = remainder(to.roll - level, 360);
  return fabs(off) <= allowed ? level : to.roll - copysign(allowed, off);
}
