/* OBJ files as data. */
#include "mesh_files.h"

#define POINTS "v 0 0 0\nv 0.5 0 0\nv 0 -0.5 0\n"

static const Mesh *load(Shelf *shelf, const char *text) {
  return shelf_require(shelf, shelf_read(shelf, "a.obj", text));
}

/* The corner that comes second has the UV (1, 0.25). */
static const Material *paint(Shelf *shelf, const char *lines) {
  char *text = text_format("newmtl other\nKd 0 0 0\nnewmtl old paint \n%s", lines);
  shelf_put(shelf, "my paints.mtl", text, strlen(text));
  free(text);
  return &load(shelf, "mtllib my paints.mtl\n" POINTS "vt 0 0\nvt 1 0.25\nusemtl  old paint\n"
                      "f 1/1 2/2 3/1")
              ->parts.items->material;
}

SHELF_TEST(every_spelling_gives_the_same_mesh) {
  const char *const spellings[] = {
      "  v 0 0 0\n\tv\t0.5\t0 0\n v 0 -0.5 0  \n    f  1 2\t3 ",
      "v 0. -0 +0\nv .5 0 0\nv 0 -.5 0\nf 1 2 3",
      "v 0 0 0\nv 5e-1 0 0\nv 0 -0.05E+1 0\nf 1 2 3",
      "v 0 0 0\nv 0,5 0 0\nv 0, -0.5, 0\nf 1 2 3",
      "v 0 0 0 1\nv 1 0 0 2\nv 0 -0.5 0\nf 1 2 3",
      "\xEF\xBB\xBFv 0 0 0\r\nv 0.5 \\\r\n 0 0\rv 0 -0.5 0 # tip\r\n# C:\\\nf 1 \\\n2 3 # last",
      "v 9 9 9\n" POINTS "f -3 -2 -1\nv 9 9 9",
      "f 1 2 3\n" POINTS,
      POINTS "o\ng a b\ns off\nvn nan -nan(ind) 0\nl 1 2\np 1\nf 1 2\nf 1/1/1 2/1/1 3/1/1"};
  for (int i = 0; i < COUNT_OF(spellings); i++) {
    const Mesh *mesh = load(shelf, spellings[i]);
    assert_int_equal(mesh->indices.count, 3);
    const Vec3 expected[] = {{0, 0, 0}, {0.5, 0, 0}, {0, -0.5, 0}};
    for (int k = 0; k < 3; k++) CHECK_SAME_POINT(corner(mesh, k), expected[k], 0);
    CHECK_NEAR(mesh->vertices.items->normal[2], -1, 0);
    assert_int_equal(mesh->colors.count, 0);
  }
}

SHELF_TEST(mistakes_have_their_line) {
  const char *const cases[][2] = {
      {"v 1 2", "needs 3 numbers"},   {"v 1 2 3m", "\"3m\""},
      {"v 1e99 0 0", "not a finite"}, {"f 1 2 x", "whole numbers"},
      {"f 0 1 2", "count from 1"},    {"f -1 -2 -4", "not there"},
      {"v 1 1 1 0", "not a finite"},  {"f 1 2 4294967297", "not there"}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    char *text = text_format(POINTS "f 1 \\\r\n 2 3\n%s\n", cases[i][0]);
    shelf_check_refused(shelf, shelf_read(shelf, "a.obj", text), cases[i][1]);
    assert_int_equal(shelf->report.problems.items->line, 6);
    free(text);
  }
  shelf_check_refused(shelf, shelf_read(shelf, "a.stl", "solid a"), "Blender");
}

SHELF_TEST(vertex_colors_are_srgb_from_0_to_1_or_to_255) {
  const char *const texts[] = {"v 0 0 0\nv 1 0 0 1 0.2 0\nv 0 1 0\nf 1 2 3",
                               "v 0 0 0\nv 1 0 0 255 51 0\nv 0 1 0\nf 1 2 3"};
  for (int i = 0; i < COUNT_OF(texts); i++) {
    const Mesh *mesh = load(shelf, texts[i]);
    CHECK_SAME_POINT(corner(mesh, 1), ((Vec3){1, 0, 0}), 0);
    for (int k = 0; k < 3; k++)
      CHECK_SAME_POINT(get_vec3(mesh->colors.items[mesh->indices.items[k]].rgba),
                       (k == 1 ? (Vec3){1, 0.0331, 0} : (Vec3){1, 1, 1}), 1e-4);
  }
}

