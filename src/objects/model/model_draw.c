#include "objects/model/model.h"
#include "render/look_draw.h"

static void warm(Frame *frame, const Object *object) {
  look_warm(frame, object, &((const ModelParams *)object->params)->appearance);
}

static void draw(Frame *frame, Drawing *drawing) {
  const ModelParams *params = drawing->object->params;
  Pose pose = object_pose_between(drawing->object, frame->blend);
  look_draw(frame, drawing->object, &params->appearance, pose.position, model_axes(params, pose));
}

const DrawType model_draw_type = {.type = &model_type, .warm = warm, .draw = draw};
