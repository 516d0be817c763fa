#include "objects/camera/camera.h"

#include "base/random.h"
#include "world/exhibit.h"
#include "world/methods.h"
#include "world/riding.h"
#include "world/solids.h"

static const double DEGREES_PER_DRAG = 140; /* For a drag as long as the picture is high. */
static const double STEEPEST_PITCH = 89, NEAREST_ORBIT = 0.1, FURTHEST_ORBIT = 1e5;

/* How an orbit keeps out of rocks and trunks. */
typedef struct Detour {
  Vec3 from;   /* Where the eye was as this tick began, */
  Vec3 offset; /* and how far it is still to keep from its orbit. */
  Vec3 wanted; /* Where the orbit would have it. */
} Detour;

typedef struct Camera {
  Detour detour;
  Pose aim;     /* How the scene had it turned on its path as this tick began, */
  bool has_aim; /* unless it has jumped since. */
  Rider rider;
  Vec3 focus;        /* The smoothed point that it orbits. */
  uint64_t focus_of; /* A hash of that object's name, or 0. */
  Pose held;         /* Where the mouse has put the view. */
  double hold;       /* 1 while the mouse has the view, falling to 0 as it goes back. */
  double busy;       /* Seconds until the mouse counts as left alone. */
} Camera;

static const Param PARAMS[] = {
    PARAM(CameraParams, position, .handle = HANDLE_PLACE, .initial = "[0, 2, 8]", ANY_POSITION,
          .moves = true, .jumps = JUMP_PLACE, .when = "!path !orbit",
          .doc = "Where the eye is. A path or an orbit moves it."),
    PARAM(CameraParams, target, .handle = HANDLE_AIM, .initial = "null", ANY_POSITION,
          .roles = ROLE_BODY, .jumps = JUMP_TURN,
          .doc = "A point or an object to look at. With none it looks along its path, at what it "
                 "orbits, or at [0, 1, 0]."),
    PARAM(CameraParams, fov, .initial = "50", .min = 0.01, .max = 179, .slider_min = 10,
          .slider_max = 120, .unit = "°", .doc = "The vertical field of view."),
    PARAM(CameraParams, roll, .initial = "0", ANY_ANGLE, .jumps = JUMP_TURN,
          .doc = "Tilts the camera to its right."),
    PARAM(CameraParams, path, .initial = "null", .roles = ROLE_PATH, .jumps = JUMP_ALL,
          .when = "!orbit", .doc = "A path to ride."),
    PARAM(CameraParams, speed, .initial = "1.5", .min = -1e5, .max = 1e5, .slider_min = -10,
          .slider_max = 10, .unit = "m/s", .when = "path", .doc = "Its speed along the path."),
    PARAM(CameraParams, travel, .initial = "0", .min = -1e15, .max = 1e15, .slider_max = 200,
          .unit = "m", .moves = true, .jumps = JUMP_PLACE, .when = "path",
          .doc = "How far along the path it is."),
    PARAM(CameraParams, orbit, .initial = "null", .roles = ROLE_BODY, .jumps = JUMP_ALL,
          .when = "!path", .doc = "An object to circle and follow."),
    PARAM(CameraParams, distance, .initial = "6", .min = 0.1, .max = 1e5, .slider_min = 1,
          .slider_max = 40, .unit = "m", .moves = true, .jumps = JUMP_PLACE, .group = "Orbit",
          .group_when = "orbit", .doc = "How far it keeps from what it orbits."),
    PARAM(CameraParams, orbit_heading, .initial = "20", ANY_ANGLE, .moves = true,
          .jumps = JUMP_PLACE, .doc = "The direction that it faces as it orbits."),
    PARAM(CameraParams, orbit_pitch, .initial = "14", .min = -89, .max = 89, .unit = "°",
          .moves = true, .jumps = JUMP_PLACE, .doc = "How steeply it looks down as it orbits."),
    PARAM(CameraParams, orbit_height, .initial = "0.7", .min = -1e4, .max = 1e4, .slider_max = 5,
          .unit = "m", .doc = "How far above the orbited object it aims."),
    PARAM(CameraParams, lag, .initial = "0.3", .min = 0, .max = 1000, .slider_max = 3, .unit = "s",
          .doc = "How far behind in time the orbit follows."),
    PARAM(CameraParams, chase, .initial = "0", .min = 0, .max = 100, .slider_max = 3, .unit = "1/s",
          .doc = "How quickly the orbit swings round behind the object's heading."),
    PARAM(CameraParams, clearance, .initial = "0.35", .min = 0.1, .max = 1e4, .slider_max = 5,
          .unit = "m", .group = "Ground and mouse",
          .doc = "How far over any ground it stays while it orbits, or while the mouse has it. An "
                 "orbit round something afloat stays over the waves too, unless its pitch would "
                 "put it under calm water."),
    PARAM(CameraParams, return_after, .initial = "8", .min = 0, .max = 1e9, .slider_max = 60,
          .unit = "s", .doc = "How long the mouse must rest before the scene takes the view back."),
    PARAM(CameraParams, crush_radius, CRUSH_RADIUS),
    PARAM(CameraParams, aperture, .initial = "0", .min = 0, .max = 1000, .slider_max = 0.3,
          .unit = "m", .group = "Lens",
          .doc = "The width of the lens's opening, which blurs what is out of focus. A 50 mm lens "
                 "at f/2 has 0.025."),
    PARAM(CameraParams, focus, .initial = "null", .min = 0.1, .max = 1e6, .slider_min = 0.1,
          .slider_max = 40, .unit = "m", .when = "aperture",
          .doc = "How far ahead the picture is sharp. With none it keeps its target, or what it "
                 "orbits, in focus; or else 10 m."),
    PARAM(CameraParams, exposure, .initial = "0", .min = -16, .max = 16, .slider_min = -3,
          .slider_max = 3, .unit = "stops", .group = "Grading",
          .doc = "Brightens or darkens the picture."),
    PARAM(CameraParams, bloom, .initial = "0.06", FRACTION, .slider_max = 0.4,
          .doc = "The share of light that spreads into a glow."),
    PARAM(CameraParams, vignette, .initial = "0.25", FRACTION,
          .doc = "How much the corners darken."),
    PARAM(CameraParams, contrast, .initial = "1", .min = 0, .max = 4, .slider_min = 0.5,
          .slider_max = 2, .doc = "Steepens the picture about middle gray."),
    PARAM(CameraParams, saturation, .initial = "1", .min = 0, .max = 4, .slider_max = 2,
          .doc = "The strength of the colors. 0 is black and white."),
    PARAM(CameraParams, tint, .initial = "\"#ffffff\"",
          .doc = "Multiplies the light, as a filter on the lens would."),
    PARAM(CameraParams, shader, .initial = "null", .loads = true, .group = "Shader",
          .doc = "A GLSL file that defines vec3 post(vec3 color, Pixel p), to run on the finished "
                 "picture."),
    PARAM(CameraParams, uniforms, UNIFORMS_ROW, .when = "shader"),
};

