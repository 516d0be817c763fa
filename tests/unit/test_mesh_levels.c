/* Levels of detail, held against a sphere's closed form. */
#include "asset/mesh_levels.h"
#include "mesh_files.h"

/* How far under the sphere the middles of a level's triangles are, on average. */
static double mean_depth(const Mesh *mesh, const MeshLevels *levels, int level) {
  IndexRange range = levels->levels[level].parts[0];
  double sum = 0;
  for (int i = range.first; i < range.first + range.count; i += 3) {
    Vec3 middle = {0};
    for (int k = i; k < i + 3; k++)
      middle = vec3_step(middle, get_vec3(mesh->vertices.items[levels->indices.items[k]].position),
                         1.0 / 3);
    sum += 0.5 - vec3_length(middle);
  }
  return sum / range.count * 3;
}

TEST(each_level_is_about_as_far_off_as_it_says) {
  Mesh mesh = {0};
  mesh_make_sphere(&mesh);
  MeshLevels levels = mesh_levels_make(&mesh);
  check_levels(&mesh, &levels);
  assert_true(levels.count >= 4 && levels.levels[1].error < 0.02);
  assert_true(levels.levels[levels.count - 1].index_count < mesh.indices.count / 20);
  for (int i = 1; i < levels.count; i++) {
    double depth = mean_depth(&mesh, &levels, i), error = levels.levels[i].error;
    CHECK(depth < error && depth > error / 20, "level %d is %g off, and says %g", i, depth, error);
  }
  mesh_levels_free(&levels);
  mesh_free(&mesh);
}

TEST(a_box_has_no_simpler_form) {
  Mesh mesh = {0};
  mesh_make_box(&mesh);
  MeshLevels levels = mesh_levels_make(&mesh);
  assert_int_equal(levels.count, 1);
  mesh_levels_free(&levels);
  mesh_free(&mesh);
}

/* Upright strips in a row, each of many small squares, and wider toward one end of the row. */
static void make_twigs(Mesh *mesh) {
  enum { TWIGS = 40, ROWS = 50 };
  for (int twig = 0; twig < TWIGS; twig++)
    for (int row = 0; row <= ROWS; row++) {
      uint32_t first = (uint32_t)mesh->vertices.count;
      for (int side = 0; side < 2; side++) {
        MeshVertex vertex = {.normal = {0, 0, 1}};
        vertex.position[0] = (float)(twig + side * (0.1 + 0.7 * twig / TWIGS)) / TWIGS;
        vertex.position[1] = (float)row / ROWS;
        ARRAY_PUSH(&mesh->vertices, vertex);
      }
      const uint32_t corners[] = {0, 1, 2, 1, 3, 2};
      for (int k = 0; row < ROWS && k < 6; k++) ARRAY_PUSH(&mesh->indices, first + corners[k]);
    }
  MeshPart part = {.index_count = mesh->indices.count, .vertex_count = mesh->vertices.count};
  ARRAY_PUSH(&mesh->parts, part);
  mesh_finish(mesh);
}

TEST(twigs_get_simpler_and_do_not_thin_out) {
  Mesh mesh = {0};
  make_twigs(&mesh);
  MeshLevels levels = mesh_levels_make(&mesh);
  check_levels(&mesh, &levels);
  assert_true(levels.levels[levels.count - 1].index_count < mesh.indices.count / 10);
  for (int level = 0; level < levels.count; level++) {
    IndexRange range = levels.levels[level].parts[0];
    double covered = 0; /* Seen from the front. The strips cover 0.441 m2. */
    for (int i = range.first; i < range.first + range.count; i += 3) {
      const float *a = mesh.vertices.items[levels.indices.items[i]].position,
                  *b = mesh.vertices.items[levels.indices.items[i + 1]].position,
                  *c = mesh.vertices.items[levels.indices.items[i + 2]].position;
      covered += fabsf((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
    }
    CHECK(covered > 0.33, "level %d covers %g", level, covered);
  }
  mesh_levels_free(&levels);
  mesh_free(&mesh);
}

RUN_TESTS(CASE(each_level_is_about_as_far_off_as_it_says), CASE(a_box_has_no_simpler_form),
          CASE(twigs_get_simpler_and_do_not_thin_out))
