#include "world/appearance.h"

#include <string.h>

static const char *const MAP_PARAMS[MAP_KINDS] = {"texture", "normal_map", "roughness_map",
                                                  "metallic_map"};

/* OBJ files use one slot for normal maps and for gray height maps, which would light as nonsense.
 */
static bool is_gray(const Image *image) {
  const unsigned char *end = image->rgba + 4 * (size_t)image->width * (size_t)image->height;
  for (const unsigned char *pixel = image->rgba; pixel < end; pixel += 4)
    if (pixel[0] != pixel[2]) return false;
  return true;
}

/* Exporters often write where an image was on the author's own machine, while the download has it
 * beside the mesh. */
static const char *find_own_map(Sources *sources, const char *mesh_path, const char *name,
                                Report *report) {
  char *plain = memory_string(name);
  path_use_slashes(plain);
  const char *path = sources_find(sources, mesh_path, name);
  const char *const folders[] = {"", "textures/"};
  for (int i = 0; !path && i < COUNT_OF(folders); i++) {
    char *near = text_format("%s%s", folders[i], path_name(plain));
    path = sources_find(sources, mesh_path, near);
    free(near);
  }
  free(plain);
  return path ? path : sources_require(sources, (Place){.file = mesh_path}, name, report);
}

/* `path` is NULL for a file that was not found. */
static bool load_map(Model *model, int part, MapKind kind, const char *path, bool is_opaque,
                     Report *report) {
  const Image **map = &model->maps[part][kind];
  *map =
      path ? (is_opaque ? assets_opaque_image : assets_image)(model->assets, path, report) : NULL;
  if (!*map) return false;
  if (kind == MAP_NORMAL && is_gray(*map)) {
    assets_release(model->assets, *map);
    *map = NULL;
  }
  return true;
}

static bool load_maps(Model *model, const Appearance *appearance, const Object *object,
                      const char *mesh_path, Sources *sources, Report *report) {
  bool loaded = true;
  model->maps = memory_new((size_t)model->mesh->parts.count, sizeof *model->maps);
  for (int part = 0; part < model->mesh->parts.count; part++) {
    const Material *material = &model->mesh->parts.items[part].material;
    for (MapKind kind = 0; kind < MAP_KINDS && (loaded || !report_is_full(report)); kind++) {
      const MapSource *own = &material->maps[kind];
      const char *given = appearance->maps[kind].name;
      if (given)
        loaded &= load_map(
            model, part, kind,
            sources_require(sources, object_place(object, MAP_PARAMS[kind]), given, report), false,
            report);
      else if (own->name)
        loaded &= load_map(model, part, kind, find_own_map(sources, mesh_path, own->name, report),
                           kind == MAP_COLOR && material->alpha_mode == ALPHA_OPAQUE, report);
      else
        model->maps[part][kind] = own->embedded;
    }
  }
  return loaded;
}

Model *model_load(const Appearance *appearance, const Object *object, World *world,
                  Report *report) {
  Sources *sources = &world->host->sources;
  Model *model = NEW(Model, 1);
  model->assets = world->host->assets;
  const char *path = appearance->file.name ? sources_require(sources, object_place(object, "file"),
                                                             appearance->file.name, report)
                                           : NULL;
  if (path) model->mesh = assets_mesh(model->assets, path, report);
  if (!appearance->file.name) model->mesh = assets_shape(model->assets, appearance->shape);
  bool loaded = model->mesh && load_maps(model, appearance, object, path, sources, report);
  if (appearance->shader.name) {
    model->shader =
        sources_require(sources, object_place(object, "shader"), appearance->shader.name, report);
    loaded &= model->shader != NULL;
  }
  if (loaded) return model;
  model_unload(model);
  return NULL;
}

void model_unload(void *assets) {
  Model *model = assets;
  for (int part = 0; model->mesh && model->maps && part < model->mesh->parts.count; part++)
    for (int kind = 0; kind < MAP_KINDS; kind++)
      assets_release(model->assets, model->maps[part][kind]);
  if (model->mesh) assets_release(model->assets, model->mesh);
  free(model->maps);
  free(model);
}

static Vec3 corner_of(const Mesh *mesh, int index, Vec3 position, Axes axes) {
  const float *at = mesh->vertices.items[mesh->indices.items[index]].position;
  return vec3_add(position, axes_apply(axes, (Vec3){at[0], at[1], at[2]}));
}

/* Every triangle, by the test of Möller and Trumbore 1997, once the ray is known to pass near. */
double model_hit(const Model *model, Vec3 position, Axes axes, Ray ray, double *work) {
  const double slack = 1e-9;
  double nearest = INFINITY;
  if (!model) return nearest;
  const Mesh *mesh = model->mesh;
  position = vec3_sub(position, ray.origin);
  Vec3 middle = vec3_mix(mesh->low, mesh->high, 0.5),
       center = vec3_add(position, axes_apply(axes, middle));
  if (vec3_length(vec3_cross(center, ray.direction)) >
      vec3_distance(mesh->low, middle) * axes_scale(axes))
    return nearest;
  *work += mesh->triangle_index_count / 3.0;
  for (int i = 0; i < mesh->triangle_index_count; i += 3) {
    Vec3 a = corner_of(mesh, i, position, axes),
         ab = vec3_sub(corner_of(mesh, i + 1, position, axes), a),
         ac = vec3_sub(corner_of(mesh, i + 2, position, axes), a);
    Vec3 across = vec3_cross(ray.direction, ac), back = vec3_cross(ab, a);
    double area = vec3_dot(ab, across);
    if (area == 0) continue;
    double u = -vec3_dot(a, across) / area, v = vec3_dot(ray.direction, back) / area,
           distance = vec3_dot(ac, back) / area;
    if (u >= -slack && v >= -slack && u + v <= 1 + slack && distance >= 0)
      nearest = fmin(nearest, distance);
  }
  return nearest;
}
