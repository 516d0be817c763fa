#include "objects/model/model.h"
#include "render/hulls.h"
#include "render/models.h"
#include "render/sharing.h"

static const Appearance *appearance_of(const Object *object) {
  return &((const ModelParams *)object->params)->appearance;
}

static const Mesh *mesh_of(const Object *object) { return ((const Model *)object->assets)->mesh; }
static bool has_clips(const Object *object) { return mesh_of(object)->rigged.count > 0; }
static void clear(void *state) { posed_free(state); }

static int count_basins(const Object *object) {
  return ((const ModelParams *)object->params)->floating.water.name
             ? mesh_basins(mesh_of(object))->count
             : 0;
}

static void features(Frame *frame, const Object *object) {
  if (count_basins(object)) frame_define(frame, NULL, "HULLS");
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

/* One whose rim would be under calm water has sunk. */
static void hulls(Frame *frame, Drawing *drawing) {
  const ModelParams *params = drawing->object->params;
  Axes at_rest = model_axes(params, (Pose){.pitch = params->pitch, .roll = params->roll});
  for (int i = 0; i < count_basins(drawing->object); i++) {
    const Basin *basin = &mesh_basins(mesh_of(drawing->object))->items[i];
    Instances it = find(frame, drawing);
    Vec3 rim = box_middle(basin->box);
    rim.y = basin->box.high.y;
    if (axes_apply(at_rest, rim).y > params->floating.draft)
      frame_add_hull(frame, basin, (Affine){it.axes.x, it.axes.y, it.axes.z, it.position});
  }
}

const DrawType model_draw_type = {.type = &model_type,
                                  .state_size = sizeof(Posed),
                                  .clear = clear,
                                  .features = features,
                                  .programs = programs,
                                  .hulls = hulls,
                                  SINGLE_MODEL_ROWS(prepare)};
