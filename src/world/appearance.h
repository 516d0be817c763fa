/* A mesh with its materials: the parameters and the loading that types drawn as a model share. */
#pragma once

#include "asset/assets.h"
#include "asset/posture.h"
#include "world/world.h"

/* Which of a mesh's own axes points ahead. Its y is always up. */
typedef enum Facing { FACING_PLUS_X, FACING_PLUS_Z, FACING_MINUS_X, FACING_MINUS_Z } Facing;

#define FACES_ROW                                                                                  \
  .initial = "\"+x\"", CHOICES("+x", "+z", "-x", "-z"), .is_added = true,                          \
  .doc = "The axis that the front of its mesh points along, which is turned to be its +x. Most "   \
         "glTF files face +z."

static inline Vec3 facing_direction(Facing facing) {
  return (const Vec3[]){{1, 0, 0}, {0, 0, 1}, {-1, 0, 0}, {0, 0, -1}}[facing];
}

/* Where a mesh's own axes go, when ahead, up and right go to `axes`. */
static inline Axes facing_axes(Facing facing, Axes axes) {
  for (Facing turn = FACING_PLUS_X; turn < facing; turn++)
    axes = (Axes){vec3_scale(axes.z, -1), axes.y, axes.x};
  return axes;
}

typedef struct Appearance {
  FileName file;
  MeshLists mesh;
  Shape shape;
  Facing faces;
  Color color, emission;
  double roughness, metallic; /* NaN leaves the material's own. */
  double opacity;
  FileName maps[MAP_KINDS];
  double texture_scale;
  FileName shader;
  UniformList uniforms;
} Appearance;

/* Leaves a mesh's own materials as they are. */
extern const Appearance AS_MODELED;

/* Rather than a shape, or whatever its type draws by itself. */
static inline bool appearance_has_mesh(const Appearance *appearance) {
  return appearance->file.name || appearance->mesh.points;
}

#define SHADER_DOC "A GLSL file that defines surface(), vertex(), or both."
#define APPEARANCE_ROW(Struct, field, label, ...)                                                  \
  PARAM_AT(Struct, appearance.field, label, __VA_ARGS__)
#define APPEARANCE_FILE(Struct, field, label, ...)                                                 \
  APPEARANCE_ROW(Struct, field, label, .initial = "null", .loads = true, .doc = __VA_ARGS__)

/* Every row but `file`, `shape` and `faces`, for a struct with a field `appearance`. */
#define APPEARANCE_ROWS(Struct)                                                                    \
  APPEARANCE_ROW(Struct, mesh, "mesh", MESH_ROW, .group = "Mesh"),                                 \
      APPEARANCE_ROW(Struct, color, "color", .initial = "\"#ffffff\"", .group = "Material",        \
                     .doc = "Multiplies the color of the material and its texture."),              \
      APPEARANCE_ROW(                                                                              \
          Struct, roughness, "roughness", .initial = "null", FRACTION,                             \
          .doc =                                                                                   \
              "0 is a mirror, and 1 is matte. It replaces the material's, and multiplies a map."), \
      APPEARANCE_ROW(Struct, metallic, "metallic", .initial = "null", FRACTION,                    \
                     .doc = "1 is bare metal, and 0 is any other material. It replaces the "       \
                            "material's, and multiplies a map."),                                  \
      APPEARANCE_ROW(Struct, emission, "emission", .initial = "[0, 0, 0]",                         \
                     .doc = "Light that it gives off, which lights nothing else."),                \
      APPEARANCE_ROW(Struct, opacity, "opacity", .initial = "1", FRACTION, .is_added = true,       \
                     .doc = "How much of what is behind it, and of the sun, it hides."),           \
      APPEARANCE_FILE(Struct, maps[MAP_COLOR], "texture",                                          \
                      "An image for its base color. Transparent parts are cut out.",               \
                      .group = "Textures"),                                                        \
      APPEARANCE_FILE(Struct, maps[MAP_NORMAL], "normal_map",                                      \
                      "An image of tangent-space normals, with green up."),                        \
      APPEARANCE_FILE(Struct, maps[MAP_ROUGHNESS], "roughness_map",                                \
                      "An image whose green is its roughness."),                                   \
      APPEARANCE_FILE(Struct, maps[MAP_METALLIC], "metallic_map",                                  \
                      "An image whose blue says where it is metal."),                              \
      APPEARANCE_ROW(Struct, texture_scale, "texture_scale", .initial = "1", .min = 0, .max = 1e4, \
                     .slider_max = 16, .doc = "How many times its images repeat."),                \
      APPEARANCE_FILE(Struct, shader, "shader", SHADER_DOC, .group = "Shader"),                    \
      APPEARANCE_ROW(Struct, uniforms, "uniforms", UNIFORMS_ROW, .when = "shader")

/* What an object with an Appearance keeps as its assets. */
typedef struct Model {
  Assets *assets;
  const Mesh *mesh;
  Mesh made; /* What `mesh` points to, if it is from the parameter of that name. */
  const Image *(*maps)[MAP_KINDS]; /* For each part of the mesh. */
  const char *shader;              /* Its path, or NULL. */
  bool is_tinted;                  /* Its vertex shader gives each copy a color. */
} Model;

/* For ObjectType.load and ObjectType.unload. */
Model *model_load(const Appearance *appearance, const Object *object, World *world, Report *report);
void model_unload(void *assets);
/* Reads a mesh, and looks for the images that its own materials name. */
bool model_find_files(Host *host, const char *path, Report *report);
/* Passes on what a load gave, unless it lacks the object's `animation`: then it is unloaded. */
Model *model_with_clip(Model *model, String clip, const Object *object, Report *report);
/* For BodyInterface.hit, with the mesh placed as `position` and `axes` say. `model` may be NULL. */
double model_hit(const Model *model, const ClipMix *clips, Vec3 position, Axes axes, Ray ray,
                 double *work);
