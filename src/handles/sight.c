#include "handles/sight.h"

static double ahead_of(const Sight *sight, Vec3 point) {
  return vec3_dot(vec3_sub(point, sight->view.eye), sight->view.axes.x);
}

Ray sight_ray(const Sight *sight, Vec2 pixel) {
  const View *view = &sight->view;
  Vec3 local = {1, (view->height / 2.0 - pixel.y) * view->pixel,
                (pixel.x - view->width / 2.0) * view->pixel};
  return (Ray){view->eye, vec3_unit(axes_apply(view->axes, local), view->axes.x)};
}

bool sight_project(const Sight *sight, Vec3 point, Vec2 *pixel) {
  const View *view = &sight->view;
  Vec3 way = vec3_sub(point, view->eye);
  double ahead = ahead_of(sight, point);
  if (!(ahead >= NEAR_PLANE)) return false;
  *pixel = (Vec2){view->width / 2.0 + vec3_dot(way, view->axes.z) / (ahead * view->pixel),
                  view->height / 2.0 - vec3_dot(way, view->axes.y) / (ahead * view->pixel)};
  return true;
}

bool sight_shows(const Sight *sight, Vec3 point, Vec2 *pixel) {
  return sight_project(sight, point, pixel) && pixel->x >= 0 && pixel->x < sight->view.width &&
         pixel->y >= 0 && pixel->y < sight->view.height;
}

bool sight_project_line(const Sight *sight, Vec3 from, Vec3 to, Vec2 ends[2]) {
  const double nearest = 2 * NEAR_PLANE;
  double first = ahead_of(sight, from) - nearest, last = ahead_of(sight, to) - nearest;
  if (first < 0 && last < 0) return false;
  if (first < 0 || last < 0)
    *(first < 0 ? &from : &to) = vec3_mix(from, to, first / (first - last));
  return sight_project(sight, from, &ends[0]) && sight_project(sight, to, &ends[1]);
}

double sight_metres(const Sight *sight, Vec3 at) {
  return fmax(fabs(ahead_of(sight, at)), NEAR_PLANE) * sight->view.pixel * sight->scale;
}

double sight_gap(const Sight *sight, Vec2 pixel, Vec3 from, Vec3 to, double *share) {
  Vec2 ends[2];
  if (!sight_project_line(sight, from, to, ends)) return INFINITY;
  Vec2 along = {ends[1].x - ends[0].x, ends[1].y - ends[0].y},
       off = {pixel.x - ends[0].x, pixel.y - ends[0].y};
  double square = along.x * along.x + along.y * along.y,
         nearest = square > 0 ? clamp((off.x * along.x + off.y * along.y) / square, 0, 1) : 0;
  if (share) *share = nearest;
  return hypot(off.x - nearest * along.x, off.y - nearest * along.y) / sight->scale;
}

bool ray_meet_plane(Ray ray, Vec3 origin, Vec3 normal, Vec3 *point) {
  Vec3 way = vec3_sub(origin, ray.origin);
  double distance = vec3_dot(way, normal) / vec3_dot(ray.direction, normal);
  if (!(distance > 0 && distance < FURTHEST_DRAG * vec3_length(way))) return false;
  *point = vec3_step(ray.origin, ray.direction, distance);
  return true;
}

/* Of the planes through the line, it uses the one that faces the eye. */
bool ray_meet_line(Ray ray, Ray line, double *distance) {
  Vec3 way = vec3_sub(line.origin, ray.origin), point;
  Vec3 normal = vec3_step(way, line.direction, -vec3_dot(way, line.direction));
  if (!ray_meet_plane(ray, line.origin, normal, &point)) return false;
  *distance = vec3_dot(vec3_sub(point, line.origin), line.direction);
  return true;
}
