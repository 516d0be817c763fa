#include "objects/light/light.h"

#include "world/exhibit.h"
#include "world/methods.h"

static const Param PARAMS[] = {
    PARAM(LightParams, kind, .initial = "\"point\"", CHOICES("point", "spot"),
          .doc = "A point shines every way, and a spot in a cone."),
    PARAM(LightParams, position, .handle = HANDLE_PLACE, .initial = "[0, 2, 0]", ANY_POSITION,
          .moves = true, .jumps = JUMP_PLACE, .doc = "Where it is."),
    PARAM(LightParams, color, .initial = "\"#ffd9a0\"", .doc = "Its color."),
    PARAM(LightParams, intensity, .initial = "4", .min = 0, .max = 1e9, .slider_max = 40,
          .doc = "How bright it makes a white surface 1 m away, where daylight makes one about 1."),
    PARAM(LightParams, range, .handle = HANDLE_RADIUS, .initial = "15", .min = 0.001, .max = 1e6,
          .slider_max = 60, .unit = "m", .doc = "Where its light has faded to nothing."),
    PARAM(LightParams, heading, .handle = HANDLE_HEADING, .initial = "0", ANY_ANGLE, .moves = true,
          .jumps = JUMP_TURN, .when = "kind=spot", .doc = "The direction that a spot faces."),
    PARAM(LightParams, pitch, .handle = HANDLE_PITCH, .initial = "-90", ANY_ANGLE,
          .jumps = JUMP_TURN, .when = "kind=spot",
          .doc = "How far a spot is raised; -90 is straight down."),
    PARAM(LightParams, angle, .initial = "50", .min = 0.1, .max = 180, .unit = "°",
          .when = "kind=spot", .doc = "The full width of a spot's cone."),
    PARAM(LightParams, softness, .initial = "0.4", FRACTION, .when = "kind=spot",
          .doc = "The share of the cone over which it fades."),
    PARAM(LightParams, crush_radius, CRUSH_RADIUS),
};

static Vec3 position(const Object *object) {
  return ((const LightParams *)object->params)->position;
}
static double crush_radius(const Object *object) {
  return ((const LightParams *)object->params)->crush_radius;
}

static void orient(Object *object, World *world, Pose *pose) {
  (void)world;
  const LightParams *params = object->params;
  pose->heading = params->heading, pose->pitch = params->pitch;
}

static const Method LIGHT_METHODS[] = {POSE_METHOD};

static void exhibit(Object *object, Exhibit *shown) {
  const LightParams *params = object->params;
  double half = params->kind == LIGHT_SPOT ? params->angle / 2 : 0;
  shown->lamp.color = params->color;
  shown->lamp.intensity = params->intensity, shown->lamp.range = params->range;
  shown->lamp.cone = (Vec2){half * (1 - params->softness), half};
}

const ObjectType light_type = {
    .name = "light",
    .doc = "A point or spot light on ground, plants, water, fish and models. It casts no shadow.",
    .params = PARAM_TABLE(LightParams, PARAMS),
    .icon = ICON_LAMP,
    METHODS(LIGHT_METHODS),
    EXHIBIT(exhibit),
    .body = {.position = position, .orient = orient, .crush_radius = crush_radius},
};
