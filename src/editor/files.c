#include "editor/files.h"

#include "io/file_kind.h"
#include "scene/amendments.h"
#include "world/appearance.h"

/* A scene may lie in a folder that holds a great deal else. */
enum { DEEPEST_FOLDER = 4, MOST_NAMES_SEEN = 5000 };

FileUse files_use_of(const Param *param) {
  return strcmp(param->name, "file") == 0     ? USE_MESH
         : strcmp(param->name, "shader") == 0 ? USE_SHADER
                                              : USE_IMAGE;
}

static bool suits(const char *name, FileUse use) {
  FileKind kind = file_kind(name);
  return use == USE_MESH ? kind_is_mesh(kind)
                         : kind == (use == USE_IMAGE ? KIND_IMAGE : KIND_SHADER);
}

static void add_once(Strings *names, const char *name) {
  ARRAY_EACH (known, names) {
    if (strcmp(*known, name) == 0) return;
  }
  ARRAY_PUSH(names, memory_string(name));
}

/* The nearest first. `root` and `first` are empty or end in a slash. */
static void list_under(const Sources *sources, const char *root, const char *first, FileUse use,
                       Strings *names) {
  Strings folders = {0};
  ARRAY_PUSH(&folders, memory_string(first));
  for (int i = 0, seen = 0; i < folders.count && seen < MOST_NAMES_SEEN; i++) {
    const char *folder = folders.items[i];
    char *place = text_format("%s%s", root, folder);
    if (place[0] && place[1]) place[strlen(place) - 1] = '\0';
    Strings found = sources_list(sources, place[0] ? place : ".");
    int depth = 0;
    for (const char *at = folder; *at; at++) depth += *at == '/';
    for (int j = 0; j < found.count && seen++ < MOST_NAMES_SEEN; j++) {
      if (found.items[j][0] == '.') continue;
      char *name = text_format("%s%s", folder, found.items[j]),
           *path = text_format("%s%s", root, name);
      bool is_file = sources_is_file(sources, path);
      if (is_file && suits(name, use)) add_once(names, name);
      if (!is_file && depth < DEEPEST_FOLDER) ARRAY_PUSH(&folders, text_format("%s/", name));
      free(path);
      free(name);
    }
    strings_free(&found);
    free(place);
  }
  strings_free(&folders);
}

Strings files_list(const World *world, FileUse use) {
  const Sources *sources = &world->host->sources;
  Strings names = {0};
  char *near = path_beside(scene_path_of(world), ""),
       *data = text_format("%s/", sources->data_folder);
  list_under(sources, near, "", use, &names);
  if (use != USE_SHADER) list_under(sources, data, "assets/", use, &names);
  free(data);
  free(near);
  return names;
}

char *files_stem(const char *path) {
  const char *name = path_name(path), *dot = strrchr(name, '.');
  return text_format("%.*s", (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), name);
}

/* From the folder of the file `beside`, with the links in both folders followed. */
static char *way_to(const char *beside, const char *path) {
  char *near = path_beside(beside, "."), *far = path_beside(path, "."),
       *real_near = path_resolve(near), *real_far = path_resolve(far);
  char *start = text_format("%s%s", real_near, text_ends_with(real_near, "/") ? "" : "/"),
       *goal = text_format("%s%s%s", real_far, text_ends_with(real_far, "/") ? "" : "/",
                           path_name(path));
  size_t shared = 0;
  for (size_t i = 0; start[i] && start[i] == goal[i]; i++)
    if (start[i] == '/') shared = i + 1;
  Text way = {0};
  for (const char *at = start + shared; shared && (at = strchr(at, '/')); at++)
    text_put(&way, "../");
  text_put(&way, goal + shared);
  char *const used[] = {near, far, real_near, real_far, start, goal};
  for (int i = 0; i < COUNT_OF(used); i++) free(used[i]);
  return way.data;
}

static bool leads_out(const char *way) {
  return strncmp(way, "../", 3) == 0 || path_root_length(way);
}

