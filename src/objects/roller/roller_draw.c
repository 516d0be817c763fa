#include "objects/roller/roller.h"
#include "render/look_draw.h"

static void warm(Frame *frame, const Object *object) {
  look_warm(frame, object, &((const RollerParams *)object->params)->appearance);
}

static void draw(Frame *frame, Drawing *drawing) {
  const RollerParams *params = drawing->object->params;
  const Roller *roller = drawing->object->state;
  const Mesh *mesh = ((const Look *)drawing->object->assets)->mesh;
  Pose pose = object_pose_between(drawing->object, frame->blend);
  Axes lean = pose_axes(pose);
  double spin = roller->spin - roller->spin_step * (1 - frame->blend),
         scale = 2 * params->radius / fmax(mesh->high.y - mesh->low.y, 1e-9);
  /* Rolling forward takes its top toward the front. */
  Axes axes = {vec3_step(vec3_scale(lean.x, scale * cos(spin)), lean.y, -scale * sin(spin)),
               vec3_step(vec3_scale(lean.y, scale * cos(spin)), lean.x, scale * sin(spin)),
               vec3_scale(lean.z, scale)};
  Vec3 middle = vec3_mix(mesh->low, mesh->high, 0.5);
  look_draw(frame, drawing->object, &params->appearance,
            vec3_sub(pose.position, axes_apply(axes, middle)), axes);
}

const DrawType roller_draw_type = {.type = &roller_type, .warm = warm, .draw = draw};