SHELF_TEST(opacity_by_number_and_by_map) {
  const struct {
    const char *lines;
    double alpha;
    AlphaMode mode;
    bool has_map;
  } cases[] = {{"d .25", 0.25, ALPHA_BLEND, false},
               {"  Tr 0.25", 0.75, ALPHA_BLEND, false},
               {"d 1\nTr 0.5", 1, ALPHA_MASK, false},
               {"Tr 1", 1, ALPHA_MASK, false},
               {"map_Kd a.png\nmap_d a.png", 1, ALPHA_MASK, false},
               {"map_Kd a.png\nmap_d b.png", 1, ALPHA_BLEND, true}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    const Material *material = paint(shelf, cases[i].lines);
    CHECK_NEAR(material->alpha, cases[i].alpha, 1e-9);
    assert_int_equal(material->alpha_mode, cases[i].mode);
    assert_int_equal(map_is_given(&material->maps[MAP_OPACITY]), cases[i].has_map);
  }
}

SHELF_TEST(a_map_is_scaled_and_then_moved) {
  const Material *material = paint(shelf, "map_kd -o .5 0.125 -s 2 3 -clamp on 2  b.png");
  assert_string_equal(material->maps[MAP_COLOR].name, "2  b.png");
  assert_int_equal(material->maps[MAP_COLOR].sampler.wrap_v, WRAP_CLAMP);
  CHECK_NEAR(vertex_of(&shelf->mesh, 1)->u, 2.5, 0);
  CHECK_NEAR(1 - vertex_of(&shelf->mesh, 1)->v, 0.875, 0);

  /* Maps that differ keep their own. */
  const MapSource *map = &paint(shelf, "map_Kd a.png\nnorm -s 4 2 1 b.png")->maps[MAP_NORMAL];
  const MeshVertex *vertex = vertex_of(&shelf->mesh, 1);
  assert_true(map->is_transformed && vertex->u == 1);
  CHECK_NEAR(1 - (map->transform[1][1] * vertex->v + map->transform[1][2]), 0.5, 0);
}

SHELF_TEST(a_concave_face_is_covered_exactly_once) {
  Random random = {1};
  for (int count = 4; count < 600; count += 1 + count / 4) {
    Text text = {0};
    Vec3 area = {0}, first = {0}, last = {0};
    for (int i = 0; i < count; i++) {
      double angle = (count % 2 ? 2 : -2) * PI * i / count, radius = random_between(&random, 1, 9);
      Vec3 at = {radius * cos(angle), radius * cos(angle) * (count % 3), radius * sin(angle)};
      text_printf(&text, "v %.9f %.9f %.9f\n", at.x, at.y, at.z);
      area = vec3_add(area, vec3_cross(last, at));
      last = at, first = i ? first : at;
    }
    text_put(&text, "f");
    for (int i = 1; i <= count; i++) text_printf(&text, " %d", i);
    const Mesh *mesh = load(shelf, text.data);
    double covered = 0;
    for (int face = 0; face < count - 2; face++) covered += vec3_length(face_area(mesh, face));
    CHECK_NEAR(covered, vec3_length(vec3_add(area, vec3_cross(last, first))) / 2, 1e-3);
    text_free(&text);
  }
}

/* Recordings stand on these, to the last bit. */
SHELF_TEST(shipped_meshes_keep_their_bounds) {
  const struct {
    const char *path;
    float low[3], high[3];
  } cases[] = {{"assets/barrel/barrel.obj", {-0.42F, -0.42F, -0.54F}, {0.42F, 0.42F, 0.54F}},
               {"assets/boat/boat.obj", {-1.1549F, -0.2F, -0.4575F}, {1.3F, 3.1F, 0.4575F}},
               {"assets/coral/coral.obj", {-0.429F, -0.037F, -0.535F}, {0.273F, 0.65F, 0.281F}}};
  reach_add_folder(&shelf->sources.reach, "assets");
  for (int i = 0; i < COUNT_OF(cases); i++) {
    const Mesh *mesh = shelf_require(shelf, shelf_read_path(shelf, cases[i].path));
    CHECK_SAME_POINT(mesh->low, get_vec3(cases[i].low), 0);
    CHECK_SAME_POINT(mesh->high, get_vec3(cases[i].high), 0);
  }
}

RUN_TESTS(SHELF_CASE(every_spelling_gives_the_same_mesh), SHELF_CASE(mistakes_have_their_line),
          SHELF_CASE(vertex_colors_are_srgb_from_0_to_1_or_to_255),
          SHELF_CASE(opacity_by_number_and_by_map), SHELF_CASE(a_map_is_scaled_and_then_moved),
          SHELF_CASE(a_concave_face_is_covered_exactly_once),
          SHELF_CASE(shipped_meshes_keep_their_bounds))
