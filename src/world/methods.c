#include "world/methods.h"

#include "world/world.h"

bool method_pose(MethodCall *call) {
  Pose pose = object_pose(call->world, call->object);
  return method_return(call, 0, pose.position) &&
         method_return(call, 3, (Vec3){pose.heading, pose.pitch, pose.roll});
}

bool method_velocity(MethodCall *call) {
  return method_return(call, 0,
                       call->object->type->flow.velocity(
                           call->object,
                           (Vec3){call->arguments[0], call->arguments[1], call->arguments[2]},
                           call->world->time));
}
