#include "asset/mesh_made.h"

static Vec3 vector_of(const Value *item) {
  return (Vec3){item->items[0].number, item->items[1].number, item->items[2].number};
}

static Vec3 area_of(const MeshLists *lists, const int corners[3]) {
  Vec3 first = vector_of(&lists->points->items[corners[0]]);
  return vec3_cross(vec3_sub(vector_of(&lists->points->items[corners[1]]), first),
                    vec3_sub(vector_of(&lists->points->items[corners[2]]), first));
}

static int corner_of(const Value *face, int place) {
  return (int)face->items[place % face->count].number - 1;
}

/* A concave quad can be divided only from its notch, or from the corner across. */
static int hub_of(const MeshLists *lists, const Value *face) {
  if (face->count != 4) return 0;
  int a = corner_of(face, 0), b = corner_of(face, 1), c = corner_of(face, 2),
      d = corner_of(face, 3);
  return vec3_dot(area_of(lists, (int[]){a, b, c}), area_of(lists, (int[]){a, c, d})) < 0;
}

static void add_triangles(Mesh *mesh, const MeshLists *lists, Vec3 *areas) {
  VALUE_EACH (face, lists->faces) {
    int hub = hub_of(lists, face);
    for (int last = hub + 2; last < hub + face->count; last++) {
      const int corners[3] = {corner_of(face, hub), corner_of(face, last - 1),
                              corner_of(face, last)};
      Vec3 area = area_of(lists, corners);
      for (int i = 0; i < 3; i++) {
        ARRAY_PUSH(&mesh->indices, (uint32_t)corners[i]);
        areas[corners[i]] = vec3_add(areas[corners[i]], area);
      }
    }
  }
}

void mesh_make(Mesh *mesh, const MeshLists *lists) {
  int count = lists->points->count;
  Vec3 *areas = NEW(Vec3, count);
  add_triangles(mesh, lists, areas);
  for (int i = 0; i < count; i++) {
    MeshVertex vertex = {0};
    put_vec3(vertex.position, vector_of(&lists->points->items[i]));
    put_vec3(vertex.normal,
             vec3_unit(lists->normals ? vector_of(&lists->normals->items[i]) : areas[i], VEC3_UP));
    if (lists->uvs) {
      vertex.u = (float)lists->uvs->items[i].items[0].number;
      vertex.v = (float)lists->uvs->items[i].items[1].number;
    }
    ARRAY_PUSH(&mesh->vertices, vertex);
    Color color;
    if (lists->colors && value_read_color(&lists->colors->items[i], &color))
      ARRAY_PUSH(&mesh->colors, (VertexColor){{(float)color.r, (float)color.g, (float)color.b, 1}});
  }
  free(areas);
  MeshPart part = {.index_count = mesh->indices.count,
                   .vertex_count = count,
                   .has_colors = lists->colors != NULL,
                   .material = material_plain()};
  part.material.alpha_mode = ALPHA_OPAQUE;
  ARRAY_PUSH(&mesh->parts, part);
  mesh_finish(mesh);
}
