#include "io/sources.h"

#include "io/missing_file.h"

/* Past this many, a file that is looked for in vain is not watched. */
enum { MOST_WATCHED = 20000 };

void sources_init(Sources *sources, const char *data_folder) {
  *sources = (Sources){.data_folder = memory_string(data_folder), .limits = limits_usual()};
  reach_add_data(&sources->reach, data_folder);
  reach_add_data(&sources->data, data_folder);
}

void sources_free(Sources *sources) {
  ARRAY_EACH (source, &sources->files) free(source->path);
  ARRAY_FREE(&sources->files);
  ARRAY_FREE(&sources->used);
  reach_free(&sources->reach);
  reach_free(&sources->data);
  mount_free(&sources->pack);
  ARRAY_FREE(&sources->namings);
  strings_free(&sources->naming_keys);
  strings_free(&sources->names);
  free(sources->data_folder);
}

const char *sources_intern(Sources *sources, const char *name) {
  int at = 0;
  if (!ARRAY_FIND(&sources->names, name, &at)) {
    char *copy = memory_string(name);
    ARRAY_INSERT(&sources->names, at, copy);
  }
  return sources->names.items[at];
}

static void watch(Sources *sources, const char *path, bool exists) {
  int at = 0;
  if (ARRAY_FIND(&sources->files, path, &at)) {
    sources->files.items[at].wanted = true;
  } else if (sources->files.count < MOST_WATCHED || exists) {
    Source source = {memory_string(path), file_stamp(path), true};
    ARRAY_INSERT(&sources->files, at, source);
  }
}

static UsedFile *note_use(Sources *sources, const char *path) {
  int at = 0;
  FileStamp stamp = file_stamp(path);
  if (!ARRAY_FIND(&sources->used, path, &at)) {
    UsedFile file = {sources_intern(sources, path), stamp, .order = sources->used.count};
    ARRAY_INSERT(&sources->used, at, file);
  }
  sources->has_changed |= !file_stamps_equal(sources->used.items[at].stamp, stamp);
  return &sources->used.items[at];
}

void sources_note_read(Sources *sources, const char *path) {
  note_use(sources, path)->was_read = true;
}

bool sources_open_pack(Sources *sources, const char *path, const Text *bytes, Report *report) {
  if (!mount_open(&sources->pack, path, bytes, &sources->limits, report)) return false;
  if (bytes) return true;
  /* Unlike any other file that the user names, it brings no folder with it. */
  int at = 0;
  if (!ARRAY_FIND(&sources->reach.files, sources->pack.path, &at)) {
    char *copy = memory_string(sources->pack.path);
    ARRAY_INSERT(&sources->reach.files, at, copy);
  }
  sources_note_read(sources, sources->pack.path);
  return true;
}

FileStamp sources_stamp(const Sources *sources, const char *path) {
  return mount_holds(&sources->pack, path) ? mount_stamp(&sources->pack, path) : file_stamp(path);
}

bool sources_is_file(const Sources *sources, const char *path) {
  return mount_holds(&sources->pack, path) ? mount_member(&sources->pack, path) != NULL
                                           : file_is_regular(path);
}

static bool is_within(const Reach *reach, const char *path) {
  Verdict verdict = reach_judge(reach, path);
  bool is_inside = verdict.real != NULL;
  verdict_free(&verdict);
  return is_inside;
}

Strings sources_list(const Sources *sources, const char *folder) {
  if (mount_holds(&sources->pack, folder)) return mount_list(&sources->pack, folder);
  return is_within(&sources->reach, folder) ? file_list(folder, "") : (Strings){0};
}

/* NULL if the file is not there. A link that leads out of reach is watched, since it may be mended.
 */
static UsedFile *depend_on(Sources *sources, const char *path, const Verdict *verdict) {
  bool exists = verdict->real && file_exists(path);
  if (verdict->real || verdict->by_link) watch(sources, path, exists);
  return exists ? note_use(sources, path) : NULL;
}

bool sources_probe(Sources *sources, const char *path) {
  if (strnlen(path, LONGEST_PATH) == LONGEST_PATH) return false;
  if (mount_holds(&sources->pack, path)) return sources_is_file(sources, path);
  Verdict verdict = reach_judge(&sources->reach, path);
  bool exists = depend_on(sources, path, &verdict) != NULL;
  verdict_free(&verdict);
  return exists;
}

typedef enum Finding { FOUND, NOT_FOUND, OUT_OF_REACH, LINKED_OUT_OF_REACH } Finding;

/* A pack's scripts can have the player's own name a file, or name one from nowhere. So only a file
 * of the user's may use the folders that the user has given. */
static bool is_of_pack(const Sources *sources, const char *beside) {
  return sources->pack.path &&
         (!beside || mount_holds(&sources->pack, beside) || is_within(&sources->data, beside));
}

