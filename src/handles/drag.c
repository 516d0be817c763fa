#include "handles/drag.h"

static const double SNAP_DEGREES = 15, SNAP_SCALE = 0.25, SNAP_IN_PICTURE = 0.05;
/* Takes off the error of a sum or a product of typed numbers. */
static double tidy(double number) { return editor_round(number, 1e-7); }
static double to_multiple(double number, double step) { return tidy(round(number / step) * step); }

double drag_round(double metres, double precision, Manner manner) {
  const double most_points_in_a_step = 5;
  return manner.snap > 0 ? to_multiple(metres, manner.snap)
                         : editor_round(metres, most_points_in_a_step * precision);
}

static double *component(Vec3 *vector, int index) {
  return index == 0 ? &vector->x : index == 1 ? &vector->y : &vector->z;
}

/* In the same turn as the angle that it replaces, if that was from 0 to 360. */
static double round_angle(double angle, double old, Manner manner) {
  angle = to_multiple(angle, manner.snap > 0 ? SNAP_DEGREES : 1);
  return old > 180 ? wrap(angle, 360) : 180 - wrap(180 - angle, 360);
}

/* A size of 0 could never be scaled up again. */
static double scaled(double size, double factor, const Param *row, Manner manner) {
  const double share_kept = 0.05, least = 0.01;
  double step = row->unit ? manner.snap : SNAP_SCALE;
  if (size == 0) return 0;
  size = fmax(size * factor, fmin(size, least));
  return manner.snap > 0 ? fmax(to_multiple(size, step), step)
                         : editor_round(size, share_kept * size);
}

/* The ray through where the grip's own point would be, had the pointer taken it exactly there. */
static Ray carried_ray(const Drag *drag, Vec3 point, Vec2 pointer) {
  Vec2 pixel = drag->press;
  sight_project(&drag->sight, point, &pixel);
  return sight_ray(&drag->sight, (Vec2){pixel.x + pointer.x - drag->press.x,
                                        pixel.y + pointer.y - drag->press.y});
}

static void put_down(const Drag *drag, Vec3 at, Manner manner, Thing *thing) {
  double precision = sight_metres(&drag->sight, at);
  thing->pose.position.x = drag_round(at.x, precision, manner);
  thing->pose.position.z = drag_round(at.z, precision, manner);
}

static bool slide(const Drag *drag, Object *object, Vec2 pointer, Manner manner, Thing *thing) {
  const double height_precision = 0.01;
  Vec3 start = drag->start.pose.position, at, *place = &thing->pose.position;
  /* A part of the ground would slide over itself. */
  Floor floor = object->type->ground.at ? (Floor){.level = start.y} : thing_floor(thing, object);
  double base = floor_height(&floor, start.x, start.z),
         clearance = manner.lands ? 0 : start.y - base;
  Ray ray = manner.lands ? sight_ray(&drag->sight, pointer) : carried_ray(drag, start, pointer);
  if (!floor_meet(&floor, ray, clearance, FURTHEST_DRAG * vec3_distance(start, ray.origin), &at))
    return false;
  put_down(drag, at, manner, thing);
  double height = floor_height(&floor, place->x, place->z);
  if (height != base || manner.lands) place->y = editor_round(height + clearance, height_precision);
  return true;
}

static bool move_level(const Drag *drag, Vec2 pointer, Manner manner, Thing *thing) {
  Vec3 corner = drag->grip.at, at;
  if (!ray_meet_plane(carried_ray(drag, corner, pointer), corner, VEC3_UP, &at)) return false;
  put_down(drag, vec3_add(drag->start.pose.position, vec3_sub(at, corner)), manner, thing);
  return true;
}

/* The opposite side stays where it is. */
static void move_side(const Grip *grip, double way, double precision, Manner manner, Thing *thing) {
  double *width = component(&thing->extent, grip->index), old = *width,
         *middle = component(&thing->pose.position, grip->index);
  Vec3 out = grip->axis;
  *width = fmax(drag_round(old + way, precision, manner), thing->rows[HANDLE_EXTENT]->min);
  *middle = tidy(*middle + *component(&out, grip->index) * (*width - old) / 2);
}

static bool move_along(const Drag *drag, Vec2 pointer, Manner manner, Thing *thing) {
  const Grip *grip = &drag->grip;
  Ray line = {grip->from, grip->axis};
  double first = 0, last = 0;
  if (!ray_meet_line(sight_ray(&drag->sight, drag->press), line, &first) ||
      !ray_meet_line(sight_ray(&drag->sight, pointer), line, &last))
    return false;
  double way = last - first, precision = sight_metres(&drag->sight, grip->from);
  if (grip->kind == GRIP_SIDE) {
    move_side(grip, way, precision, manner, thing);
  } else if (grip->kind == GRIP_STRETCH) {
    double *size = component(&thing->scale, grip->index);
    *size = scaled(*size, last / first, thing->rows[HANDLE_SCALE], manner);
  } else {
    double *number = grip->kind == GRIP_RADIUS   ? &thing->radius
                     : grip->kind == GRIP_HEIGHT ? &thing->height
                                                 : component(&thing->pose.position, grip->index);
    *number = drag_round(*number + way, precision, manner);
  }
  return true;
}

