#include "base/random.h"
#include "objects/instances/instances.h"
#include "render/authored.h"
#include "render/models.h"

/* Matches the attributes in shaders/instances/instance.vert. */
typedef struct DrawnInstance {
  float x[4], y[4], z[4];
  float center[4]; /* With the radius that it is culled by. */
  float tint[4];
} DrawnInstance;

enum { INSTANCE_VECTORS = sizeof(DrawnInstance) / sizeof(float[4]) };

typedef struct InstancesDrawing {
  ARRAY(DrawnInstance) all, seen;
} InstancesDrawing;

static void clear(void *state) {
  InstancesDrawing *kept = state;
  ARRAY_FREE(&kept->all);
  ARRAY_FREE(&kept->seen);
}

static const Appearance *appearance_of(const Object *object) {
  return &((const InstancesParams *)object->params)->appearance;
}

static void features(Frame *frame, const Object *object) {
  models_features(frame, object, appearance_of(object));
}

static void programs(Frame *frame, const Object *object, Programs *list) {
  models_programs(frame, list, object, appearance_of(object), "instances/instance.vert");
}

static Instance instance_between(const Frame *frame, const InstancesState *state, int index) {
  Instance instance = state->now.items[index];
  if (frame->blend == 1 || state->tick != frame->world->tick ||
      state->before.count != state->now.count)
    return instance;
  const Instance *before = &state->before.items[index];
  instance.pose = pose_between(before->pose, instance.pose, frame->blend);
  instance.scale = vec3_mix(before->scale, instance.scale, frame->blend);
  return instance;
}

static void prepare(Frame *frame, Drawing *drawing) {
  const Object *object = drawing->object;
  const InstancesState *state = object->state;
  const Model *model = object->assets;
  InstancesDrawing *kept = drawing->state;
  Box box = {model->mesh->low, model->mesh->high};
  double radius = box_radius(box);
  kept->all.count = 0;
  for (int i = 0; i < state->now.count; i++) {
    Instance instance = instance_between(frame, state, i);
    Axes axes = facing_axes(appearance_of(object)->faces,
                            axes_scaled(pose_axes(instance.pose), instance.scale));
    DrawnInstance drawn;
    put_vec4(drawn.x, axes.x, random_unit(&(Random){hash_add(object->seed, (uint64_t)i)}));
    put_vec4(drawn.y, axes.y, i + 1);
    put_vec4(drawn.z, axes.z, 0);
    put_vec4(
        drawn.center,
        vec3_add(frame_relative(frame, instance.pose.position), axes_apply(axes, box_middle(box))),
        radius * axes_scale(axes));
    put_vec4(drawn.tint, (Vec3){instance.color.r, instance.color.g, instance.color.b}, 1);
    if (drawn.center[3] > 0) ARRAY_PUSH(&kept->all, drawn);
  }
  models_keep(frame, drawing, appearance_of(object), INSTANCE_VECTORS);
}

/* Those that were last gathered. */
static Instances copies_of(const Drawing *drawing) {
  const InstancesDrawing *kept = drawing->state;
  return (Instances){appearance_of(drawing->object), kept->seen.count,
                     .data = (const float *)kept->seen.items, .vectors = INSTANCE_VECTORS,
                     .place = offsetof(DrawnInstance, center) / sizeof(float[4])};
}

static Instances gather(const Frame *frame, const Drawing *drawing) {
  InstancesDrawing *kept = drawing->state;
  View view = authored_view(frame, drawing->object, INFINITY);
  kept->seen.count = 0;
  ARRAY_EACH (drawn, &kept->all) {
    if (view_sees_ball(&view, get_vec3(drawn->center), drawn->center[3]))
      ARRAY_PUSH(&kept->seen, *drawn);
  }
  return copies_of(drawing);
}

static void draw(Frame *frame, Drawing *drawing) {
  models_draw(frame, drawing, gather(frame, drawing));
}

static bool is_transparent(const Frame *frame, const Drawing *drawing) {
  return models_is_transparent(frame, drawing->object, appearance_of(drawing->object));
}

static void draw_partial_shadow(Frame *frame, Drawing *drawing) {
  if (is_transparent(frame, drawing)) draw(frame, drawing);
}

static void defer(Frame *frame, Drawing *drawing) {
  if (is_transparent(frame, drawing)) models_defer(frame, drawing, gather(frame, drawing));
}

static void draw_deferred(Frame *frame, Drawing *drawing, const Deferred *run, int count) {
  models_draw_deferred(frame, drawing, copies_of(drawing), run, count);
}

const DrawType instances_draw_type = {.type = &instances_type,
                                      .state_size = sizeof(InstancesDrawing),
                                      .clear = clear,
                                      .features = features,
                                      .programs = programs,
                                      .phases = {[PHASE_PREPARE] = prepare,
                                                 [PHASE_SHADOW] = draw,
                                                 [PHASE_PARTIAL_SHADOW] = draw_partial_shadow,
                                                 [PHASE_OPAQUE] = draw,
                                                 [PHASE_TRANSPARENT] = defer},
                                      .draw_deferred = draw_deferred};
