#include "export/glb_mesh.h"

#include "export/glb_material.h"

/* One part, on its way to being a primitive. */
typedef struct Primitives {
  Glb *glb;
  const Mesh *mesh;
  const MeshPart *part;
  float *floats; /* Room for four to a vertex. */
  Text json;
} Primitives;

static const MeshVertex *vertex_of(const Primitives *at, int index) {
  index += at->part->first_vertex;
  return at->mesh->rigged.count ? &at->mesh->rigged.items[index].vertex
                                : &at->mesh->vertices.items[index];
}

static int add_floats(const Primitives *at, const void *floats, int width, bool has_bounds) {
  return glb_add_data(at->glb, (GlbData){floats, at->part->vertex_count, width, GLB_FLOATS,
                                         GLB_VERTICES, has_bounds});
}

static void put_attribute(Primitives *at, const char *name, const void *floats, int width) {
  text_printf(&at->json, ",\"%s\":%d", name, add_floats(at, floats, width, false));
}

static bool has_normals(const Primitives *at) {
  return at->part->topology == TOPOLOGY_TRIANGLES || !at->part->material.is_unlit;
}

static void put_shape(Primitives *at) {
  int count = at->part->vertex_count;
  float(*triples)[3] = (float(*)[3])at->floats;
  for (int i = 0; i < count; i++) memcpy(triples[i], vertex_of(at, i)->position, sizeof *triples);
  text_printf(&at->json, "\"POSITION\":%d", add_floats(at, triples, 3, true));
  for (int i = 0; i < count; i++)
    put_vec3(triples[i], vec3_unit(get_vec3(vertex_of(at, i)->normal), VEC3_UP));
  if (has_normals(at)) put_attribute(at, "NORMAL", triples, 3);
}

static void put_paint(Primitives *at, const Coating *coating) {
  const Mesh *mesh = at->mesh;
  int first = at->part->first_vertex, count = at->part->vertex_count;
  bool has_maps = false;
  for (MapKind kind = 0; kind < MAP_KINDS; kind++) has_maps |= coating->maps[kind] != NULL;
  VertexUv *uvs = (VertexUv *)at->floats;
  for (int i = 0; i < count; i++) uvs[i] = (VertexUv){vertex_of(at, i)->u, vertex_of(at, i)->v};
  if (has_maps) put_attribute(at, "TEXCOORD_0", uvs, 2);
  if (has_maps && mesh->second_uvs.count)
    put_attribute(at, "TEXCOORD_1", mesh->second_uvs.items + first, 2);
  if (!at->part->has_colors) return;
  for (int i = 0; i < 4 * count; i++)
    at->floats[i] = (float)clamp(mesh->colors.items[first + i / 4].rgba[i % 4], 0, 1);
  put_attribute(at, "COLOR_0", at->floats, 4);
}

/* glTF wants no joint twice, none named without a weight, and a sum of just 1. */
static void tidy_influences(const RiggedVertex *vertex, uint16_t *joints, float *weights) {
  int count = 0, heaviest = 0;
  memset(weights, 0, sizeof(float[4]));
  for (int i = 0; i < 4; i++) {
    int slot = 0;
    if (vertex->weights[i] <= 0) continue;
    while (slot < count && joints[slot] != (uint16_t)vertex->joints[i]) slot++;
    count += slot == count;
    joints[slot] = (uint16_t)vertex->joints[i], weights[slot] += vertex->weights[i];
    if (weights[slot] > weights[heaviest]) heaviest = slot;
  }
  weights[heaviest] += 1 - (weights[0] + weights[1] + weights[2] + weights[3]);
}

static void put_influences(Primitives *at) {
  int count = at->part->vertex_count;
  uint16_t(*joints)[4] = memory_new((size_t)count, sizeof *joints);
  float(*weights)[4] = (float(*)[4])at->floats;
  for (int i = 0; i < count; i++)
    tidy_influences(&at->mesh->rigged.items[at->part->first_vertex + i], joints[i], weights[i]);
  text_printf(&at->json, ",\"JOINTS_0\":%d",
              glb_add_data(at->glb, (GlbData){joints, count, 4, GLB_SHORTS, .use = GLB_VERTICES}));
  put_attribute(at, "WEIGHTS_0", weights, 4);
  free(joints);
}