static Conflict check(const void *fields) {
  const CameraParams *params = fields;
  if (!params->path.name || !params->orbit.name) return (Conflict){0};
  return (Conflict){"path", "orbit",
                    "a camera can ride a \"path\" or follow an \"orbit\", but not both"};
}

/* Its one asset is its shader's path, or NULL. */
static void *load(Object *object, World *world, Report *report) {
  const char *name = ((const CameraParams *)object->params)->shader.name;
  const char *path =
      name ? sources_require(&world->host->sources, object_place(object, "shader"), name, report)
           : NULL;
  return name && !path ? NULL : memory_copy(&path, sizeof path);
}

static double highest_ground(World *world, Vec3 at) {
  double height = -INFINITY;
  ARRAY_EACH (object, &world->objects) {
    if (!(*object)->type->ground.at) continue;
    object_ready(world, *object);
    height = fmax(height, ground_height(*object, at.x, at.z, 0));
  }
  return height;
}

/* The least height that keeps the eye over the waves that its subject floats on. That is no further
 * over them than it would be on calm water, so an eye that the pitch puts under water stays there.
 */
static double over_waves(const CameraParams *params, const Object *subject, World *world,
                         Vec3 eye) {
  const double falling_away = 8; /* Under water or past its edge, so that the eye never jumps. */
  Hull hull = subject->type->body.hull ? subject->type->body.hull(subject) : (Hull){0};
  const Object *water = world_follow(world, hull.water, ROLE_WATER);
  if (!water) return -INFINITY;
  double calm =
      params->orbit_height - hull.draft + params->distance * sin(radians(params->orbit_pitch));
  double margin = calm < 0 ? falling_away * calm : fmin(calm, params->clearance);
  return water->type->water.height(water, eye.x, eye.z, world->time) + margin +
         falling_away * fmin(water->type->water.inside(water, eye.x, eye.z), 0);
}

