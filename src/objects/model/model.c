#include "objects/model/model.h"

#include "base/random.h"
#include "world/exhibit.h"
#include "world/methods.h"

static const Param PARAMS[] = {
    APPEARANCE_FILE(ModelParams, file, "file", "An OBJ or glTF mesh, with its materials."),
    APPEARANCE_ROW(ModelParams, shape, "shape", .initial = "\"box\"", CHOICES("box", "sphere"),
                   .loads = true, .when = "!file !mesh",
                   .doc = "With no file: a box with sides of 1 m, or a sphere 1 m across."),
    PARAM(ModelParams, position, .handle = HANDLE_PLACE, .initial = "[0, 0, 0]", ANY_POSITION,
          .moves = true, .jumps = JUMP_PLACE, .doc = "Where the mesh's origin is."),
    PARAM(ModelParams, heading, .handle = HANDLE_HEADING, .initial = "0", ANY_ANGLE, .moves = true,
          .jumps = JUMP_TURN, .doc = "Turns its +x toward +z, after pitch and roll."),
    PARAM(ModelParams, pitch, .handle = HANDLE_PITCH, .initial = "0", ANY_ANGLE, .jumps = JUMP_TURN,
          .doc = "Raises its +x."),
    PARAM(ModelParams, roll, .handle = HANDLE_ROLL, .initial = "0", ANY_ANGLE, .jumps = JUMP_TURN,
          .doc = "Turns it about its +x."),
    PARAM(ModelParams, scale, .handle = HANDLE_SCALE, .initial = "1", .min = 0, .max = 1e6,
          .slider_max = 10, .spreads = true,
          .doc = "Its size: one number, or one for each of its own axes."),
    APPEARANCE_ROWS(ModelParams),
    FLOATING_ROWS(ModelParams),
    PARAM(ModelParams, crush_radius, CRUSH_RADIUS, .group = "Grass"),
    APPEARANCE_ROW(ModelParams, faces, "faces", FACES_ROW, .group = "Mesh"),
    ANIMATION_ROWS(ModelParams),
};

static void *load(Object *object, World *world, Report *report) {
  const ModelParams *params = object->params;
  return model_with_clip(model_load(&params->appearance, object, world, report),
                         params->animation.clip, object, report);
}

static Afloat *afloat_of(const Object *object) { return &((ModelState *)object->state)->afloat; }
static Vec3 position(const Object *object) {
  return ((const ModelParams *)object->params)->position;
}
static double crush_radius(const Object *object) {
  return ((const ModelParams *)object->params)->crush_radius;
}

static void orient(Object *object, World *world, Pose *pose) {
  (void)world;
  const ModelParams *params = object->params;
  const Afloat *afloat = afloat_of(object);
  *pose = afloat->is_in_water ? pose_on_slope(params->position, params->heading, afloat->normal)
                              : (Pose){.position = params->position, .heading = params->heading};
  pose->pitch += params->pitch;
  pose->roll += params->roll;
}

/* A script may ask while the file has failed to load, and then there is nothing in it. */
static const Rig *rig_of(const Object *object) {
  static const Rig none;
  return object->assets ? &((const Model *)object->assets)->mesh->rig : &none;
}

static void advance(Object *object, World *world, double seconds) {
  ModelParams *params = object->params;
  const Model *model = object->assets;
  Afloat *afloat = afloat_of(object);
  Axes axes = facing_axes(params->appearance.faces, axes_scaled(AXES_UNTURNED, params->scale));
  floating_follow(afloat, &params->floating, world,
                  &(Floater){params->position,
                             params->heading,
                             model ? model->mesh : NULL,
                             {axes.x, axes.y, axes.z, {0, 0, 0}}},
                  seconds);
  if (afloat->is_in_water) params->position.y = afloat->height;
  playback_follow(&((ModelState *)object->state)->playback, &params->animation, rig_of(object),
                  object);
}

static void sync(Object *object, World *world) { advance(object, world, 0); }
static void step(Object *object, World *world) { advance(object, world, TICK_SECONDS); }
static uint64_t hash(const void *state, uint64_t seed) {
  const ModelState *own = state;
  Vec3 normal = own->afloat.is_in_water ? own->afloat.normal : (Vec3){0};
  return playback_hash(&own->playback,
                       floating_hash(&own->afloat, hash_bytes(seed, &normal, sizeof normal)));
}

static Hull hull(const Object *object) {
  return floating_hull(afloat_of(object), &((const ModelParams *)object->params)->floating);
}

Axes model_axes(const ModelParams *params, Pose pose) {
  return facing_axes(params->appearance.faces, axes_scaled(pose_axes(pose), params->scale));
}

ClipMix model_clips(const Object *object, double time) {
  return playback_mix(&((const ModelState *)object->state)->playback, rig_of(object), time);
}

static double hit(Object *object, Ray ray, double *work) {
  Pose pose = object_pose(object->world, object);
  ClipMix clips = model_clips(object, object->world->time);
  return model_hit(object->assets, &clips, pose.position, model_axes(object->params, pose), ray,
                   work);
}

static bool call_node(MethodCall *call) {
  const ModelParams *params = call->object->params;
  if (!object_load(call->object, call->report)) return false;
  const Rig *rig = rig_of(call->object);
  int index = node_require(rig, call->name, call->object, call->place, call->report);
  if (index < 0) return false;
  ClipMix clips = model_clips(call->object, call->world->time);
  Affine node = posture_node(rig, &clips, index);
  call->work = posture_work(rig, &clips);

  Pose pose = object_pose(call->world, call->object);
  Axes axes = model_axes(params, pose);
  Vec3 ahead = axes_apply(axes, affine_vector(node, facing_direction(params->appearance.faces)));
  pose.position = vec3_add(pose.position, axes_apply(axes, node.origin));
  pose.heading = vec3_heading(ahead), pose.pitch = vec3_pitch(ahead);
  pose.roll = pose_roll_toward(pose, axes_apply(axes, node.y));
  return method_return(call, 0, pose.position) &&
         method_return(call, 3, (Vec3){pose.heading, pose.pitch, pose.roll});
}

static bool call_duration(MethodCall *call) {
  if (!object_load(call->object, call->report)) return false;
  const Rig *rig = rig_of(call->object);
  int clip = clip_require(rig, call->name, call->object, call->place, call->report);
  if (clip != NO_CLIP) call->results[0] = clip_seconds(rig, clip);
  return clip != NO_CLIP;
}

static const Method MODEL_METHODS[] = {
    POSE_METHOD,
    SLAM_METHOD,
    {"node", "Where a node of its file is now, in the world, and how it is turned.", call_node,
     .arguments = {{"name", .is_name = true}},
     .results = {"x", "y", "z", "heading", "pitch", "roll"}},
    {"duration", "How long a clip of its file lasts, at a speed of 1.", call_duration,
     .arguments = {{"clip", .is_name = true}}, .results = {"seconds"}},
};

static void exhibit(Object *object, Exhibit *shown) {
  const ModelParams *params = object->params;
  shown->axes = model_axes(params, shown->pose);
  shown->model = object->assets, shown->appearance = &params->appearance;
  shown->clips = model_clips(object, shown->time);
}

const ObjectType model_type = {
    .name = "model",
    .doc = "A mesh or a simple shape under physically based light, with textures or a shader of "
           "your own.",
    .params = PARAM_TABLE(ModelParams, PARAMS),
    METHODS(MODEL_METHODS),
    EXHIBIT(exhibit),
    .state_size = sizeof(ModelState),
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
