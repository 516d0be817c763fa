/* glTF files as data. Their JSON is written with single quotes, and their buffer is filled here. */
#include "mesh_files.h"

enum { U8 = 5121, U16 = 5123, F32 = 5126 };

typedef struct Draft {
  Text bytes, views, accessors;
  int view_count, accessor_count;
} Draft;

static int add_view(Draft *draft, const void *bytes, size_t size, int stride) {
  text_printf(&draft->views, "%s{'buffer':0,'byteOffset':%zu,'byteLength':%zu,'byteStride':%d}",
              draft->view_count ? "," : "", draft->bytes.length, size, stride);
  text_add(&draft->bytes, bytes, size);
  return draft->view_count++;
}

static void add_accessor(Draft *draft, const char *members) {
  text_printf(&draft->accessors, "%s{%s}", draft->accessor_count++ ? "," : "", members);
}

static void add_numbers(Draft *draft, const void *bytes, size_t size, size_t each, int component,
                        int width) {
  const char *type =
      width == 16 ? "MAT4" : (const char *[]){"SCALAR", "VEC2", "VEC3", "VEC4"}[width - 1];
  char *members =
      text_format("'bufferView':%d,'componentType':%d,'type':'%s','count':%zu",
                  add_view(draft, bytes, size, 0), component, type, size / each / width);
  add_accessor(draft, members);
  free(members);
}

#define ADD(draft, Type, component, width, ...)                                                    \
  add_numbers(draft, (Type[]){__VA_ARGS__}, sizeof((Type[]){__VA_ARGS__}), sizeof(Type),           \
              component, width)
#define FLOATS(draft, width, ...) ADD(draft, float, F32, width, __VA_ARGS__)

/* Accessor 0 is a triangle that faces +z. */
static Draft triangle(void) {
  Draft draft = {0};
  FLOATS(&draft, 3, 0, 0, 0, 1, 0, 0, 0, 1, 0);
  return draft;
}

#define MESH(more) "'meshes':[{'primitives':[{'attributes':{'POSITION':0}" more "}]}]"
#define SHOWN(primitive) "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" primitive "}]}]"

static const Mesh *finish(Shelf *shelf, Draft draft, const char *members) {
  char *json = text_format("{'asset':{'version':'2.0'},'buffers':[{'uri':'a%%20b.bin'}],"
                           "'bufferViews':[%s],'accessors':[%s],%s}",
                           draft.views.data, draft.accessors.data, members);
  for (char *at = json; (at = strchr(at, '\''));) *at = '"';
  shelf_put(shelf, "a b.bin", draft.bytes.data, draft.bytes.length);
  const Mesh *mesh = shelf_read(shelf, "a.gltf", json);
  free(json);
  text_free(&draft.bytes), text_free(&draft.views), text_free(&draft.accessors);
  return mesh;
}

static const Mesh *load(Shelf *shelf, Draft draft, const char *members) {
  return shelf_require(shelf, finish(shelf, draft, members));
}

SHELF_TEST(thousands_of_nodes_are_one_part_and_keep_their_millimetres) {
  enum { COUNT = 3000 };
  Text nodes = {0};
  text_put(&nodes, MESH("") ",'nodes':[{'translation':[1e7,0,0],'children':[1]},"
                            "{'translation':[-1e7,0,0],'children':[2]}");
  for (int i = 2; i < COUNT + 2; i++)
    text_printf(&nodes, ",{'mesh':0,'translation':[0.001,0,0],'children':[%d]}", i + 1);
  text_put(&nodes, ",{}]");
  const Mesh *mesh = load(shelf, triangle(), nodes.data);
  assert_int_equal(mesh->parts.count, 1);
  assert_int_equal(mesh->colors.count + mesh->second_uvs.count + mesh->rigged.count, 0);
  for (int i = 0; i < COUNT; i++) CHECK_NEAR(corner(mesh, 3 * i).x, 0.001 * (i + 1), 2e-7);
  text_free(&nodes);
}

SHELF_TEST(instances_are_placed_and_mirrored_ones_still_face_out) {
  Draft draft = triangle();
  FLOATS(&draft, 3, 0, 0, 0, 0, 0, 1, 0, 0, 2);
  FLOATS(&draft, 3, 1, 1, 1, -2, 1, 1, 1, 1, -1);
  const Mesh *mesh =
      load(shelf, draft,
           MESH("") ",'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0,'translation':[5,0,0],"
                    "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':1,"
                    "'SCALE':2}}}},{'mesh':0,'name':'in no scene'}]");
  CHECK_SAME_POINT(mesh->low, ((Vec3){3, 0, 0}), 0);
  CHECK_SAME_POINT(mesh->high, ((Vec3){6, 1, 2}), 0);
  for (int i = 0; i < 3; i++) {
    Vec3 out = {0, 0, i == 2 ? -1 : 1};
    CHECK_SAME_POINT(vec3_unit(face_area(mesh, i), VEC3_UP), out, 0);
    CHECK_SAME_POINT(get_vec3(vertex_of(mesh, 3 * i)->normal), out, 0);
  }
}

