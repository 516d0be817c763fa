#include "base/sources.h"

#include <string.h>

enum { MOST_TEXT_BYTES = 32 << 20 };

void sources_init(Sources *sources, const char *data_folder) {
  *sources = (Sources){.data_folder = memory_string(data_folder)};
}

void sources_free(Sources *sources) {
  ARRAY_EACH (source, &sources->files) free(source->path);
  ARRAY_FREE(&sources->files);
  strings_free(&sources->names);
  free(sources->data_folder);
}

const char *sources_intern(Sources *sources, const char *name) {
  ARRAY_EACH (known, &sources->names) {
    if (strcmp(*known, name) == 0) return *known;
  }
  char *copy = memory_string(name);
  ARRAY_PUSH(&sources->names, copy);
  return copy;
}

bool sources_probe(Sources *sources, const char *path) {
  ARRAY_EACH (source, &sources->files) {
    if (strcmp(source->path, path) != 0) continue;
    source->wanted = true;
    return file_exists(path);
  }
  ARRAY_PUSH(&sources->files, (Source){memory_string(path), file_stamp(path), true});
  return file_exists(path);
}

static const char *probe_and_free(Sources *sources, char *path) {
  /* A scene made on Windows separates folders with backslashes. */
  if (!file_exists(path))
    for (char *mark = strchr(path, '\\'); mark; mark = strchr(mark, '\\')) *mark = '/';
  const char *found = sources_probe(sources, path) ? sources_intern(sources, path) : NULL;
  free(path);
  return found;
}

const char *sources_find(Sources *sources, const char *beside, const char *name) {
  const char *found = probe_and_free(sources, path_beside(beside, name));
  if (found || name[0] == '/') return found;
  return probe_and_free(sources, text_format("%s/%s", sources->data_folder, name));
}

const char *sources_require(Sources *sources, Place named_at, const char *name, Report *report) {
  const char *found = sources_find(sources, named_at.file, name);
  if (found) return found;

  char *path = path_beside(named_at.file, name), *folder = path_beside(path, ".");
  Strings neighbors = file_list(folder, "");
  Suggestion suggestion = {.typed = path_name(name)};
  ARRAY_EACH (neighbor, &neighbors) suggestion_offer(&suggestion, *neighbor);
  report_error(
      report, named_at, "cannot find the file \"%s\", here or in the player's data folder%s", path,
      suggestion_is_close(&suggestion) && suggestion.distance < 3 ? suggestion_hint(&suggestion)
                                                                  : "");
  strings_free(&neighbors);
  free(folder);
  free(path);
  return NULL;
}

bool sources_read_text(Sources *sources, const char *path, Text *text, Report *report) {
  sources_probe(sources, path);
  if (!file_read(path, MOST_TEXT_BYTES, text, report)) return false;
  text_decode(text);
  return true;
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
    ARRAY_REMOVE(&sources->files, i);
  }
}
