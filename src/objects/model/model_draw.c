#include "objects/model/model.h"
#include "render/look_draw.h"

static void warm(Frame *frame, const Object *object) {
  look_warm(frame, object, &((const ModelParams *)object->params)->appearance);
}

static void draw(Frame *frame, Drawing *drawing) {
  const ModelParams *params = drawing->object->params;
  Pose pose = object_pose_between(drawing->object, frame->blend);
  Axes axes = pose_axes(pose);
  axes = (Axes){vec3_scale(axes.x, params->scale.x), vec3_scale(axes.y, params->scale.y),
                vec3_scale(axes.z, params->scale.z)};
  look_draw(frame, drawing->object, &params->appearance, pose.position, axes);
}

const DrawType model_draw_type = {.type = &model_type, .warm = warm, .draw = draw};