static bool is_closed_to(const Sources *sources, const char *beside, const char *path) {
  if (!is_of_pack(sources, beside) || reach_names(&sources->reach, path)) return false;
  char *plain = memory_string(path);
  path_use_slashes(plain);
  char *inside = mount_holds(&sources->pack, path)
                     ? archive_tidy_name(path + strlen(sources->pack.path))
                     : NULL;
  bool is_open = mount_holds(&sources->pack, path)
                     ? inside != NULL
                     : is_within(&sources->data, path) && is_within(&sources->data, plain);
  free(inside);
  free(plain);
  return !is_open;
}

bool sources_confines(const Sources *sources, const char *beside, const char *name) {
  char *path = path_beside(beside, name);
  bool is_closed = is_closed_to(sources, beside, path);
  free(path);
  return is_closed;
}

char *sources_missing_cause(const Sources *sources, const char *beside, const char *name) {
  if (sources_confines(sources, beside, name)) return memory_string(MOUNT_CONFINEMENT);
  char *path = path_beside(beside, name), *cause = mount_holds(&sources->pack, path)
                                                       ? mount_missing_cause(&sources->pack, path)
                                                       : missing_file_cause(beside, name);
  free(path);
  return cause;
}

bool naming_is_near(const Naming *naming) {
  char *near = path_beside(naming->beside, naming->name), *found = memory_string(naming->path);
  path_use_slashes(near);
  path_use_slashes(found);
  bool is_near = strcmp(near, found) == 0;
  free(found);
  free(near);
  return is_near;
}

/* Returns `path`, interned. */
static const char *note_naming(Sources *sources, const char *beside, const char *name,
                               const char *path) {
  path = sources_intern(sources, path);
  if (!sources->notes_namings) return path;
  char *key = text_format("%s\n%s\n%s", beside ? beside : "", name, path);
  int at = 0;
  if (ARRAY_FIND(&sources->naming_keys, key, &at)) {
    free(key);
    return path;
  }
  ARRAY_INSERT(&sources->naming_keys, at, key);
  Naming naming = {beside ? sources_intern(sources, beside) : NULL, sources_intern(sources, name),
                   path};
  ARRAY_PUSH(&sources->namings, naming);
  return path;
}

/* May turn the path's backslashes into slashes. */
static Finding look_at(Sources *sources, const char *beside, char *path, bool may_be_pipe) {
  if (strnlen(path, LONGEST_PATH) == LONGEST_PATH || is_closed_to(sources, beside, path))
    return NOT_FOUND;
  if (mount_holds(&sources->pack, path)) {
    path_use_slashes(path + strlen(sources->pack.path));
    return sources_is_file(sources, path) ? FOUND : NOT_FOUND;
  }
  if (strchr(path, '\\') && !sources_probe(sources, path)) path_use_slashes(path);
  Verdict verdict = reach_judge(&sources->reach, path);
  bool usable = depend_on(sources, path, &verdict) && (may_be_pipe || file_is_regular(path));
  Finding finding = usable            ? FOUND
                    : verdict.real    ? NOT_FOUND
                    : verdict.by_link ? LINKED_OUT_OF_REACH
                                      : OUT_OF_REACH;
  verdict_free(&verdict);
  return finding;
}

/* A link that leads out may hide a file of the data folder, which must not silently stand in. */
static const char *find(Sources *sources, const char *beside, const char *folder, const char *name,
                        bool gives_refused) {
  if (strnlen(name, LONGEST_PATH) == LONGEST_PATH) return NULL;
  char *near = path_beside(beside, name),
       *shipped = text_format("%s/%s%s", sources->data_folder, folder, name);
  path_adopt(shipped);
  Finding finding = look_at(sources, beside, near, !beside && reach_names(&sources->reach, near));
  const char *found = finding == FOUND ? near : NULL;
  if (!found && finding != LINKED_OUT_OF_REACH && !path_root_length(name) &&
      look_at(sources, beside, shipped, false) == FOUND)
    found = shipped;
  bool leads_out = finding == LINKED_OUT_OF_REACH ||
                   (finding == OUT_OF_REACH &&
                    (path_root_length(name) || name[0] == '\\' || strstr(name, "..")));
  if (found)
    found = note_naming(sources, beside, name, found);
  else if (gives_refused && leads_out)
    found = sources_intern(sources, near);
  free(shipped);
  free(near);
  return found;
}

const char *sources_find_in(Sources *sources, const char *beside, const char *folder,
                            const char *name) {
  return find(sources, beside, folder, name, true);
}

const char *sources_find(Sources *sources, const char *beside, const char *name) {
  return find(sources, beside, "", name, false);
}

