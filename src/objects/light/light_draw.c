#include "objects/light/light.h"
#include "render/lamps.h"
#include "render/sharing.h"

static void features(Frame *frame, const Object *object) {
  (void)object;
  frame_define(frame, NULL, "LAMPS");
}

static void describe(Frame *frame, Drawing *const *drawings, int count) {
  for (int i = 0; i < count; i++) {
    const LightParams *params = drawings[i]->object->params;
    if (params->intensity == 0) continue;
    Pose pose = object_pose_between(drawings[i]->object, frame->blend);
    Lamp lamp = {.range = (float)params->range, .outer = -3, .inner = -2};
    put_vec3(lamp.position, frame_relative(frame, pose.position));
    put_vec3(lamp.color, vec3_scale((Vec3){params->color.r, params->color.g, params->color.b},
                                    params->intensity));
    if (params->kind == LIGHT_SPOT) {
      double half = radians(params->angle) / 2;
      put_vec3(lamp.direction, pose_axes(pose).x);
      lamp.outer = (float)cos(half);
      lamp.inner = (float)fmax(cos(half * (1 - params->softness)), cos(half) + 1e-4);
    }
    frame_add_lamp(frame, lamp);
  }
}

const DrawType light_draw_type = {.type = &light_type, .features = features, .describe = describe};
