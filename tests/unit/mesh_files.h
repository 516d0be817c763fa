/* A folder to write meshes into, and to read them back from. */
#pragma once

#include "asset/mesh.h"
#include "mesh_rules.h"
#include "scratch.h"

typedef struct Shelf {
  Sources sources;
  Mesh mesh; /* The latest. */
  Report report;
} Shelf;

static inline int shelf_open(void **state) {
  Shelf *shelf = *state = NEW(Shelf, 1);
  scratch_open(&shelf->sources);
  return 0;
}

static inline int shelf_close(void **state) {
  Shelf *shelf = *state;
  mesh_free(&shelf->mesh);
  report_clear(&shelf->report);
  scratch_close(&shelf->sources);
  free(shelf);
  return 0;
}

#define SHELF_TEST(name)                                                                           \
  static void name##_on(Shelf *shelf);                                                             \
  static void name(void **state) { name##_on(*state); }                                            \
  static void name##_on(Shelf *shelf)
#define SHELF_CASE(name) cmocka_unit_test_setup_teardown(name, shelf_open, shelf_close)

static inline const char *shelf_put(Shelf *shelf, const char *name, const char *bytes,
                                    size_t size) {
  char *made = text_format("%s/%s", shelf->sources.data_folder, name);
  const char *path = sources_intern(&shelf->sources, made);
  free(made);
  FILE *stream = fopen(path, "wb");
  assert_true(stream && fwrite(bytes, 1, size, stream) == size && fclose(stream) == 0);
  return path;
}

/* NULL if it is refused. */
static inline const Mesh *shelf_read_path(Shelf *shelf, const char *path) {
  ReadFiles files = {0};
  mesh_free(&shelf->mesh);
  report_clear(&shelf->report);
  bool read = mesh_read(&shelf->mesh, &shelf->sources, path,
                        shelf->sources.limits.most[LIMIT_ASSET_MEMORY], &files, &shelf->report);
  ARRAY_FREE(&files);
  if (read) check_mesh(&shelf->mesh);
  return read ? &shelf->mesh : NULL;
}

static inline const Mesh *shelf_read(Shelf *shelf, const char *name, const char *text) {
  return shelf_read_path(shelf, shelf_put(shelf, name, text, strlen(text)));
}

static inline const Mesh *shelf_read_seed(Shelf *shelf, const char *name) {
  char *path = text_format("tests/fuzz/seeds/glb/%s.glb", name);
  reach_add_file(&shelf->sources.reach, path);
  const Mesh *mesh = shelf_read_path(shelf, path);
  free(path);
  return mesh;
}

static inline const Mesh *shelf_require(const Shelf *shelf, const Mesh *mesh) {
  CHECK(mesh, "it is refused: %s", shelf->report.problems.items->message);
  return mesh;
}

static inline void shelf_check_refused(const Shelf *shelf, const Mesh *mesh, const char *cause) {
  CHECK(!mesh, "it is not refused for \"%s\"", cause);
  CHECK_HAS(shelf->report.problems.items->message, cause);
  CHECK_HAS(shelf->report.problems.items->file, "/a.");
}

static inline const MeshVertex *vertex_of(const Mesh *mesh, int index) {
  return &mesh->vertices.items[mesh->indices.items[index]];
}

static inline Vec3 corner(const Mesh *mesh, int index) {
  return get_vec3(vertex_of(mesh, index)->position);
}

/* Toward its front. */
static inline Vec3 face_area(const Mesh *mesh, int face) {
  Vec3 a = corner(mesh, 3 * face), b = corner(mesh, 3 * face + 1), c = corner(mesh, 3 * face + 2);
  return vec3_scale(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), 0.5);
}