/* Every primitive must have all of the mesh's targets, so those of other parts are empty. */
static void put_target(Primitives *at, int weight) {
  Morph morph = at->part->morph;
  int target = weight - morph.first_weight, count = at->part->vertex_count;
  const MorphDelta *deltas =
      target >= 0 && target < morph.target_count
          ? at->mesh->rig.deltas.items + morph.first_delta + (size_t)target * (size_t)count
          : NULL;
  float(*triples)[3] = deltas ? (float(*)[3])at->floats : NULL;
  for (int i = 0; deltas && i < count; i++) memcpy(triples[i], deltas[i].position, sizeof *triples);
  text_printf(&at->json, "%s{\"POSITION\":%d", weight ? "," : ",\"targets\":[",
              add_floats(at, triples, 3, true));
  for (int i = 0; deltas && i < count; i++) memcpy(triples[i], deltas[i].normal, sizeof *triples);
  if (has_normals(at)) put_attribute(at, "NORMAL", triples, 3);
  text_put(&at->json, weight + 1 < at->mesh->rig.weights.count ? "}" : "}]");
}

static int add_indices(const Primitives *at) {
  const MeshPart *part = at->part;
  uint32_t *indices = NEW(uint32_t, part->index_count);
  for (int i = 0; i < part->index_count; i++)
    indices[i] = at->mesh->indices.items[part->first_index + i] - (uint32_t)part->first_vertex;
  int accessor = glb_add_data(
      at->glb, (GlbData){indices, part->index_count, 1, GLB_WORDS, .use = GLB_INDICES});
  free(indices);
  return accessor;
}

static void put_primitive(Primitives *at, const Coating *coating) {
  static const int modes[] = {
      [TOPOLOGY_TRIANGLES] = 4, [TOPOLOGY_LINES] = 1, [TOPOLOGY_POINTS] = 0};
  at->floats = memory_resize(at->floats, (size_t)at->part->vertex_count, sizeof(float[4]));
  text_put(&at->json, at->json.length ? ",{\"attributes\":{" : "{\"attributes\":{");
  put_shape(at);
  put_paint(at, coating);
  if (at->mesh->rigged.count) put_influences(at);
  int indices = add_indices(at), material = glb_add_material(at->glb, coating);
  text_printf(&at->json, "},\"mode\":%d,\"indices\":%d,\"material\":%d", modes[at->part->topology],
              indices, material);
  for (int weight = 0; weight < at->mesh->rig.weights.count; weight++) put_target(at, weight);
  text_put(&at->json, "}");
}

int glb_add_mesh(Glb *glb, const Mesh *mesh, const Model *model, const Appearance *appearance) {
  Model painted = {.mesh = mesh,
                   .maps = memory_new((size_t)mesh->parts.count + 1, sizeof *painted.maps)};
  if (model) memcpy(painted.maps, model->maps, (size_t)mesh->parts.count * sizeof *painted.maps);
  Primitives at = {glb, .mesh = mesh};
  for (int part = 0; part < mesh->parts.count; part++) {
    Coating coating =
        coating_without_shaders(&painted, appearance ? appearance : &AS_MODELED, part);
    at.part = coating.part;
    if (at.part->index_count) put_primitive(&at, &coating);
  }
  int index =
      at.json.length ? glb_add_once(glb, GLB_MESHES, "{\"primitives\":[%s]}", at.json.data) : -1;
  text_free(&at.json);
  free(at.floats);
  free(painted.maps);
  return index;
}

int glb_add_skin(Glb *glb, const Rig *rig, int first_joint) {
  float(*binds)[4][4] = memory_new((size_t)rig->joints.count, sizeof *binds);
  Text joints = {0};
  for (int i = 0; i < rig->joints.count; i++) {
    Affine bind = rig->joints.items[i].bind;
    const Vec3 columns[] = {bind.x, bind.y, bind.z, bind.origin};
    for (int column = 0; column < 4; column++)
      put_vec4(binds[i][column], columns[column], column == 3);
    text_printf(&joints, "%s%d", i ? "," : "", first_joint + i);
  }
  int skin =
      glb_add(glb, GLB_SKINS, "{\"joints\":[%s],\"inverseBindMatrices\":%d}", joints.data,
              glb_add_data(glb, (GlbData){binds, rig->joints.count, 16, .kind = GLB_FLOATS}));
  text_free(&joints);
  free(binds);
  return skin;
}
