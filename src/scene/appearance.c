#include "scene/appearance.h"

#include <string.h>

static const char *const MAP_PARAMS[MAP_KINDS] = {"texture", "normal_map", "roughness_map",
                                                  "metallic_map"};

static Place place_of(const Object *object, const char *param) {
  return object->slots[param_find(&object->type->params, param)].place;
}

/* OBJ files use one slot for normal maps and for gray height maps, which would light as nonsense.
 */
static bool is_gray(const Image *image) {
  const unsigned char *end = image->rgba + 4 * (size_t)image->width * (size_t)image->height;
  for (const unsigned char *pixel = image->rgba; pixel < end; pixel += 4)
    if (pixel[0] != pixel[2]) return false;
  return true;
}

static bool load_map(Look *look, int part, MapKind kind, Place place, const char *name,
                     Sources *sources, Report *report) {
  const Image **map = &look->maps[part][kind];
  const char *path = sources_require(sources, place, name, report);
  *map = path ? assets_image(look->assets, path, report) : NULL;
  if (!*map) return false;
  if (kind == MAP_NORMAL && is_gray(*map)) {
    assets_release(look->assets, *map);
    *map = NULL;
  }
  return true;
}

static bool load_maps(Look *look, const Appearance *appearance, const Object *object,
                      const char *mesh_path, Sources *sources, Report *report) {
  bool loaded = true;
  look->maps = memory_new((size_t)look->mesh->parts.count, sizeof *look->maps);
  for (int part = 0; part < look->mesh->parts.count; part++) {
    for (MapKind kind = 0; kind < MAP_KINDS; kind++) {
      const MapSource *own = &look->mesh->parts.items[part].maps[kind];
      if (appearance->maps[kind].name)
        loaded &= load_map(look, part, kind, place_of(object, MAP_PARAMS[kind]),
                           appearance->maps[kind].name, sources, report);
      else if (own->name)
        loaded &=
            load_map(look, part, kind, (Place){.file = mesh_path}, own->name, sources, report);
      else
        look->maps[part][kind] = own->embedded;
    }
  }
  return loaded;
}

Look *look_load(const Appearance *appearance, const Object *object, World *world, Report *report) {
  Sources *sources = &world->host->sources;
  Look *look = NEW(Look, 1);
  look->assets = world->host->assets;
  const char *path = appearance->file.name ? sources_require(sources, place_of(object, "file"),
                                                             appearance->file.name, report)
                                           : NULL;
  if (path) look->mesh = assets_mesh(look->assets, path, report);
  if (!appearance->file.name) look->mesh = assets_shape(look->assets, appearance->shape);
  bool loaded = look->mesh && load_maps(look, appearance, object, path, sources, report);
  if (appearance->shader.name) {
    look->shader =
        sources_require(sources, place_of(object, "shader"), appearance->shader.name, report);
    loaded &= look->shader != NULL;
  }
  if (loaded) return look;
  look_unload(look);
  return NULL;
}

void look_unload(void *assets) {
  Look *look = assets;
  for (int part = 0; look->maps && part < look->mesh->parts.count; part++)
    for (int kind = 0; kind < MAP_KINDS; kind++)
      assets_release(look->assets, look->maps[part][kind]);
  assets_release(look->assets, look->mesh);
  free(look->maps);
  free(look);
}
