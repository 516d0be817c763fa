#include "asset/mesh.h"

#include "base/random.h"

static void add_vertex(Mesh *mesh, Vec3 at, Vec3 normal, double u, double v) {
  ARRAY_PUSH(&mesh->vertices, (MeshVertex){{(float)at.x, (float)at.y, (float)at.z},
                                           (float)u,
                                           {(float)normal.x, (float)normal.y, (float)normal.z},
                                           (float)v});
}

/* Joins the latest (columns + 1) × (rows + 1) vertices. */
static void add_cells(Mesh *mesh, int columns, int rows) {
  const int row = columns + 1, first = mesh->vertices.count - row * (rows + 1),
            corners[] = {0, row, 1, 1, row, row + 1};
  for (int cell = 0; cell < columns * rows; cell++)
    for (int i = 0; i < COUNT_OF(corners); i++)
      ARRAY_PUSH(&mesh->indices,
                 (uint32_t)(first + cell / columns * row + cell % columns + corners[i]));
}

static void finish_shape(Mesh *mesh) {
  ARRAY_PUSH(&mesh->parts, (MeshPart){.index_count = mesh->indices.count,
                                      .color = {1, 1, 1},
                                      .roughness = PLAIN_ROUGHNESS});
  mesh_finish(mesh);
}

void mesh_make_box(Mesh *mesh) {
  static const Vec3 faces[6] = {{1, 0, 0},  {-1, 0, 0}, {0, 0, 1},
                                {0, 0, -1}, {0, 1, 0},  {0, -1, 0}};
  for (int face = 0; face < 6; face++) {
    Vec3 normal = faces[face], up = normal.y == 0 ? VEC3_UP : (Vec3){0, 0, -normal.y},
         right = vec3_cross(up, normal);
    for (int v = 0; v <= 1; v++)
      for (int u = 0; u <= 1; u++)
        add_vertex(mesh, vec3_step(vec3_step(vec3_scale(normal, 0.5), right, u - 0.5), up, 0.5 - v),
                   normal, u, v);
    add_cells(mesh, 1, 1);
  }
  finish_shape(mesh);
}

void mesh_make_sphere(Mesh *mesh) {
  enum { COLUMNS = 64, ROWS = 32 };
  for (int row = 0; row <= ROWS; row++) {
    for (int column = 0; column <= COLUMNS; column++) {
      double u = (double)column / COLUMNS, v = (double)row / ROWS;
      Vec3 normal = vec3_toward(270 - 360 * u, 90 - 180 * v);
      add_vertex(mesh, vec3_scale(normal, 0.5), normal, u, v);
    }
  }
  add_cells(mesh, COLUMNS, ROWS);
  finish_shape(mesh);
}

void mesh_finish(Mesh *mesh) {
  mesh->low = (Vec3){INFINITY, INFINITY, INFINITY};
  mesh->high = vec3_scale(mesh->low, -1);
  ARRAY_EACH (vertex, &mesh->vertices) {
    Vec3 at = {vertex->position[0], vertex->position[1], vertex->position[2]};
    mesh->low = (Vec3){fmin(mesh->low.x, at.x), fmin(mesh->low.y, at.y), fmin(mesh->low.z, at.z)};
    mesh->high =
        (Vec3){fmax(mesh->high.x, at.x), fmax(mesh->high.y, at.y), fmax(mesh->high.z, at.z)};
  }
  mesh->hash =
      hash_bytes(0, mesh->vertices.items, (size_t)mesh->vertices.count * sizeof(MeshVertex));
  mesh->hash =
      hash_bytes(mesh->hash, mesh->indices.items, (size_t)mesh->indices.count * sizeof(uint32_t));
}

size_t mesh_footprint(const Mesh *mesh) {
  size_t bytes = (size_t)mesh->vertices.count * sizeof(MeshVertex) +
                 (size_t)mesh->indices.count * sizeof(uint32_t);
  ARRAY_EACH (image, &mesh->embedded) bytes += image_footprint(*image);
  return bytes;
}

void mesh_free(Mesh *mesh) {
  ARRAY_EACH (part, &mesh->parts) {
    for (int map = 0; map < MAP_KINDS; map++) free(part->maps[map].name);
  }
  ARRAY_EACH (image, &mesh->embedded) {
    image_free(*image);
    free(*image);
  }
  ARRAY_FREE(&mesh->embedded);
  ARRAY_FREE(&mesh->vertices);
  ARRAY_FREE(&mesh->indices);
  ARRAY_FREE(&mesh->parts);
}