/* Rises where it must, to stay out of the ground and the waves, and to see its subject over a hill.
 */
static Vec3 orbit_position(const CameraParams *params, const Camera *camera, const Object *subject,
                           World *world) {
  enum { SIGHT_SAMPLES = 4 };
  Vec3 focus = vec3_step(camera->focus, VEC3_UP, params->orbit_height);
  Vec3 eye =
      vec3_step(focus, vec3_toward(params->orbit_heading, -params->orbit_pitch), -params->distance);
  double from = fmax(focus.y, highest_ground(world, focus));
  for (int i = 1; i <= SIGHT_SAMPLES; i++) {
    double share = (double)i / SIGHT_SAMPLES;
    eye.y = fmax(eye.y, from + (highest_ground(world, vec3_mix(focus, eye, share)) - from) / share +
                            params->clearance);
  }
  eye.y = fmax(eye.y, over_waves(params, subject, world, eye));
  return eye;
}

/* The eye slides round what is in its way. After a jump, or if it is trapped, it starts from the
 * first free place on the way to its subject. */
static Vec3 clear_of_solids(const CameraParams *params, Camera *camera, World *world, bool afresh) {
  enum { PLACES = 64 };
  const double widest = 0.3; /* m */
  Mover eye = {.radius = fmin(widest, params->distance / 4)};
  Detour *detour = &camera->detour;
  Vec3 focus = vec3_step(camera->focus, VEC3_UP, params->orbit_height);
  if (afresh || vec3_length(detour->offset) > params->distance) {
    detour->from = detour->wanted;
    for (int i = 1; i < PLACES && solids_hold(world, eye, detour->from); i++)
      detour->from = vec3_mix(detour->wanted, focus, (double)i / PLACES);
    detour->offset = vec3_sub(detour->from, detour->wanted);
  }
  Vec3 to = vec3_add(detour->wanted, detour->offset);
  if (vec3_length(detour->offset) > 0) to.y = fmax(to.y, highest_ground(world, to) + eye.radius);
  Slide slide = solids_slide(world, eye, detour->from, to);
  if (vec3_length(slide.normal) == 0) return slide.end;
  /* A flat face could hold it for good, so what was stopped goes up and toward the subject. */
  Vec3 escape = vec3_step(vec3_unit(vec3_sub(focus, slide.end), VEC3_UP), VEC3_UP, 0.5);
  escape = vec3_step(escape, slide.normal, -vec3_dot(escape, slide.normal));
  return solids_slide(world, eye, slide.end,
                      vec3_step(slide.end, escape, vec3_distance(slide.end, to)))
      .end;
}

static const Object *orbited(const Object *object, World *world) {
  const Object *subject =
      world_follow(world, ((const CameraParams *)object->params)->orbit, ROLE_BODY);
  return subject == object ? NULL : subject;
}

static void sync(Object *object, World *world) {
  CameraParams *params = object->params;
  Camera *camera = object->state;
  const Object *path = world_follow(world, params->path, ROLE_PATH),
               *subject = orbited(object, world);
  bool has_jumped = world->tick == 0 || object->jumps & JUMP_PLACE;
  if (object->jumps & JUMP_PLACE) camera->has_aim = false;
  if (path && !has_jumped)
    params->travel = rider_keep_place(&camera->rider, path, params->travel, 0);
  if (path) params->travel = path->type->path.limit(path, params->travel);
  rider_place(&camera->rider, path, params->travel);
  if (path) params->position = camera->rider.at;
  uint64_t focus_of = subject ? hash_string(1, subject->name) : 0;
  bool is_new = focus_of != camera->focus_of || world->tick == 0;
  if (subject && is_new) camera->focus = subject->type->body.position(subject);
  camera->focus_of = focus_of;
  if (!subject) return;
  camera->detour.wanted = orbit_position(params, camera, subject, world);
  params->position = clear_of_solids(params, camera, world, is_new || has_jumped);
}