/* A ring that is seen from the edge is pushed round by its near side instead. */
static bool angle_turned(const Drag *drag, Vec2 pointer, double *angle) {
  const double flattest = 0.2;
  const Grip *ring = &drag->grip;
  Ray rays[2] = {sight_ray(&drag->sight, drag->press), sight_ray(&drag->sight, pointer)};
  Vec3 to_eye = vec3_unit(vec3_sub(rays[0].origin, ring->from), ring->axis), spokes[2];
  bool is_edge_on = fabs(vec3_dot(to_eye, ring->axis)) < flattest;
  for (int i = 0; i < 2; i++) {
    if (!ray_meet_plane(rays[i], ring->from, is_edge_on ? to_eye : ring->axis, &spokes[i]))
      return false;
    spokes[i] = vec3_sub(spokes[i], ring->from);
  }
  *angle = degrees(is_edge_on
                       ? vec3_dot(vec3_sub(spokes[1], spokes[0]), vec3_cross(ring->axis, to_eye)) /
                             vec3_distance(ring->from, ring->at)
                       : atan2(vec3_dot(vec3_cross(spokes[0], spokes[1]), ring->axis),
                               vec3_dot(spokes[0], spokes[1])));
  return true;
}

static bool turn(const Drag *drag, Vec2 pointer, Manner manner, Thing *thing) {
  double *angles[3] = {&thing->pose.roll, &thing->pose.heading, &thing->pose.pitch},
         *angle = angles[drag->grip.index], turned = 0;
  if (!angle_turned(drag, pointer, &turned)) return false;
  *angle = round_angle(*angle + turned, *angle, manner);
  return true;
}

static void grow(const Drag *drag, Vec2 pointer, Manner manner, Thing *thing) {
  const double points_to_double = 80, most_doublings = 20;
  double way = (pointer.x - drag->press.x + drag->press.y - pointer.y) / drag->sight.scale,
         factor = exp2(fmin(way / points_to_double, most_doublings));
  HandleMark mark = thing->rows[HANDLE_SCALE]    ? HANDLE_SCALE
                    : thing->rows[HANDLE_RADIUS] ? HANDLE_RADIUS
                                                 : HANDLE_EXTENT;
  if (mark == HANDLE_RADIUS)
    thing->radius = scaled(thing->radius, factor, thing->rows[mark], manner);
  for (int i = 0; mark != HANDLE_RADIUS && i < 3; i++) {
    double *size = component(mark == HANDLE_SCALE ? &thing->scale : &thing->extent, i);
    *size = scaled(*size, factor, thing->rows[mark], manner);
  }
}

static void move_in_sky(const Drag *drag, Vec2 pointer, Manner manner, Thing *thing) {
  Vec3 toward = carried_ray(drag, drag->grip.at, pointer).direction;
  thing->pose.heading = round_angle(vec3_heading(toward), thing->pose.heading, manner);
  thing->pose.pitch = round_angle(vec3_pitch(toward), 0, manner);
}

static void move_in_picture(const Drag *drag, Vec2 pointer, Manner manner, Thing *thing) {
  const View *view = &drag->sight.view;
  double step = manner.snap > 0 ? SNAP_IN_PICTURE : 0.01;
  thing->in_picture =
      (Vec2){to_multiple(thing->in_picture.x + (pointer.x - drag->press.x) / view->width, step),
             to_multiple(thing->in_picture.y + (pointer.y - drag->press.y) / view->height, step)};
}

bool drag_to(const Drag *drag, Object *object, Vec2 pointer, Manner manner, Thing *thing) {
  *thing = drag->start;
  switch (drag->grip.kind) {
  case GRIP_NAME:
  case GRIP_CURVE: return false;
  case GRIP_SLIDE: return slide(drag, object, pointer, manner, thing);
  case GRIP_LEVEL: return move_level(drag, pointer, manner, thing);
  case GRIP_RING: return turn(drag, pointer, manner, thing);
  case GRIP_GROW: grow(drag, pointer, manner, thing); return true;
  case GRIP_SKY: move_in_sky(drag, pointer, manner, thing); return true;
  case GRIP_IN_PICTURE: move_in_picture(drag, pointer, manner, thing); return true;
  default: return move_along(drag, pointer, manner, thing);
  }
}
