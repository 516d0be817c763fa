/* Reads a scene file and those that it extends, and lays each over its base. It makes no objects.
 */
#pragma once

#include "scene/settings.h"
#include "world/world.h"

enum { DEEPEST_EXTENDS = 16 };

/* A value, and the file that it stands in. */
typedef struct Entry {
  const Value *value;
  const char *file;
} Entry;

/* An object, merged from every file that speaks of it. */
typedef struct Merged {
  const char *name;
  Entry object, type;
  ARRAY(Entry) params;
  int layer; /* Of the last of those files, counted from the first base. */
} Merged;

typedef struct Merge {
  World *world;
  Report *report;
  Value documents[DEEPEST_EXTENDS];
  const char *paths[DEEPEST_EXTENDS];
  FileStamp stamps[DEEPEST_EXTENDS];
  SceneSettings settings;
  Place period_place;
  size_t bytes;                   /* That parsing the documents took. */
  ARRAY(Merged) objects, removed; /* Sorted by name. */
  int layer;
  Entry scripts;
  int warnings;
} Merge;

static inline Place entry_place(Entry entry) {
  return (Place){entry.file, entry.value->span.line, entry.value->span.column};
}
static inline Place entry_key_place(Entry entry) {
  return (Place){entry.file, entry.value->span.key_line, entry.value->span.key_column};
}

/* The file that `name` means: itself, as seen from the file `beside`, or a shipped scene. NULL if
 * there is neither. */
const char *scene_locate(Sources *sources, const char *beside, const char *name);
/* Returns false when the scene cannot be made sense of. Either way, end with merge_finish. */
bool merge_files(Merge *merge, World *world, const char *path, Report *report);
/* Gives the world its documents, and frees the rest. */
void merge_finish(Merge *merge);
/* Unless the value is of this kind, reports that `subject` must be `wanted`. */
bool merge_expect(const Merge *merge, Entry entry, ValueKind kind, const char *subject,
                  const char *wanted);
