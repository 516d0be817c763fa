#include "objects/model/model.h"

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
    PARAM(ModelParams, crush_radius, CRUSH_RADIUS),
};

static void *load(Object *object, World *world, Report *report) {
  return look_load(&((const ModelParams *)object->params)->appearance, object, world, report);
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
  *pose = (Pose){params->position, params->heading, params->pitch, params->roll};
}

const ObjectType model_type = {
    .name = "model",
    .doc = "A mesh or a simple shape under physically based light, with textures or a shader of "
           "your own.",
    .params = PARAM_TABLE(ModelParams, PARAMS),
    .load = load,
    .unload = look_unload,
    .body = {.position = position, .orient = orient, .crush_radius = crush_radius},
};