SHELF_TEST(strided_normalized_and_sparse_accessors) {
  Draft draft = {0};
  add_view(&draft, (int16_t[]){7, -32768, 0, 0, 7, 32767, 0, 0, 7, 0, 0, 0}, 24, 8);
  add_view(&draft, (uint8_t[]){2}, 1, 0);
  add_view(&draft, (int16_t[]){0, 32767, 0}, 6, 0);
  add_accessor(&draft, "'bufferView':0,'byteOffset':2,'componentType':5122,'normalized':true,"
                       "'type':'VEC3','count':3,'sparse':{'count':1,'values':{'bufferView':2},"
                       "'indices':{'bufferView':1,'componentType':5121}}");
  const Mesh *mesh = load(shelf, draft, MESH("") ",'nodes':[{'mesh':0}]");
  const Vec3 expected[] = {{-1, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  for (int i = 0; i < 3; i++) CHECK_SAME_POINT(corner(mesh, i), expected[i], 0);
}

SHELF_TEST(every_mode_becomes_a_list) {
  const char *const expected[] = {"01234", "0123",      "0112233440", "01122334",
                                  "012",   "012132234", "120230340"};
  for (int mode = 0; mode < COUNT_OF(expected); mode++) {
    Draft draft = {0};
    FLOATS(&draft, 3, 0, 0, 0, 1, 1, 0, 2, 0, 0, 3, 1, 0, 4, 0, 0);
    char *members = text_format(SHOWN("'attributes':{'POSITION':0},'mode':%d"), mode), got[16] = "";
    const Mesh *mesh = load(shelf, draft, members);
    for (int i = 0; i < mesh->indices.count; i++) got[i] = (char)('0' + (int)corner(mesh, i).x);
    assert_string_equal(got, expected[mode]);
    assert_int_equal(mesh->parts.items->material.is_unlit, mode < 4);
    free(members);
  }
}

/* Each is an octahedron that reaches 1, 2 and 3 along the axes. */
SHELF_TEST(draco_and_meshopt_are_unpacked) {
  const char *const names[] = {"draco", "draco-sequential", "meshopt"};
  for (int i = 0; i < COUNT_OF(names); i++) {
    const Mesh *mesh = shelf_require(shelf, shelf_read_seed(shelf, names[i]));
    double volume = 0;
    for (int face = 0; face < mesh->indices.count / 3; face++) {
      Vec3 at = corner(mesh, 3 * face);
      volume += vec3_dot(face_area(mesh, face), at) / 3;
      CHECK_SAME_POINT(get_vec3(vertex_of(mesh, 3 * face)->normal), vec3_unit(at, VEC3_UP), 0.02);
    }
    CHECK_NEAR(volume, 8, 0.02);
    if (i < 2) CHECK_NEAR(mesh->colors.items->rgba[1], 0.2, 1e-6);
  }
}

SHELF_TEST(a_skin_ignores_its_node_and_keeps_the_four_strongest_joints) {
  Draft draft = triangle();
  ADD(&draft, uint8_t, U8, 4, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 2);
  FLOATS(&draft, 4, 1, 0, 0, 0, 2, 0, 0, 0, 0.2F, 0.2F, 0.2F, 0.01F);
  ADD(&draft, uint8_t, U8, 4, 9, 9, 9, 9, 9, 9, 9, 9, 1, 9, 9, 9);
  FLOATS(&draft, 4, 0, 0, 0, 0, 0, 0, 0, 0, 0.2F, 0, 0, 0);
  const Mesh *mesh = load(
      shelf, draft,
      "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,"
      "'JOINTS_1':3,'WEIGHTS_1':4}}]}],'skins':[{'joints':[2,1,0]}],'nodes':[{'mesh':0,'skin':0,"
      "'translation':[99,0,0]},{'translation':[0,0,4]},{'children':[1],'translation':[0,0,1]}]");
  const Vec3 expected[] = {{0, 0, 1}, {1, 0, 5}, {0, 1, 2}};
  for (int i = 0; i < 3; i++) CHECK_SAME_POINT(corner(mesh, i), expected[i], 1e-6);
}

/* With skins, morph targets, a mirrored node and one with a matrix. */
SHELF_TEST(a_rig_at_rest_gives_the_rest_pose) {
  const Mesh *mesh = shelf_require(shelf, shelf_read_seed(shelf, "rigged"));
  const Rig *rig = &mesh->rig;
  assert_int_equal(rig->channels.count, 3);
  CHECK_NEAR(mesh->high.z, 1, 0);
  ARRAY_EACH (part, &mesh->parts) {
    for (int i = 0; i < part->vertex_count; i++) {
      const RiggedVertex *rigged = &mesh->rigged.items[part->first_vertex + i];
      Vec3 own = get_vec3(rigged->vertex.position), sum = {0};
      if (part->morph.target_count)
        own = vec3_step(own, get_vec3(rig->deltas.items[part->morph.first_delta + i].position),
                        rig->weights.items[part->morph.first_weight]);
      for (int k = 0; k < 4; k++) {
        const RigJoint *joint = &rig->joints.items[(int)rigged->joints[k]];
        Vec3 at = affine_point(joint->bind, own);
        for (int node = joint->node; node >= 0; node = rig->nodes.items[node].parent)
          at = affine_point(rig->nodes.items[node].local, at);
        sum = vec3_step(sum, at, rigged->weights[k]);
      }
      CHECK_SAME_POINT(sum, get_vec3(mesh->vertices.items[part->first_vertex + i].position), 1e-6);
    }
  }
}

#define CLIP(name, node)                                                                           \
  "{'name':'" name                                                                                 \
  "','samplers':[{'input':1,'output':0}],'channels':[{'sampler':0,'target':{" node                 \
  "'path':'translation'}}]}"

SHELF_TEST(clips_get_names_of_their_own_and_what_they_carry_shares_a_joint) {
  Draft draft = triangle();
  FLOATS(&draft, 1, 0.5F, 1, 2.5F);
  const Mesh *mesh = load(
      shelf, draft,
      MESH("") ",'nodes':[{'children':[1,2],'matrix':[0,2,0,0,3,0,0,0,0,0,4,0,1,2,3,1]},{'mesh':0},"
               "{'mesh':0}],'animations':[" CLIP("", "'node':0,") "," CLIP("a", "") "," CLIP(
                   "a", "") "]");
  const Rig *rig = &mesh->rig;
  const char *const names[] = {"1", "a", "a 3"};
  for (int i = 0; i < 3; i++) assert_string_equal(rig->clips.items[i].name, names[i]);
  CHECK_NEAR(rig->clips.items->seconds, 2.5, 0);
  assert_int_equal(rig->joints.count, 1);
  assert_int_equal(mesh->parts.count, 1);
  const RigNode *top = rig->nodes.items;
  CHECK_SAME_POINT(
      affine_point(affine_compose(top->translation, top->rotation, top->scale), (Vec3){1, 10, 100}),
      ((Vec3){31, 4, 403}), 1e-9);
}

SHELF_TEST(materials_with_their_extensions) {
  const Mesh *mesh = shelf_require(shelf, shelf_read_seed(shelf, "painted"));
  const Material *first = &mesh->parts.items[0].material, *lines = &mesh->parts.items[2].material;
  const MapSource *color = &first->maps[MAP_COLOR], *normal = &first->maps[MAP_NORMAL];
  assert_true(first->alpha_mode == ALPHA_MASK && first->is_single_sided &&
              first->transmission == 1);
  assert_true(first->emission.r == 2 && first->normal_scale == 2);
  assert_true(color->embedded && first->maps[MAP_EMISSION].embedded);
  assert_true(color->sampler.wrap_u == WRAP_CLAMP && color->sampler.wrap_v == WRAP_REPEAT);
  assert_true(color->sampler.is_blocky_far && color->sampler.has_no_mipmaps);
  assert_string_equal(normal->name, "a b.webp");
  assert_true(mesh->parts.items[1].material.is_unlit && lines->metallic == 1);

  /* The color map has its set of UVs to itself, so its transform is in them. (9, 9) is third. */
  assert_true(color->uv_set == 0 && !color->is_transformed && normal->uv_set == 1);
  CHECK_NEAR(vertex_of(mesh, 2)->u, 1 + cos(1) * 18 + sin(1) * 27, 1e-5);
  CHECK_NEAR(vertex_of(mesh, 2)->v, 2 - sin(1) * 18 + cos(1) * 27, 1e-5);
  CHECK_NEAR(mesh->second_uvs.items[mesh->indices.items[2]].u, 9, 0);
}

#define PLAIN SHOWN("'attributes':{'POSITION':0}")
#define USES(accessor) SHOWN("'attributes':{'POSITION':" accessor "}")
#define ANIMATED(sampler)                                                                          \
  PLAIN ",'animations':[{'samplers':[" sampler "],'channels':[{'sampler':0,'target':{'node':0,"    \
        "'path':'scale'}}]}]"

SHELF_TEST(damage_is_refused_with_its_cause) {
  const char *const cases[][2] = {
      {PLAIN ",'extensionsRequired':['KHR_materials_unlit','XYZ_new']", "requires \"XYZ_new\","},
      {MESH("") ",'nodes':[{'mesh':0,'children':[1]},{'children':[0]}]", "its own ancestor"},
      {MESH("") ",'nodes':[{'children':[1,1]},{'mesh':0}]", "node 1 is listed as a child twice"},
      {MESH("") ",'nodes':[{'mesh':0,'children':[-2]}]", "node -2, which is not there"},
      {MESH("") ",'nodes':[{'mesh':1}]", "mesh 1, which"},
      {MESH("") ",'nodes':[{'mesh':0,'scale':[1,1]}]", "scale of node 0"},
      {MESH("") ",'nodes':[{'mesh':0,'scale':[3e38,1,1],'translation':[3e38,0,0]}]",
       "not a finite"},
      {MESH(",'indices':1") ",'nodes':[{'mesh':0}]", "names a vertex that is not there"},
      {MESH(",'indices':0") ",'nodes':[{'mesh':0}]", "accessor 0 is used for indices"},
      {MESH(",'material':0") ",'nodes':[{'mesh':0}]", "material 0, which"},
      {MESH(",'mode':7") ",'nodes':[{'mesh':0}]", "unknown mode 7"},
      {USES("'zero'"), "not a set of accessors"},
      {USES("0,'NORMAL':2"), "3 vertices, and only 1 of NORMAL"},
      {USES("1"), "elements of 1 numbers"},
      {USES("2"), "not a finite number"},
      {USES("4"), "accessor 4 does not fit"},
      {USES("0,'NORMAL':5"), "accessor 5 does not fit"},
      {USES("6"), "changes element 3, and there are 3"},
      {USES("7"), "--limit triangles"},
      {ANIMATED("{'input':3,'output':0}"), "run backward"},
      {ANIMATED("{'input':1,'output':0,'interpolation':'CUBICSPLINE'}"), "a value for each key"},
      {ANIMATED(""), "sampler 0, which"},
      {MESH("") ",'nodes':[{'mesh':0,'scale':[1,'2',1]}]", "\"scale\" takes only numbers"},
      {"'nodes':[]", "no faces"}};
  for (int i = 0; i < COUNT_OF(cases); i++) {
    Draft draft = triangle();
    ADD(&draft, uint16_t, U16, 1, 3, 3, 3);
    FLOATS(&draft, 3, 0, NAN, 0);
    FLOATS(&draft, 1, 0, 2, 1);
    add_accessor(&draft,
                 "'bufferView':0,'byteOffset':4,'componentType':5126,'type':'VEC3','count':3");
    add_accessor(&draft,
                 "'bufferView':0,'componentType':5126,'type':'VEC3','count':4611686018427388");
    add_accessor(&draft,
                 "'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':1,'values':"
                 "{'bufferView':0},'indices':{'bufferView':1,'componentType':5123}}");
    add_accessor(&draft, "'componentType':5126,'type':'VEC3','count':4000000000");
    shelf_check_refused(shelf, finish(shelf, draft, cases[i][0]), cases[i][1]);
  }
}

SHELF_TEST(copies_count_toward_the_limits) {
  const char *members = MESH("") ",'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':"
                                 "{'attributes':{'TRANSLATION':1}}}}]";
  const char *const refusals[] = {NULL, "--limit triangles", "--limit asset_memory"};
  for (int i = 0; i < COUNT_OF(refusals); i++) {
    Draft draft = triangle();
    add_accessor(&draft, "'componentType':5126,'type':'VEC3','count':20000");
    shelf->sources.limits.most[LIMIT_TRIANGLES] = i == 1 ? 19999 : 20000;
    shelf->sources.limits.most[LIMIT_ASSET_MEMORY] = i == 2 ? 1 << 20 : 4 << 20;
    const Mesh *mesh = finish(shelf, draft, members);
    if (refusals[i])
      shelf_check_refused(shelf, mesh, refusals[i]);
    else
      assert_int_equal(shelf_require(shelf, mesh)->indices.count, 60000);
  }
}

RUN_TESTS(SHELF_CASE(thousands_of_nodes_are_one_part_and_keep_their_millimetres),
          SHELF_CASE(instances_are_placed_and_mirrored_ones_still_face_out),
          SHELF_CASE(strided_normalized_and_sparse_accessors),
          SHELF_CASE(every_mode_becomes_a_list), SHELF_CASE(draco_and_meshopt_are_unpacked),
          SHELF_CASE(a_skin_ignores_its_node_and_keeps_the_four_strongest_joints),
          SHELF_CASE(a_rig_at_rest_gives_the_rest_pose),
          SHELF_CASE(clips_get_names_of_their_own_and_what_they_carry_shares_a_joint),
          SHELF_CASE(materials_with_their_extensions), SHELF_CASE(damage_is_refused_with_its_cause),
          SHELF_CASE(copies_count_toward_the_limits))
