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
      middle = vec3_step(middle, vec3_from(mesh->vertices.items[levels->indices.items[k]].position),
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

RUN_TESTS(CASE(each_level_is_about_as_far_off_as_it_says), CASE(a_box_has_no_simpler_form))
