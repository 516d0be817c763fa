#include "io/reach.h"

enum { MOST_LINKS = 40 }; /* As in Linux. */

static const char *const PROJECT_FOLDERS[] = {"scenes", "scripts", "shaders", "assets"};

static bool has(const Strings *strings, const char *string) {
  return ARRAY_FIND(strings, string, &(int){0});
}

static bool has_path(const Strings *strings, const char *string) {
  ARRAY_EACH (each, strings) {
    if (paths_are_same(*each, string)) return true;
  }
  return false;
}

static void add(Strings *strings, const char *string) {
  int at = 0;
  if (ARRAY_FIND(strings, string, &at)) return;
  char *copy = memory_string(string);
  ARRAY_INSERT(strings, at, copy);
}

/* In this file a root has no slash at its end, as in "" and "C:", so that every folder is followed
 * by a slash and a name. */
static bool is_within(const Reach *reach, const char *real) {
  ARRAY_EACH (folder, &reach->folders) {
    size_t length = strlen(*folder);
    if (strncmp(real, *folder, length) != 0) continue;
    if (real[length] == '/' || (!real[length] && (!length || file_is_folder(real)))) return true;
  }
  return false;
}

/* Whether it is a folder on the way to one within reach, and out of reach itself. No scene can turn
 * that into a link, so the system need not be asked about it again for each file. */
static bool is_above(const Reach *reach, const Text *real) {
  ARRAY_EACH (folder, &reach->folders) {
    if (strncmp(*folder, real->data, real->length) == 0 && (*folder)[real->length] == '/')
      return !is_within(reach, real->data);
  }
  return false;
}

/* A path being followed a name at a time, as the system would. A name that is not there counts as a
 * folder. */
typedef struct Walk {
  const Reach *reach; /* That it is judged by, or NULL. */
  Text here, ahead;
  size_t root; /* How much of `here` it is. */
  size_t next; /* In `ahead`. */
  int links;
  bool is_lost;    /* In a circle of links, or too deep to tell a link from a folder. */
  bool is_at_link; /* The next step follows it. */
} Walk;

/* Goes to the root of a path, and returns the rest of it. */
static const char *walk_from_root(Walk *walk, const char *path) {
  walk->root = path_root_length(path);
  walk->root -= walk->root && path[walk->root - 1] == '/';
  walk->here.length = 0;
  text_add(&walk->here, path, walk->root);
  return path + walk->root;
}

/* It has looked at nothing yet. A drive may stand for a folder elsewhere, as a link does. */
static Walk walk_begin(const char *path) {
  char *whole = path_from_root(path);
  Walk walk = {.is_lost = !whole};
  text_put(&walk.ahead, walk_from_root(&walk, whole ? whole : path));
  walk.is_at_link = walk.root > 0;
  free(whole);
  return walk;
}

static const char *walk_rest(const Walk *walk) { return walk->ahead.data + walk->next; }

static void cut_at_last_slash(Text *path, size_t root) {
  const char *slash = strrchr(path->data + root, '/');
  path->length = slash ? (size_t)(slash - path->data) : root;
  path->data[path->length] = '\0';
}

static bool starts_with_parent(const char *rest) {
  rest += strspn(rest, "/");
  return strcspn(rest, "/") == 2 && strncmp(rest, "..", 2) == 0;
}

static void follow_link(Walk *walk) {
  char *target = link_read(walk->here.data);
  if (!target) return;
  cut_at_last_slash(&walk->here, walk->root);
  text_splice(&walk->ahead, 0, walk->next,
              path_root_length(target) ? walk_from_root(walk, target) : target);
  free(target);
  walk->next = 0;
  walk->is_lost = ++walk->links > MOST_LINKS;
}

/* Goes on to the next name, which may be a link's. False at the end. */
static bool walk_step(Walk *walk) {
  if (walk->is_at_link) follow_link(walk);
  walk->next += strspn(walk_rest(walk), "/");
  const char *name = walk_rest(walk);
  size_t length = strcspn(name, "/");
  if (!length || walk->is_lost) return false;
  if (starts_with_parent(name))
    cut_at_last_slash(&walk->here, walk->root);
  else if (length > 1 || name[0] != '.')
    text_printf(&walk->here, "/%.*s", (int)length, name);
  walk->next += length;
  walk->is_lost = walk->here.length >= LONGEST_PATH;
  char *target =
      walk->reach && is_above(walk->reach, &walk->here) ? NULL : link_read(walk->here.data);
  walk->is_at_link = target != NULL;
  free(target);
  return true;
}

/* NULL if the path leads nowhere. `passed`, unless NULL, gets each place on the way. */
static char *resolve(const char *path, Strings *passed) {
  Walk walk = walk_begin(path);
  for (bool goes_on = true; goes_on; goes_on = walk_step(&walk)) {
    char *root = text_format("%.*s", (int)walk.root, walk.here.data);
    if (passed) add(passed, root), add(passed, walk.here.data);
    free(root);
  }
  text_free(&walk.ahead);
  if (walk.is_lost) text_free(&walk.here);
  return walk.here.data;
}

char *path_resolve(const char *path) {
  char *real = resolve(path, NULL);
  if (real && real[0]) return real;
  char *other = memory_string(real ? "/" : path);
  free(real);
  return other;
}

