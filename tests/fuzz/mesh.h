/* What the targets for meshes share. A reader goes by a file's name, so theirs are real files. */
#pragma once

#include "fuzz.h"
#include "tests/unit/mesh_rules.h"

/* The input is the mesh. With a `companion`, what follows its first zero byte is that file. */
static inline int fuzz_mesh(const char *name, const char *companion, const uint8_t *bytes,
                            size_t size) {
  char folder[] = "/tmp/eelgrass-XXXXXX";
  REQUIRE(mkdtemp(folder));
  const uint8_t *zero = companion ? memchr(bytes, 0, size) : NULL;
  size_t own = zero ? (size_t)(zero - bytes) : size;
  char *path = put_file(folder, name, bytes, own),
       *other = zero ? put_file(folder, companion, zero + 1, size - own - 1) : NULL;
  Sources sources;
  sources_init(&sources, folder);
  reach_add_folder(&sources.reach, folder);
  sources.limits.most[LIMIT_ASSET_MEMORY] = 16 << 20;
  sources.limits.most[LIMIT_TRIANGLES] = 20000;

  Mesh mesh = {0};
  ReadFiles files = {0};
  Report report = {0};
  bool read =
      mesh_read(&mesh, &sources, path, sources.limits.most[LIMIT_ASSET_MEMORY], &files, &report);
  REQUIRE(read != report_failed(&report));
  ARRAY_EACH (problem, &report.problems) REQUIRE(problem->file);
  if (read) {
    check_mesh(&mesh);
    MeshLevels levels = mesh_levels_make(&mesh);
    check_levels(&mesh, &levels);
    mesh_levels_free(&levels);
  }

  mesh_free(&mesh);
  ARRAY_FREE(&files);
  report_clear(&report);
  sources_free(&sources);
  REQUIRE(remove(path) == 0 && (!other || remove(other) == 0) && rmdir(folder) == 0);
  free(path);
  free(other);
  return 0;
}
