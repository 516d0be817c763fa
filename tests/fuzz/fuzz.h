/* What the fuzz targets share. Each runs from the project's root, which is its data folder. */
#pragma once

#include "asset/assets.h"
#include "objects/registry.h"
#include "scene/reload.h"
#include "scene/scene_file.h"
#include "world/edit.h"

#include <unistd.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Unlike an assert, this is there in every build. */
#define REQUIRE(condition) ((condition) ? (void)0 : abort())

/* A file with these bytes, which goes when it is closed. */
typedef struct InputFile {
  FILE *stream;
  char path[32];
} InputFile;

static inline InputFile input_file_open(const void *bytes, size_t size) {
  InputFile file = {.stream = tmpfile()};
  REQUIRE(file.stream && fwrite(bytes, 1, size, file.stream) == size && fflush(file.stream) == 0);
  snprintf(file.path, sizeof file.path, "/dev/fd/%d", fileno(file.stream));
  return file;
}

static inline char *put_file(const char *folder, const char *name, const void *bytes, size_t size) {
  char *path = text_format("%s/%s", folder, name);
  FILE *stream = fopen(path, "wb");
  REQUIRE(stream && fwrite(bytes, 1, size, stream) == size && fclose(stream) == 0);
  return path;
}

/* For the caller to free. */
static inline char *input_string(const uint8_t *bytes, size_t size) {
  return text_format("%.*s", (int)size, (const char *)bytes);
}

/* A script gets a hundredth of a second or so. */
static inline void limit_scripts(LimitSet *limits) {
  limits->most[LIMIT_INSTRUCTIONS] = 100000;
  limits->most[LIMIT_SCRIPT_MEMORY] = limits->most[LIMIT_OBJECT_MEMORY] = 16 << 20;
}

/* Its assets outlive it, because reading the barrel takes as long as a thousand runs. */
static inline void fuzz_host_open(Host *host) {
  static Host lasting;
  if (!lasting.assets) host_init(&lasting, registry_types(), ".");
  *host = (Host){.types = lasting.types, .assets = lasting.assets, .aspect = 1};
  sources_init(&host->sources, ".");
}

static inline void fuzz_host_close(Host *host) {
  host->assets = NULL;
  host_free(host);
}

/* Loads a scene without its scripts. NULL if it is refused, which must come with a reason. */
static inline World *load_amended(Host *host, const char *path, const Value *amendments) {
  Report report = {0};
  ScriptPaths scripts = {0};
  World *world = world_create(host);
  world->amendments = value_copy(amendments);
  bool loaded =
      scene_read(world, path, NULL, &scripts, &report) && world_finish_load(world, &report);
  REQUIRE(loaded != report_failed(&report));
  report_sort(&report);
  report_print(&report, stderr);
  report_clear(&report);
  ARRAY_FREE(&scripts);
  if (loaded) return world;
  world_destroy(world);
  return NULL;
}

static inline World *load_world(Host *host, const char *path) {
  return load_amended(host, path, &(Value){0});
}

/* Plays one tick, unless the counts are so high that it would only cost time. */
static inline void play_briefly(World *world) {
  const int most_count = 300;
  ARRAY_EACH (each, &world->objects) {
    const ParamTable *table = &(*each)->type->params;
    for (int i = 0; i < table->count; i++)
      if (table->rows[i].kind == PARAM_INTEGER && object_read(*each, i)->number > most_count)
        return;
  }
  Report report = {0};
  REQUIRE(world_commit(world, &report));
  world_show_changes(world);
  world_step(world);
  world_end_tick(world);
  world_hash(world);
}
