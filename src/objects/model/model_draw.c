#include "objects/model/model.h"
#include "render/models.h"

static void features(Frame *frame, const Object *object) {
  models_features(frame, object, &((const ModelParams *)object->params)->appearance);
}

static void programs(Frame *frame, const Object *object, Programs *list) {
  models_programs(frame, list, object, &((const ModelParams *)object->params)->appearance, NULL);
}

static Instances find(const Frame *frame, const Drawing *drawing) {
  const ModelParams *params = drawing->object->params;
  Pose pose = object_pose_between(drawing->object, frame->blend);
  return models_single(frame, drawing, &params->appearance, pose.position,
                       model_axes(params, pose));
}

SINGLE_MODEL_FUNCTIONS(find)

const DrawType model_draw_type = {
    .type = &model_type, .features = features, .programs = programs, SINGLE_MODEL_ROWS};
