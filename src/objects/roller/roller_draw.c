#include "objects/roller/roller.h"
#include "render/models.h"

static void features(Frame *frame, const Object *object) {
  models_features(frame, object, &((const RollerParams *)object->params)->appearance);
}

static void programs(Frame *frame, const Object *object, Programs *list) {
  models_programs(frame, list, object, &((const RollerParams *)object->params)->appearance, NULL);
}

static Instances find(const Frame *frame, const Drawing *drawing) {
  const RollerParams *params = drawing->object->params;
  Pose pose = object_pose_between(drawing->object, frame->blend);
  Axes axes = roller_place(drawing->object, &pose, 1 - frame->blend);
  return models_single(frame, drawing, &params->appearance, pose.position, axes, NULL);
}

static void prepare(Frame *frame, Drawing *drawing) {
  models_keep(frame, drawing, &((const RollerParams *)drawing->object->params)->appearance, 0);
}

SINGLE_MODEL_FUNCTIONS(find)

const DrawType roller_draw_type = {
    .type = &roller_type, .features = features, .programs = programs, SINGLE_MODEL_ROWS(prepare)};
