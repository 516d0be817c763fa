#include "objects/light/light.h"
#include "render/frame.h"

static const char *features(const Object *object) {
  (void)object;
  return "LAMPS";
}

/* From the eye to the edge of its light. */
static double remoteness(const Lamp *lamp) {
  return vec3_length(get_vec3(lamp->position)) - lamp->range;
}

static void describe(Frame *frame, Drawing *drawing) {
  const LightParams *params = drawing->object->params;
  FrameBlock *block = &frame->block;
  Pose pose = object_pose_between(drawing->object, frame->blend);
  double outer = cos(radians(params->angle) / 2),
         inner = cos(radians(params->angle) / 2 * (1 - params->softness));
  Lamp lamp;
  put_vec4(lamp.position, frame_relative(frame, pose.position), params->range);
  put_vec4(lamp.color,
           vec3_scale((Vec3){params->color.r, params->color.g, params->color.b}, params->intensity),
           params->kind == LIGHT_SPOT ? outer : -3);
  put_vec4(lamp.direction, pose_axes(pose).x,
           params->kind == LIGHT_SPOT ? fmax(inner, outer + 1e-4) : -2);
  if (params->intensity == 0) return;

  int count = (int)block->lamp_count, furthest = 0;
  for (int i = 1; i < count; i++)
    furthest = remoteness(&block->lamps[i]) > remoteness(&block->lamps[furthest]) ? i : furthest;
  if (count < MOST_LAMPS)
    block->lamps[(int)block->lamp_count++] = lamp;
  else if (remoteness(&lamp) < remoteness(&block->lamps[furthest]))
    block->lamps[furthest] = lamp;
}

const DrawType light_draw_type = {.type = &light_type, .features = features, .describe = describe};
