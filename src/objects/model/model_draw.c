#include "objects/model/model.h"
#include "render/models.h"

static const Appearance *appearance_of(const Object *object) {
  return &((const ModelParams *)object->params)->appearance;
}

static const Mesh *mesh_of(const Object *object) { return ((const Model *)object->assets)->mesh; }
static bool has_clips(const Object *object) { return mesh_of(object)->rigged.count > 0; }
static void clear(void *state) { posed_free(state); }

static void features(Frame *frame, const Object *object) {
  models_features(frame, object, appearance_of(object));
}

static void programs(Frame *frame, const Object *object, Programs *list) {
  models_programs(frame, list, object, appearance_of(object),
                  has_clips(object) ? "model/posed.vert" : NULL);
}

static void prepare(Frame *frame, Drawing *drawing) {
  const Object *object = drawing->object;
  ClipMix clips = model_clips(object, frame->time);
  posed_update(drawing->state, frame, object, &clips);
  models_keep(frame, drawing, appearance_of(object), 0);
}

static Instances find(const Frame *frame, const Drawing *drawing) {
  const Object *object = drawing->object;
  Pose pose = object_pose_between(object, frame->blend);
  return models_single(frame, drawing, appearance_of(object), pose.position,
                       model_axes(object->params, pose), has_clips(object) ? drawing->state : NULL);
}

SINGLE_MODEL_FUNCTIONS(find)

const DrawType model_draw_type = {.type = &model_type,
                                  .state_size = sizeof(Posed),
                                  .clear = clear,
                                  .features = features,
                                  .programs = programs,
                                  SINGLE_MODEL_ROWS(prepare)};
