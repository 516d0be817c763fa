#include "objects/roller/roller.h"

#include "base/random.h"
#include "world/edit.h"
#include "world/exhibit.h"
#include "world/methods.h"
#include "world/solids.h"

static const double STEERING = 90 /* degrees a second */, LEAN_LAG = 0.12 /* s */,
                    FASTEST = 1e5 /* m/s */;
/* It rolls over stones that are lower than this share of its radius. */
static const double STEP = 0.5;

static const Param PARAMS[] = {
    PARAM(RollerParams, ground, .initial = "null", .roles = ROLE_GROUND,
          .doc = "The ground that it rolls on. With none, it keeps its height."),
    PARAM(RollerParams, position, .handle = HANDLE_PLACE, .initial = "[0, 0, 0]", ANY_POSITION,
          .moves = true, .jumps = JUMP_PLACE,
          .doc = "Its center. It rests on the ground, or floats, whatever height this says."),
    PARAM(RollerParams, heading, .handle = HANDLE_HEADING, .initial = "0", ANY_ANGLE, .moves = true,
          .jumps = JUMP_TURN, .doc = "The direction that it rolls in."),
    PARAM(RollerParams, speed, .initial = "0", .min = -1e5, .max = 1e5, .slider_min = -10,
          .slider_max = 10, .unit = "m/s", .moves = true, .group = "Driving",
          .doc = "Its speed along the ground."),
    PARAM(RollerParams, throttle, .initial = "0", .min = -1, .max = 1, .moves = true,
          .doc = "The share of its acceleration in use, as drive() sets it."),
    PARAM(RollerParams, steer, .initial = "0", .min = -1, .max = 1, .moves = true,
          .doc = "How hard it turns, as drive() sets it. At 1 its heading grows by 90° a second."),
    PARAM(RollerParams, gravity, .initial = "7.5", .min = 0, .max = 1000, .slider_max = 20,
          .unit = "m/s²", .doc = "How hard a slope pulls it down."),
    PARAM(RollerParams, friction, .initial = "0.5", .min = 0, .max = 1000, .slider_max = 3,
          .unit = "1/s", .doc = "How quickly it loses speed."),
    PARAM(RollerParams, acceleration, .initial = "2", .min = 0, .max = 1000, .slider_max = 10,
          .unit = "m/s²",
          .doc = "Its acceleration at full throttle. It climbs any slope whose sine is under "
                 "acceleration / gravity."),
    PARAM(RollerParams, radius, .handle = HANDLE_SCALE, .initial = "0.42", .min = 0.001,
          .max = 1000, .slider_max = 2, .unit = "m", .group = "Size",
          .doc = "Its radius. The mesh is scaled to match."),
    PARAM(RollerParams, crush_radius, CRUSH_RADIUS),
    FLOATING_ROWS(RollerParams),
    APPEARANCE_ROW(RollerParams, file, "file", .initial = "\"assets/barrel/barrel.obj\"",
                   .loads = true, .group = "Mesh",
                   .doc = "An OBJ or glTF mesh that rolls about its z axis, if it faces +x."),
    APPEARANCE_ROW(RollerParams, faces, "faces", FACES_ROW),
    APPEARANCE_ROWS(RollerParams),
};

static void *load(Object *object, World *world, Report *report) {
  return model_load(&((const RollerParams *)object->params)->appearance, object, world, report);
}

static GroundPoint ground_under(const Object *ground, Vec3 at) {
  return ground ? ground->type->ground.at(ground, at.x, at.z) : (GroundPoint){0};
}

/* Scales its mesh to its radius. */
static double scale_of(const RollerParams *params, const Mesh *mesh) {
  return 2 * params->radius / fmax(mesh->high.y - mesh->low.y, 1e-9);
}

static void follow_water(Object *object, World *world, double seconds) {
  const RollerParams *params = object->params;
  const Model *model = object->assets;
  Floater floater = {params->position, params->heading, NULL, AFFINE_IDENTITY};
  if (model) {
    const Mesh *mesh = floater.mesh = model->mesh;
    double scale = scale_of(params, mesh);
    Axes axes = facing_axes(params->appearance.faces,
                            axes_scaled(AXES_UNTURNED, (Vec3){scale, scale, scale}));
    floater.placement =
        (Affine){axes.x, axes.y, axes.z,
                 axes_apply(axes, vec3_scale(vec3_add(mesh->low, mesh->high), -0.5))};
  }
  floating_follow(&((Roller *)object->state)->afloat, &params->floating, world, &floater, seconds);
}

static void sync(Object *object, World *world) {
  RollerParams *params = object->params;
  const Object *ground = world_follow(world, params->ground, ROLE_GROUND);
  GroundPoint under = ground_under(ground, params->position);
  Vec3 normal = ground_normal(under);
  if (ground) params->position.y = under.height + params->radius / normal.y;
  Roller *roller = object->state;
  follow_water(object, world, 0);
  roller->is_borne =
      roller->afloat.is_in_water && (!ground || roller->afloat.height > params->position.y);
  if (roller->is_borne) params->position.y = roller->afloat.height;
  if (!object->is_built || object->jumps & JUMP_PLACE)
    roller->normal = roller->is_borne ? roller->afloat.normal : normal;
}

/* Over one tick the push is taken to be steady, so dv/dt = push - friction · v has an exact
 * solution. */