static Vec3 position(const Object *object) {
  const Camera *camera = object->state;
  return vec3_mix(((const CameraParams *)object->params)->position, camera->held.position,
                  smoothstep(0, 1, camera->hold));
}

double camera_focus(const Object *object) {
  const double usual = 10, nearest = 0.1;
  const CameraParams *params = object->params;
  if (!isnan(params->focus)) return params->focus;
  const Object *subject = world_find(object->world, params->target.object.name);
  if (!subject) subject = world_find(object->world, params->orbit.name);
  if (!params->target.is_point && !subject) return usual;
  Vec3 aim = params->target.is_point ? params->target.point : subject->now.position;
  return fmax(vec3_length(vec3_sub(aim, object->now.position)), nearest);
}

static Vec3 scene_direction(const Object *object, World *world) {
  const CameraParams *params = object->params;
  const Camera *camera = object->state;
  const Object *subject = world_follow(world, params->target.object, ROLE_BODY);
  Vec3 aim = VEC3_UP;
  if (params->target.is_point)
    aim = params->target.point;
  else if (subject)
    aim = subject->type->body.position(subject);
  else if (camera->focus_of)
    aim = vec3_step(camera->focus, VEC3_UP, params->orbit_height);
  else if (world_follow(world, params->path, ROLE_PATH))
    return camera->rider.tangent;
  return vec3_sub(aim, params->position);
}

/* Its angles without the mouse's part, or the `roll` parameter's. */
static Pose scene_aim(const Object *object, World *world, double seconds) {
  const CameraParams *params = object->params;
  const Camera *camera = object->state;
  const Object *path = world_follow(world, params->path, ROLE_PATH);
  Vec3 direction = scene_direction(object, world);
  /* Straight up or down there is no heading to be had, and -z is the usual one. */
  Pose aim = {.heading = hypot(direction.x, direction.z) > 1e-9 ? vec3_heading(direction) : -90,
              .pitch = vec3_pitch(direction)};
  if (path && camera->has_aim)
    aim.roll = riding_roll(path, params->travel, camera->aim, aim, seconds);
  return aim;
}

static void orient(Object *object, World *world, Pose *pose) {
  const Camera *camera = object->state;
  Pose aim = scene_aim(object, world, 0);
  double hold = smoothstep(0, 1, camera->hold), roll = ((const CameraParams *)object->params)->roll;
  pose->heading = aim.heading + remainder(camera->held.heading - aim.heading, 360) * hold;
  pose->pitch = mix(aim.pitch, camera->held.pitch, hold);
  pose->roll = roll + aim.roll;
}

static double zoom_of(const Input *input) {
  return 0.12 * input->wheel - 2.5 * input->drag[BUTTON_RIGHT].y;
}

static void step_orbit(Object *object, const Object *subject, const Input *input) {
  CameraParams *params = object->params;
  Camera *camera = object->state;
  const double returning = 0.2 /* s */, settled = 1e-4 /* m */;
  Vec3 off = vec3_sub(params->position, camera->detour.wanted);
  camera->detour.from = params->position;
  camera->detour.offset =
      vec3_scale(off, vec3_length(off) > settled ? 1 - ease_share(TICK_SECONDS, returning) : 0);
  camera->focus =
      vec3_mix(camera->focus, subject->now.position, ease_share(TICK_SECONDS, params->lag));
  params->orbit_heading += input->drag[BUTTON_LEFT].x * DEGREES_PER_DRAG;
  params->orbit_pitch = clamp(params->orbit_pitch + input->drag[BUTTON_LEFT].y * DEGREES_PER_DRAG,
                              -STEEPEST_PITCH, STEEPEST_PITCH);
  params->distance = clamp(params->distance * exp(-zoom_of(input)), NEAREST_ORBIT, FURTHEST_ORBIT);
  if (camera->busy <= 0 && params->chase > 0)
    params->orbit_heading += remainder(subject->now.heading - params->orbit_heading, 360) *
                             ease_share(TICK_SECONDS, 1 / params->chase);
}