char *files_rename(const World *world, const char *named_in, const char *name) {
  char *path = path_beside(named_in, name), *face = memory_string(path);
  char *star = strchr(path_name(face), '*');
  if (star) { /* The faces of a cube. */
    char *first = text_format("%.*spx%s", (int)(star - face), face, star + 1);
    free(face);
    face = first;
  }
  path_use_slashes(face), path_use_slashes(path);
  bool is_near = !path_root_length(name) && sources_is_file(&world->host->sources, face);
  char *renamed = is_near ? way_to(scene_path_of(world), path) : memory_string(name);
  free(face);
  free(path);
  return renamed;
}

/* A file of a mesh's, by its way from the mesh. */
typedef struct Part {
  char *way;
  Text bytes;
} Part;

typedef ARRAY(Part) Parts;

/* The user has named it, which brings its folder within reach for as long as this takes. */
static bool read_parts(const Host *like, const char *path, Parts *parts, Report *report) {
  Host host;
  host_init(&host, like->types, like->sources.data_folder);
  host.sources.limits = like->sources.limits;
  reach_add_file(&host.sources.reach, path);
  bool read = model_find_files(&host, path, report);
  for (int i = 0; read && i < host.sources.used.count; i++) {
    const char *used = host.sources.used.items[i].path;
    Part part = {.way = way_to(path, used)};
    if (leads_out(part.way)) { /* It is the player's own. */
      free(part.way);
      continue;
    }
    read = sources_read(&host.sources, used, LIMIT_ASSET_FILE, &part.bytes, report);
    ARRAY_PUSH(parts, part);
  }
  host_free(&host);
  return read;
}

/* Whether each part is either missing from the folder, or there already. */
static bool has_room_for(const char *folder, const Parts *parts) {
  bool has_room = true;
  ARRAY_EACH (part, parts) {
    char *path = text_format("%s%s", folder, part->way);
    Text bytes = {0};
    Report ignored = {0};
    if (file_exists(path) || file_is_folder(path) || file_is_link(path))
      has_room &= file_is_regular(path) && file_read(path, part->bytes.length, &bytes, &ignored) &&
                  bytes.length == part->bytes.length &&
                  memcmp(text_string(&bytes), text_string(&part->bytes), bytes.length) == 0;
    report_clear(&ignored);
    text_free(&bytes);
    free(path);
  }
  return has_room;
}

/* Returns the mesh's name, or NULL. A mesh of several files gets a folder of its own. */
static char *write_parts(const char *scene, const char *path, const Parts *parts, Report *report) {
  char *stem = files_stem(path);
  char *way = parts->count == 1 ? memory_string("models/") : text_format("models/%s/", stem),
       *folder = path_beside(scene, way);
  for (int number = 2; !has_room_for(folder, parts); number++) {
    free(way), free(folder);
    way = text_format("models/%s-%d/", stem, number), folder = path_beside(scene, way);
  }
  bool written = true;
  ARRAY_EACH (part, parts) {
    char *target = text_format("%s%s", folder, part->way);
    written = written && (file_exists(target) || file_write(target, text_string(&part->bytes),
                                                            part->bytes.length, report));
    free(target);
  }
  char *name = written ? text_format("%s%s", way, path_name(path)) : NULL;
  free(folder), free(way), free(stem);
  return name;
}

char *files_import(const World *world, const char *path, bool *is_copied, Report *report) {
  const Sources *sources = &world->host->sources;
  const char *scene = scene_path_of(world);
  char *in_data = text_format("%s/.", sources->data_folder), *shipped = way_to(in_data, path),
       *name = way_to(scene, path);
  free(in_data);
  *is_copied = false;
  if (leads_out(name) && strncmp(shipped, "assets/", strlen("assets/")) == 0) {
    free(name);
    return shipped;
  }
  free(shipped);
  if (!leads_out(name) && !file_is_link(path)) return name;
  free(name);
  if (mount_holds(&sources->pack, scene)) {
    report_error(report, NOWHERE, "The player never changes a pack; unzip it and play the folder.");
    return NULL;
  }
  Parts parts = {0};
  name = read_parts(world->host, path, &parts, report) ? write_parts(scene, path, &parts, report)
                                                       : NULL;
  ARRAY_EACH (part, &parts) free(part->way), text_free(&part->bytes);
  ARRAY_FREE(&parts);
  *is_copied = name != NULL;
  return name;
}
