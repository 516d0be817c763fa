#include "world/appearance.h"

#include "asset/mesh_made.h"
#include "world/playback.h"

#include <string.h>

static const char *const MAP_PARAMS[MAP_KINDS] = {"texture", "normal_map", "roughness_map",
                                                  "metallic_map"};

const Appearance AS_MODELED = {
    .color = {1, 1, 1}, .roughness = NAN, .metallic = NAN, .opacity = 1, .texture_scale = 1};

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

static const Mesh *make_mesh(Model *model, const Appearance *appearance, const Object *object,
                             Report *report) {
  const LimitSet *limits = world_limits(object->world);
  mesh_make(&model->made, &appearance->mesh);
  if ((size_t)model->made.indices.count / 3 <= limits->most[LIMIT_TRIANGLES]) return &model->made;
  report_error(report, object_place(object, "mesh"), "the mesh of \"%s\" is over %s", object->name,
               limit_describe(limits, LIMIT_TRIANGLES).text);
  return NULL;
}

Model *model_load(const Appearance *appearance, const Object *object, World *world,
                  Report *report) {
  Sources *sources = &world->host->sources;
  Model *model = NEW(Model, 1);
  model->assets = world->host->assets;
  const char *path =
      appearance->file.name && !appearance->mesh.points
          ? sources_require(sources, object_place(object, "file"), appearance->file.name, report)
          : NULL;
  if (appearance->mesh.points)
    model->mesh = make_mesh(model, appearance, object, report);
  else if (path)
    model->mesh = assets_mesh(model->assets, path, report);
  else if (!appearance->file.name)
    model->mesh = assets_shape(model->assets, appearance->shape);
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

bool model_find_files(Host *host, const char *path, Report *report) {
  const Mesh *mesh = assets_mesh(host->assets, path, report);
  if (!mesh) return false;
  bool found = true;
  ARRAY_EACH (part, &mesh->parts) {
    for (MapKind kind = 0; kind < MAP_KINDS; kind++) {
      const char *name = part->material.maps[kind].name;
      if (name) found &= find_own_map(&host->sources, path, name, report) != NULL;
    }
  }
  assets_release(host->assets, mesh);
  return found;
}

void model_unload(void *assets) {
  Model *model = assets;
  for (int part = 0; model->mesh && model->maps && part < model->mesh->parts.count; part++)
    for (int kind = 0; kind < MAP_KINDS; kind++)
      assets_release(model->assets, model->maps[part][kind]);
  if (model->mesh) assets_release(model->assets, model->mesh);
  mesh_free(&model->made);
  free(model->maps);
  free(model);
}

Model *model_with_clip(Model *model, String clip, const Object *object, Report *report) {
  if (!model || !clip.text || !*clip.text ||
      clip_require(model->mesh ? &model->mesh->rig : &(Rig){0}, clip.text, object,
                   object_place(object, "animation"), report) != NO_CLIP)
    return model;
  model_unload(model);
  return NULL;
}

/* A mesh as it is now, from the ray's origin. */
typedef struct Placed {
  const Mesh *mesh;
  const MeshVertex *vertices;
  Vec3 position;
  Axes axes;
} Placed;

static Vec3 corner_of(const Placed *placed, int index) {
  Vec3 at = get_vec3(placed->vertices[placed->mesh->indices.items[index]].position);
  return vec3_add(placed->position, axes_apply(placed->axes, at));
}

/* Every triangle, by the test of Möller and Trumbore 1997. */
static double hit_triangles(const Placed *placed, Vec3 direction) {
  const double slack = 1e-9;
  double nearest = INFINITY;
  for (int i = 0; i < placed->mesh->triangle_index_count; i += 3) {
    Vec3 a = corner_of(placed, i), ab = vec3_sub(corner_of(placed, i + 1), a),
         ac = vec3_sub(corner_of(placed, i + 2), a);
    Vec3 across = vec3_cross(direction, ac), back = vec3_cross(ab, a);
    double area = vec3_dot(ab, across);
    if (area == 0) continue;
    double u = -vec3_dot(a, across) / area, v = vec3_dot(direction, back) / area,
           distance = vec3_dot(ac, back) / area;
    if (u >= -slack && v >= -slack && u + v <= 1 + slack && distance >= 0)
      nearest = fmin(nearest, distance);
  }
  return nearest;
}

static bool passes_near(const Placed *placed, Box box, Vec3 direction) {
  Vec3 center = vec3_add(placed->position, axes_apply(placed->axes, box_middle(box)));
  return vec3_length(vec3_cross(center, direction)) <= box_radius(box) * axes_scale(placed->axes);
}

double model_hit(const Model *model, const ClipMix *clips, Vec3 position, Axes axes, Ray ray,
                 double *work) {
  if (!model) return INFINITY;
  const Mesh *mesh = model->mesh;
  Placed placed = {mesh, mesh->vertices.items, vec3_sub(position, ray.origin), axes};
  bool moves = clips->count > 0 && mesh->rigged.count > 0;
  Posture posture = moves ? posture_make(&mesh->rig, clips) : (Posture){0};
  Box box = moves ? posture_bounds(&posture, mesh, NULL) : (Box){mesh->low, mesh->high};
  if (moves) *work += mesh->rig.nodes.count + mesh->joint_boxes.count;
  double nearest = INFINITY;
  if (passes_near(&placed, box, ray.direction)) {
    MeshVertex *posed = moves ? posture_vertices(&posture, mesh) : NULL;
    if (moves) placed.vertices = posed;
    *work += mesh->triangle_index_count / 3.0 +
             (moves ? mesh->vertices.count + mesh->rig.deltas.count / 4.0 : 0);
    nearest = hit_triangles(&placed, ray.direction);
    free(posed);
  }
  posture_free(&posture);
  return nearest;
}
