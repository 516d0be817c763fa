/* The flock's methods, for flock.c alone. */
#pragma once

#include "objects/flock/flock_data.h"
#include "world/methods.h"

static Vec3 point_argument(const MethodCall *call) {
  return (Vec3){call->arguments[0], call->arguments[1], call->arguments[2]};
}

static bool has_member(const MethodCall *call) {
  const Flock *flock = call->object->state;
  return call->arguments[0] <= flock->boids.count ||
         report_error(call->report, NOWHERE, "there is no member %.0f; \"%s\" has %d",
                      call->arguments[0], call->object->name, flock->boids.count);
}

static bool call_place(MethodCall *call) {
  Flock *flock = call->object->state;
  if (!has_member(call)) return false;
  Vec3 place = {call->arguments[1], call->arguments[2], call->arguments[3]};
  boids_place(&flock->boids, (int)call->arguments[0] - 1, vec3_sub(place, flock->anchor));
  flock->extent.radius = fmax(flock->extent.radius, vec3_distance(place, flock->extent.center));
  return true;
}

static bool call_member(MethodCall *call) {
  const Flock *flock = call->object->state;
  if (!has_member(call)) return false;
  size_t index = flock->boids.index_of[(int)call->arguments[0] - 1];
  method_return(call, 0, vec3_add(flock->anchor, boid_vector(&flock->boids.now, BOID_X, index)));
  return method_return(call, 3, boid_vector(&flock->boids.now, BOID_VX, index));
}

static bool call_near(MethodCall *call) {
  const Flock *flock = call->object->state;
  Vec3 center = vec3_sub(point_argument(call), flock->anchor);
  ARRAY(float) found = {0};
  for (int id = 0; id < flock->boids.count; id++) {
    Vec3 away = vec3_sub(boid_vector(&flock->boids.now, BOID_X, flock->boids.index_of[id]), center);
    if (vec3_dot(away, away) <= call->arguments[3] * call->arguments[3])
      ARRAY_PUSH(&found, (float)(id + 1));
  }
  call->list = found.items, call->list_count = found.count;
  call->work = flock->boids.count;
  return true;
}

static bool call_centroid(MethodCall *call) {
  return method_return(call, 0, ((const Flock *)call->object->state)->centroid);
}

static bool call_heading(MethodCall *call) {
  Pose pose = object_pose(call->world, call->object);
  call->results[0] = pose.heading, call->results[1] = pose.pitch;
  return true;
}

/* With no place free, the lure that would end soonest makes room. */
static bool add_lure(MethodCall *call, double sign) {
  Flock *flock = call->object->state;
  Lure *lure = flock->lures;
  for (Lure *other = lure + 1; other < flock->lures + BOID_MOST_LURES; other++)
    lure = other->ticks_left < lure->ticks_left ? other : lure;
  *lure = (Lure){point_argument(call), sign * call->arguments[3],
                 fmax(round(call->arguments[4] * TICKS_PER_SECOND), 1)};
  return true;
}

static bool call_attract(MethodCall *call) { return add_lure(call, 1); }
static bool call_scare(MethodCall *call) { return add_lure(call, -1); }

#define BALL_ARGUMENTS                                                                             \
  COORDINATE("x"), COORDINATE("y"), COORDINATE("z"), { "radius", 0, 1e6, false }

static const Method FLOCK_METHODS[] = {
    {"member",
     "A member's position and velocity. Index i is the same member for as long as it lives.",
     call_member, .arguments = {{"i", 1, 1e9, true}}, .results = {"x", "y", "z", "vx", "vy", "vz"}},
    {"place", "Makes a member jump to a point, as when one is eaten and another arrives.",
     call_place,
     .arguments = {{"i", 1, 1e9, true}, COORDINATE("x"), COORDINATE("y"), COORDINATE("z")},
     .acts = true},
    {"near", "The indices of the members within a radius of a point, in order.", call_near,
     .arguments = {BALL_ARGUMENTS}, .results = {"indices"}, .gives_list = true,
     .gives_integers = true},
    {"centroid", "The mean of the members' positions.", call_centroid, .results = {"x", "y", "z"}},
    {"heading", "The direction of the members' mean velocity, in degrees.", call_heading,
     .results = {"heading", "pitch"}},
    {"attract",
     "Draws the members within a radius toward a point, for some seconds; 0 is one tick. Up to 16 "
     "lures and scares act at once.",
     call_attract, .arguments = {BALL_ARGUMENTS, {"seconds", 0, 1e9, false}}, .acts = true},
    {"scare",
     "Drives the members within a radius away from a point, for some seconds; 0 is one tick.",
     call_scare, .arguments = {BALL_ARGUMENTS, {"seconds", 0, 1e9, false}}, .acts = true},
    POSE_METHOD,
};