const char *sources_find_beside(Sources *sources, const char *beside, const char *name,
                                const char **tried) {
  char *near = path_beside(beside, name);
  bool is_found = look_at(sources, beside, near, false) == FOUND;
  *tried = is_closed_to(sources, beside, near) ? NULL : sources_intern(sources, near);
  free(near);
  return is_found ? note_naming(sources, beside, name, *tried) : NULL;
}

const char *sources_require(Sources *sources, Place named_at, const char *name, Report *report) {
  const char *found = sources_find(sources, named_at.file, name);
  if (found) return found;
  if (strnlen(name, LONGEST_PATH) == LONGEST_PATH) {
    report_error(report, named_at, "\"%.40s...\" is too long to be a file's name", name);
    return NULL;
  }
  if (sources_confines(sources, named_at.file, name)) {
    report_error(report, named_at, "\"%s\" is refused" MOUNT_CONFINEMENT, name);
    return NULL;
  }
  char *path = path_beside(named_at.file, name), *plain = memory_string(path);
  path_use_slashes(plain);
  if (sources_admit(sources, named_at, plain, report) &&
      sources_admit(sources, named_at, path, report)) {
    char *cause = sources_missing_cause(sources, named_at.file, name);
    report_error(report, named_at,
                 "cannot find the file \"%s\", here or in the player's data folder%s", path, cause);
    free(cause);
  }
  free(plain);
  free(path);
  return NULL;
}

bool sources_admit(const Sources *sources, Place named_at, const char *path, Report *report) {
  if (mount_holds(&sources->pack, path)) return true;
  Verdict verdict = reach_judge(&sources->reach, path);
  bool admitted = verdict.real || verdict_refuse(&verdict, path, named_at, report);
  verdict_free(&verdict);
  return admitted;
}

static bool read_packed(const Sources *sources, const char *path, Limit limit, Text *bytes,
                        Report *report) {
  const ZipMember *member = mount_member(&sources->pack, path);
  Place place = {.file = path};
  if (!member) return report_error(report, place, "the pack does not hold this file");
  if (member->bytes.length > sources->limits.most[limit])
    return report_error(report, place, "the file is over %s",
                        limit_describe(&sources->limits, limit).text);
  if (!memory_has_room(member->bytes.length))
    return report_error(report, place, OUT_OF_MEMORY " to read the file");
  text_reserve(bytes, member->bytes.length);
  text_add(bytes, member->bytes.data, member->bytes.length);
  return true;
}

bool sources_read(Sources *sources, const char *path, Limit limit, Text *bytes, Report *report) {
  if (mount_holds(&sources->pack, path)) return read_packed(sources, path, limit, bytes, report);
  Verdict verdict = reach_judge(&sources->reach, path);
  Report failure = {0};
  Place place = {.file = path};
  UsedFile *used = depend_on(sources, path, &verdict);
  if (used) used->was_read = true;
  bool read = verdict.real
                  ? file_read_within(verdict.real, &sources->limits, limit, bytes, &failure) ||
                        report_error(report, place, "%s", failure.problems.items->message)
                  : verdict_refuse(&verdict, path, place, report);
  report_clear(&failure);
  verdict_free(&verdict);
  return read;
}

static bool refuse_zero_byte(const char *path, const Text *text, Report *report) {
  Place place = {.file = path, .line = 1};
  for (const char *at = text->data; *at; at++) place.line += *at == '\n';
  return report_error(report, place, ZERO_BYTE_MESSAGE);
}

bool sources_read_text(Sources *sources, const char *path, Text *text, Report *report) {
  const char starts_bytecode = '\033';
  if (!sources_read(sources, path, LIMIT_TEXT_FILE, text, report)) return false;
  bool read = memory_has_room(3 * text->length) ||
              report_error(report, (Place){.file = path}, OUT_OF_MEMORY " to read the file");
  if (read) text_decode(text);
  if (read && strlen(text->data) < text->length && text->data[0] != starts_bytecode)
    read = refuse_zero_byte(path, text, report);
  if (!read) text_free(text);
  return read;
}

bool sources_begin_load(Sources *sources, Report *report) {
  ARRAY_EACH (source, &sources->files) {
    source->stamp = file_stamp(source->path);
    source->wanted = false;
  }
  const char *zip = sources->pack.path;
  if (!zip || !reach_names(&sources->reach, zip)) return true;
  watch(sources, zip, true);
  return file_stamps_equal(sources->pack.stamp, file_stamp(zip)) ||
         sources_open_pack(sources, sources_intern(sources, zip), NULL, report);
}

void sources_commit_load(Sources *sources) {
  for (int i = sources->files.count - 1; i >= 0; i--) {
    if (sources->files.items[i].wanted) continue;
    free(sources->files.items[i].path);
    ARRAY_CLOSE_GAP(&sources->files, i);
  }
}
