#include "objects/model/model.h"

#include "base/random.h"
#include "world/methods.h"

static const Param PARAMS[] = {
    APPEARANCE_FILE(ModelParams, file, "file", "An OBJ or glTF mesh, with its materials."),
    APPEARANCE_ROW(ModelParams, shape, "shape", .initial = "\"box\"", CHOICES("box", "sphere"),
                   .loads = true,
                   .doc = "With no file: a box with sides of 1 m, or a sphere 1 m across."),
    PARAM(ModelParams, position, .initial = "[0, 0, 0]", ANY_POSITION, .moves = true,
          .jumps = JUMP_PLACE, .doc = "Where the mesh's origin is."),
    PARAM(ModelParams, heading, .initial = "0", ANY_ANGLE, .moves = true, .jumps = JUMP_TURN,
          .doc = "Turns its +x toward +z, after pitch and roll."),
    PARAM(ModelParams, pitch, .initial = "0", ANY_ANGLE, .jumps = JUMP_TURN,
          .doc = "Raises its +x."),
    PARAM(ModelParams, roll, .initial = "0", ANY_ANGLE, .jumps = JUMP_TURN,
          .doc = "Turns it about its +x."),
    PARAM(ModelParams, scale, .initial = "1", .min = 0, .max = 1e6, .slider_max = 10,
          .spreads = true, .doc = "Its size: one number, or one for each of its own axes."),
    APPEARANCE_ROWS(ModelParams),
    FLOATING_ROWS(ModelParams),
    PARAM(ModelParams, crush_radius, CRUSH_RADIUS),
};

static void *load(Object *object, World *world, Report *report) {
  return model_load(&((const ModelParams *)object->params)->appearance, object, world, report);
}
static Vec3 position(const Object *object) {
  return ((const ModelParams *)object->params)->position;
}
static double crush_radius(const Object *object) {
  return ((const ModelParams *)object->params)->crush_radius;
}

static void orient(Object *object, World *world, Pose *pose) {
  (void)world;
  const ModelParams *params = object->params;
  const Swell *swell = object->state;
  *pose = swell->is_under ? pose_on_slope(params->position, params->heading, swell->normal)
                          : (Pose){.position = params->position, .heading = params->heading};
  pose->pitch += params->pitch;
  pose->roll += params->roll;
}

/* Half the narrower side of its footprint. */
static double beam_of(const Object *object) {
  const ModelParams *params = object->params;
  const Model *model = object->assets;
  Vec3 size = model ? vec3_sub(model->mesh->high, model->mesh->low) : (Vec3){1, 1, 1};
  return fmax(fmin(size.x * params->scale.x, size.z * params->scale.z) / 2, 0.01);
}

static void ride(Object *object, World *world, double seconds) {
  ModelParams *params = object->params;
  Swell *swell = object->state;
  floating_follow(swell, &params->floating, world, params->position, beam_of(object), seconds);
  if (swell->is_under) params->position.y = swell->height;
}

static void sync(Object *object, World *world) { ride(object, world, 0); }
static void step(Object *object, World *world) { ride(object, world, TICK_SECONDS); }
static uint64_t hash(const void *state, uint64_t seed) {
  return hash_bytes(seed, &((const Swell *)state)->normal, sizeof(Vec3));
}

static Hull hull(const Object *object) {
  const Floating *floating = &((const ModelParams *)object->params)->floating;
  return ((const Swell *)object->state)->is_under
             ? (Hull){floating->water, 0.5 * beam_of(object), floating->wake, floating->draft}
             : (Hull){0};
}

Axes model_axes(const ModelParams *params, Pose pose) {
  Axes axes = pose_axes(pose);
  return (Axes){vec3_scale(axes.x, params->scale.x), vec3_scale(axes.y, params->scale.y),
                vec3_scale(axes.z, params->scale.z)};
}

static double hit(Object *object, Ray ray, double *work) {
  Pose pose = object_pose(object->world, object);
  return model_hit(object->assets, pose.position, model_axes(object->params, pose), ray, work);
}

static const Method MODEL_METHODS[] = {POSE_METHOD};

const ObjectType model_type = {
    .name = "model",
    .doc = "A mesh or a simple shape under physically based light, with textures or a shader of "
           "your own.",
    .params = PARAM_TABLE(ModelParams, PARAMS),
    METHODS(MODEL_METHODS),
    .state_size = sizeof(Swell),
    .load = load,
    .unload = model_unload,
    .sync = sync,
    .step = step,
    .hash = hash,
    .body = {.position = position,
             .orient = orient,
             .crush_radius = crush_radius,
             .hull = hull,
             .hit = hit},
};
