#include "objects/roller/roller.h"
#include "render/look_draw.h"

static void warm(Frame *frame, const Object *object) {
  look_warm(frame, object, &((const RollerParams *)object->params)->appearance);
}

static void draw(Frame *frame, Drawing *drawing) {
  Pose pose = object_pose_between(drawing->object, frame->blend);
  Axes axes = roller_place(drawing->object, &pose, 1 - frame->blend);
  look_draw(frame, drawing->object, &((const RollerParams *)drawing->object->params)->appearance,
            pose.position, axes);
}

const DrawType roller_draw_type = {.type = &roller_type, .warm = warm, .draw = draw};