void reach_add_folder(Reach *reach, const char *folder) {
  char *real = resolve(folder, &reach->passed);
  if (real) add(&reach->folders, real);
  free(real);
}

/* NULL for a stream such as /dev/stdin, whose neighbors are no files of the user's. */
static char *add_folder_of(Reach *reach, const char *path) {
  char *folder = path_beside(path, "."), *real = resolve(folder, &reach->passed);
  free(folder);
  if (real && !folder_holds_streams(real)) {
    add(&reach->folders, real);
    return real;
  }
  free(real);
  return NULL;
}

void reach_add_file(Reach *reach, const char *path) {
  add(&reach->files, path);
  free(add_folder_of(reach, path));
}

/* The folders beside `scenes` are not the user's word, so a link in their place leads out. */
static void add_scene_folders(Reach *reach, const char *path) {
  char *real = add_folder_of(reach, path);
  for (char *slash; real && (slash = strrchr(real, '/'));) {
    *slash = '\0';
    if (strcmp(slash + 1, PROJECT_FOLDERS[0]) != 0) continue;
    for (int i = 0; i < COUNT_OF(PROJECT_FOLDERS); i++) {
      char *beside = text_format("%s/%s", real, PROJECT_FOLDERS[i]);
      add(&reach->folders, beside);
      free(beside);
    }
  }
  free(real);
}

void reach_add_scene(Reach *reach, const char *path) {
  add(&reach->files, path);
  free(resolve(".", &reach->passed)); /* Names in the console and in a recording start there. */
  add_scene_folders(reach, path);
  char *real = path_real(path);
  if (real && file_is_regular(real)) add_scene_folders(reach, real);
  free(real);
}

void reach_add_data(Reach *reach, const char *data_folder) {
  for (int i = 0; i < COUNT_OF(PROJECT_FOLDERS); i++) {
    char *folder = text_format("%s/%s", data_folder, PROJECT_FOLDERS[i]);
    reach_add_folder(reach, folder);
    free(folder);
  }
}

bool reach_names(const Reach *reach, const char *path) { return has(&reach->files, path); }

void reach_free(Reach *reach) {
  strings_free(&reach->folders);
  strings_free(&reach->files);
  strings_free(&reach->passed);
}

/* The folder that the rest of a path names from `here`, as it is written, up to any "..". */
static char *folder_ahead(const Walk *walk) {
  Text folder = {0};
  text_printf(&folder, "%s%s", walk->here.data, walk_rest(walk));
  char *parent = strstr(folder.data + walk->here.length, "/../");
  if (parent)
    *parent = '\0';
  else
    cut_at_last_slash(&folder, walk->root);
  if (folder.length == walk->root) text_put(&folder, "/");
  return folder.data;
}

Verdict reach_judge(const Reach *reach, const char *path) {
  if (reach->is_boundless || reach_names(reach, path))
    return (Verdict){.real = memory_string(path)};
  Verdict verdict = {0};
  Walk walk = walk_begin(path);
  walk.reach = reach;
  /* The last so many bytes ahead are the scene's own words. Before them come the current folder,
   * and the targets of links that lie out of its reach. */
  size_t written = strlen(path);
  /* Windows gives the user's name to any machine whose files it is asked about. */
  bool is_detour = path_is_remote(walk.here.data) && !has_path(&reach->passed, walk.here.data);
  while (!is_detour && walk_step(&walk)) {
    size_t left = strlen(walk_rest(&walk));
    bool is_inside = is_within(reach, walk.here.data);
    verdict.by_link |= is_inside && walk.is_at_link;
    if (walk.is_at_link && (is_inside || left < written)) written = is_inside ? SIZE_MAX : left;
    if (is_inside || walk.here.length == walk.root || has(&reach->passed, walk.here.data)) continue;
    if (!verdict.lacks && left <= written) verdict.lacks = folder_ahead(&walk);
    /* Coming back out of a folder would tell that it is there. */
    is_detour = left <= written && starts_with_parent(walk_rest(&walk));
  }
  if (!is_detour && !walk.is_lost && is_within(reach, walk.here.data))
    verdict.real = memory_string(walk.here.length ? walk.here.data : "/");
  else if (!verdict.lacks && !walk.is_lost)
    verdict.lacks = folder_ahead(&walk);
  text_free(&walk.here);
  text_free(&walk.ahead);
  return verdict;
}

void verdict_free(Verdict *verdict) {
  free(verdict->real);
  free(verdict->lacks);
}

/* As one word of a shell's. */
static void put_quoted(Text *text, const char *word) {
  const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789/._-+";
  const char *quote = word[strspn(word, plain)] ? "'" : "";
  text_put(text, quote);
  for (; *word; word++) *word == '\'' ? text_put(text, "'\\''") : text_add(text, word, 1);
  text_put(text, quote);
}

bool verdict_refuse(const Verdict *verdict, const char *path, Place place, Report *report) {
  if (!verdict->lacks)
    return report_error(report, place,
                        "cannot find the file \"%s\": its links go round in a circle, or its "
                        "folders lie too deep or are gone",
                        path);
  Text folder = {0};
  put_quoted(&folder, verdict->lacks);
  report_error(
      report, place,
      "\"%s\" %s outside the folders that this scene may read; to let it, give " ALLOW_OPTION " %s",
      path, verdict->by_link ? "leads through a link to a place" : "is", folder.data);
  text_free(&folder);
  return false;
}