static void step(Object *object, World *world) {
  RollerParams *params = object->params;
  Roller *roller = object->state;
  GroundPoint under = ground_under(
      roller->is_borne ? NULL : world_follow(world, params->ground, ROLE_GROUND), params->position);
  double turn = params->steer * STEERING * TICK_SECONDS;
  Vec3 ahead = vec3_toward(params->heading + turn / 2, 0);
  double rise = under.slope_x * ahead.x + under.slope_z * ahead.z, cosine = 1 / hypot(1, rise);
  double push = params->throttle * params->acceleration - params->gravity * rise * cosine;
  double seconds = params->friction > 0
                       ? -expm1(-params->friction * TICK_SECONDS) / params->friction
                       : TICK_SECONDS;
  double speed =
      clamp(params->speed + (push - params->friction * params->speed) * seconds, -FASTEST, FASTEST);

  Slide slide = solids_slide(
      world, (Mover){params->radius, STEP * params->radius, .is_level = true}, params->position,
      vec3_step(params->position, ahead, (params->speed + speed) / 2 * TICK_SECONDS * cosine));
  /* It stops when it meets something squarely, and scrapes past at a glance. */
  double squarely = fmax(-vec3_dot(slide.normal, ahead) * copysign(1, speed), 0);
  params->position = slide.end;
  params->speed = speed * (1 - pow(squarely, 4));
  params->heading += turn;
  follow_water(object, world, TICK_SECONDS);
  roller->normal = vec3_unit(
      vec3_mix(roller->normal, roller->is_borne ? roller->afloat.normal : ground_normal(under),
               ease_share(TICK_SECONDS, LEAN_LAG)),
      VEC3_UP);
  /* It turns by the way that it has really gone, so it does not slip when a script moves it either.
   */
  roller->spin_step =
      vec3_dot(vec3_sub(object->now.position, object->before.position), pose_axes(object->now).x) /
      params->radius;
  roller->spin = wrap(roller->spin + roller->spin_step, TAU);
  sync(object, world);
}

static uint64_t hash(const void *state, uint64_t seed) {
  return floating_hash(&((const Roller *)state)->afloat,
                       hash_bytes(seed, state, offsetof(Roller, afloat)));
}
static Vec3 position(const Object *object) {
  return ((const RollerParams *)object->params)->position;
}
static double crush_radius(const Object *object) {
  return ((const RollerParams *)object->params)->crush_radius;
}

static Hull hull(const Object *object) {
  const RollerParams *params = object->params;
  const Afloat *afloat = &((const Roller *)object->state)->afloat;
  Hull hull = floating_hull(afloat, &params->floating);
  /* Wading in, it pushes more water the deeper it is. */
  hull.wake *= clamp(1 - (params->position.y - afloat->height) / params->radius, 0, 1);
  hull.water = params->floating.water, hull.draft = params->floating.draft;
  return hull;
}

static void orient(Object *object, World *world, Pose *pose) {
  (void)world;
  *pose = pose_on_slope(pose->position, ((const RollerParams *)object->params)->heading,
                        ((const Roller *)object->state)->normal);
}

Axes roller_place(const Object *object, Pose *pose, double ticks_ago) {
  const Roller *roller = object->state;
  const Mesh *mesh = ((const Model *)object->assets)->mesh;
  Axes lean = pose_axes(*pose);
  double spin = roller->spin - roller->spin_step * ticks_ago,
         scale = scale_of(object->params, mesh);
  /* Rolling forward takes its top toward the front. */
  Axes axes = {vec3_step(vec3_scale(lean.x, scale * cos(spin)), lean.y, -scale * sin(spin)),
               vec3_step(vec3_scale(lean.y, scale * cos(spin)), lean.x, scale * sin(spin)),
               vec3_scale(lean.z, scale)};
  axes = facing_axes(((const RollerParams *)object->params)->appearance.faces, axes);
  pose->position = vec3_sub(pose->position, axes_apply(axes, vec3_mix(mesh->low, mesh->high, 0.5)));
  return axes;
}

static double hit(Object *object, Ray ray, double *work) {
  if (!object->assets) return INFINITY;
  Pose pose = object_pose(object->world, object);
  Axes axes = roller_place(object, &pose, 0);
  return model_hit(object->assets, &(ClipMix){0}, pose.position, axes, ray, work);
}

static bool call_drive(MethodCall *call) {
  const char *const names[] = {"throttle", "steer"};
  for (int i = 0; i < 2; i++) {
    Value value = value_number(call->arguments[i]);
    object_write(call->world, call->object, param_find(&roller_type.params, names[i]), &value,
                 BY_SCRIPT, call->place, call->report);
  }
  return true;
}

static const Method ROLLER_METHODS[] = {
    POSE_METHOD,
    SLAM_METHOD,
    {"drive", "Sets the throttle and the steering, which hold until the next call.", call_drive,
     .arguments = {{"throttle", -1, 1, false}, {"steer", -1, 1, false}}},
};

static void exhibit(Object *object, Exhibit *shown) {
  shown->axes = roller_place(object, &shown->pose, 1 - shown->blend);
  shown->position = shown->pose.position;
  shown->model = object->assets;
  shown->appearance = &((const RollerParams *)object->params)->appearance;
}

const ObjectType roller_type = {
    .name = "roller",
    .doc =
        "A barrel, or any mesh, that rolls without slipping under gravity, friction and throttle.",
    .params = PARAM_TABLE(RollerParams, PARAMS),
    METHODS(ROLLER_METHODS),
    EXHIBIT(exhibit),
    .state_size = sizeof(Roller),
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
