#include "base/sources.h"

#include "base/missing_file.h"

#include <limits.h>

/* Past this many, a file that is looked for in vain is not watched. */
enum { MOST_WATCHED = 20000 };

void sources_init(Sources *sources, const char *data_folder) {
  *sources = (Sources){.data_folder = memory_string(data_folder), .limits = limits_usual()};
}

void sources_free(Sources *sources) {
  ARRAY_EACH (source, &sources->files) free(source->path);
  ARRAY_FREE(&sources->files);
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

bool sources_probe(Sources *sources, const char *path) {
  if (strnlen(path, PATH_MAX) == PATH_MAX) return false;
  int at = 0;
  if (ARRAY_FIND(&sources->files, path, &at)) {
    sources->files.items[at].wanted = true;
  } else if (sources->files.count < MOST_WATCHED || file_exists(path)) {
    Source source = {memory_string(path), file_stamp(path), true};
    ARRAY_INSERT(&sources->files, at, source);
  }
  return file_exists(path);
}

static const char *probe_and_free(Sources *sources, char *path, bool regular) {
  if (!file_exists(path)) path_use_slashes(path);
  bool usable = sources_probe(sources, path) && (!regular || file_is_regular(path));
  const char *found = usable ? sources_intern(sources, path) : NULL;
  free(path);
  return found;
}

const char *sources_find_in(Sources *sources, const char *beside, const char *folder,
                            const char *name) {
  if (strnlen(name, PATH_MAX) == PATH_MAX) return NULL;
  const char *found = probe_and_free(sources, path_beside(beside, name), beside != NULL);
  if (found || name[0] == '/') return found;
  return probe_and_free(sources, text_format("%s/%s%s", sources->data_folder, folder, name), true);
}

const char *sources_find(Sources *sources, const char *beside, const char *name) {
  return sources_find_in(sources, beside, "", name);
}

const char *sources_require(Sources *sources, Place named_at, const char *name, Report *report) {
  const char *found = sources_find(sources, named_at.file, name);
  if (found) return found;
  if (strnlen(name, PATH_MAX) == PATH_MAX) {
    report_error(report, named_at, "\"%.40s...\" is too long to be a file's name", name);
    return NULL;
  }
  char *path = path_beside(named_at.file, name), *cause = missing_file_cause(named_at.file, name);
  report_error(report, named_at,
               "cannot find the file \"%s\", here or in the player's data folder%s", path, cause);
  free(cause);
  free(path);
  return NULL;
}

static bool refuse_zero_byte(const char *path, const Text *text, Report *report) {
  Place place = {.file = path, .line = 1};
  for (const char *at = text->data; *at; at++) place.line += *at == '\n';
  return report_error(report, place, ZERO_BYTE_MESSAGE);
}

bool sources_read_text(Sources *sources, const char *path, Text *text, Report *report) {
  const char starts_bytecode = '\033';
  sources_probe(sources, path);
  if (!file_read_within(path, &sources->limits, LIMIT_TEXT_FILE, text, report)) return false;
  bool read = memory_has_room(3 * text->length) ||
              report_error(report, (Place){.file = path}, OUT_OF_MEMORY " to read the file");
  if (read) text_decode(text);
  if (read && strlen(text->data) < text->length && text->data[0] != starts_bytecode)
    read = refuse_zero_byte(path, text, report);
  if (!read) text_free(text);
  return read;
}

void sources_begin_load(Sources *sources) {
  ARRAY_EACH (source, &sources->files) {
    source->stamp = file_stamp(source->path);
    source->wanted = false;
  }
}

void sources_commit_load(Sources *sources) {
  for (int i = sources->files.count - 1; i >= 0; i--) {
    if (sources->files.items[i].wanted) continue;
    free(sources->files.items[i].path);
    ARRAY_CLOSE_GAP(&sources->files, i);
  }
}
