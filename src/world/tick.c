/* A tick of the world, and the poses that frames between two ticks are blended from. */
#include "platform/clock.h"
#include "world/world.h"

void world_step(World *world) {
  world->tick++;
  world->time = world->start_time + (double)world->tick / TICKS_PER_SECOND;
  ARRAY_EACH (each, &world->objects) {
    Object *object = *each;
    if (!object->type->step) continue;
    double start = clock_seconds();
    object->type->step(object, world);
    object->step_seconds = clock_seconds() - start;
  }
}

Pose object_pose(World *world, Object *object) {
  object_ready(world, object);
  Pose pose = {.position = object->type->body.position(object)};
  if (object->type->body.orient) object->type->body.orient(object, world, &pose);
  return pose;
}

static void note_pose(World *world, Object *object) {
  object->now = object_pose(world, object);
  if (object->jumps & JUMP_PLACE) object->before.position = object->now.position;
  /* What has jumped to another place may well face another way. */
  if (object->jumps)
    object->before =
        (Pose){object->before.position, object->now.heading, object->now.pitch, object->now.roll};
  object->jumps = 0;
}

void world_end_tick(World *world) {
  ARRAY_EACH (each, &world->objects) {
    if (!(*each)->type->body.position) continue;
    (*each)->before = (*each)->now;
    note_pose(world, *each);
  }
  input_end_tick(&world->input);
}

void world_show_changes(World *world) {
  ARRAY_EACH (each, &world->objects) {
    if ((*each)->type->body.position) note_pose(world, *each);
  }
}

static double mix_angles(double from, double to, double blend) {
  return to - remainder(to - from, 360) * (1 - blend);
}

Pose object_pose_between(const Object *object, double blend) {
  return pose_between(object->before, object->now, blend);
}

Pose pose_between(Pose from, Pose to, double blend) {
  const double steep = 60, sharp = 5;
  Pose pose = {vec3_mix(to.position, from.position, 1 - blend),
               mix_angles(from.heading, to.heading, blend), mix_angles(from.pitch, to.pitch, blend),
               mix_angles(from.roll, to.roll, blend)};
  if (fabs(pose.pitch) < steep || fabs(remainder(to.heading - from.heading, 360)) < sharp ||
      fabs(remainder(to.roll - from.roll, 360)) < sharp)
    return pose;
  /* Near the vertical a small turn can be a large change of both heading and roll. */
  Axes before = pose_axes(from), now = pose_axes(to);
  Vec3 forward = vec3_mix(before.x, now.x, blend);
  pose.heading = vec3_heading(forward), pose.pitch = vec3_pitch(forward);
  pose.roll = pose_roll_toward(pose, vec3_mix(before.y, now.y, blend));
  return pose;
}