static void step_held(Object *object, World *world) {
  const double metres_per_zoom = 5;
  Camera *camera = object->state;
  const Input *input = &world->input;
  Pose *held = &camera->held;
  if (camera->hold < 1) *held = object->now;
  camera->hold = 1;
  held->heading += input->drag[BUTTON_LEFT].x * DEGREES_PER_DRAG;
  held->pitch = clamp(held->pitch - input->drag[BUTTON_LEFT].y * DEGREES_PER_DRAG, -STEEPEST_PITCH,
                      STEEPEST_PITCH);
  held->position = vec3_step(held->position, vec3_toward(held->heading, held->pitch),
                             zoom_of(input) * metres_per_zoom);
  held->position.y = fmax(held->position.y, highest_ground(world, held->position) +
                                                ((const CameraParams *)object->params)->clearance);
}

static void step(Object *object, World *world) {
  const double return_seconds = 1.5;
  CameraParams *params = object->params;
  Camera *camera = object->state;
  static const Input idle; /* The mouse moves only the camera that is looked through. */
  const Input *input = object == world_view(world) ? &world->input : &idle;
  bool moved =
      input->drag[BUTTON_LEFT].x != 0 || input->drag[BUTTON_LEFT].y != 0 || zoom_of(input) != 0;
  if (moved)
    camera->busy = params->return_after + TICK_SECONDS;
  else if (input->give_back)
    camera->busy = 0;
  else if (!input->buttons[BUTTON_LEFT])
    camera->busy = fmax(camera->busy - TICK_SECONDS, 0);

  const Object *path = world_follow(world, params->path, ROLE_PATH),
               *subject = orbited(object, world);
  if (path) camera->aim = scene_aim(object, world, TICK_SECONDS);
  camera->has_aim = path != NULL;
  if (subject) step_orbit(object, subject, input);
  if (!subject && camera->busy > 0)
    step_held(object, world);
  else
    camera->hold = fmax(camera->hold - TICK_SECONDS / return_seconds, 0);
  if (path) params->travel += params->speed * TICK_SECONDS * (1 - camera->hold);
  sync(object, world);
}

static uint64_t hash(const void *state, uint64_t seed) {
  const size_t first =
      offsetof(Camera, rider.tangent); /* What comes before follows from the rest. */
  return hash_bytes(seed, (const char *)state + first, sizeof(Camera) - first);
}
static double crush_radius(const Object *object) {
  return ((const CameraParams *)object->params)->crush_radius;
}

static bool call_ray(MethodCall *call) {
  Pose pose = object_pose(call->world, call->object);
  Axes axes = pose_axes(pose);
  double half = tan(radians(((const CameraParams *)call->object->params)->fov) / 2);
  Vec3 ray =
      vec3_step(axes.x, axes.z, (2 * call->arguments[0] - 1) * half * call->world->host->aspect);
  ray = vec3_step(ray, axes.y, (1 - 2 * call->arguments[1]) * half);
  return method_return(call, 0, pose.position) && method_return(call, 3, vec3_unit(ray, axes.x));
}

static bool call_cut(MethodCall *call) {
  ((Camera *)call->object->state)->focus_of = 0;
  call->object->jumps = JUMP_ALL;
  object_touch(call->world, call->object);
  return true;
}

static const Method CAMERA_METHODS[] = {
    POSE_METHOD,
    {"ray",
     "The eye, and the unit direction through a point of the picture, as on.pointer gives it.",
     call_ray, .arguments = {{"x", -1e6, 1e6, false}, {"y", -1e6, 1e6, false}},
     .results = {"x", "y", "z", "dx", "dy", "dz"}},
    {"cut", "Makes this tick's change a jump, even in the midst of motion.", .call = call_cut},
};

static void exhibit(Object *object, Exhibit *shown) {
  shown->fov = ((const CameraParams *)object->params)->fov;
}

const ObjectType camera_type = {
    .name = "camera",
    .doc = "A point of view. The picture is that of the one named `camera`.",
    .params = PARAM_TABLE(CameraParams, PARAMS),
    .icon = ICON_EYE,
    METHODS(CAMERA_METHODS),
    EXHIBIT(exhibit),
    .state_size = sizeof(Camera),
    .is_view = true,
    .check = check,
    .load = load,
    .unload = free,
    .sync = sync,
    .step = step,
    .hash = hash,
    .body = {.position = position, .orient = orient, .crush_radius = crush_radius},
};
