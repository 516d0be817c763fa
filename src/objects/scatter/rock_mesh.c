#include "objects/scatter/rock_mesh.h"

#include "render/view.h"

typedef struct RockVertex {
  float position[3], hollow; /* `hollow` runs from -1 on an edge to 1 in a crack. */
  float normal[3], unused;
} RockVertex;

/* The normal comes from points half a cell away, so a coarse mesh is not lit by finer bumps. */
static RockVertex vertex_at(const Rock *rock, Vec3 direction, double cell) {
  Vec3 right = vec3_unit(vec3_cross(direction, (Vec3){0.31, 0.9, 0.2}), (Vec3){1, 0, 0}),
       up = vec3_cross(direction, right), round[4];
  for (int i = 0; i < 4; i++)
    round[i] =
        rock_at(rock,
                vec3_unit(vec3_step(direction, i < 2 ? right : up, i % 2 ? -cell / 2 : cell / 2),
                          direction))
            .at;
  RockPoint point = rock_at(rock, direction);
  RockVertex vertex = {0};
  put_vec4(vertex.position, point.at, point.hollow * fmin(0.15 / cell, 1));
  put_vec3(
      vertex.normal,
      vec3_unit(vec3_cross(vec3_sub(round[0], round[1]), vec3_sub(round[2], round[3])), direction));
  return vertex;
}

typedef ARRAY(RockVertex) RockVertices;

/* A cube's face, divided at equal angles. */
static void add_face(RockVertices *vertices, const Rock *rock, int face, int side) {
  static const Vec3 faces[6] = {{1, 0, 0},  {0, 1, 0},  {0, 0, 1},
                                {-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
  Vec3 right = faces[(face + 1) % 3], down = vec3_cross(right, faces[face]);
  for (int row = 0; row <= side; row++) {
    for (int column = 0; column <= side; column++) {
      Vec3 through = vec3_step(vec3_step(faces[face], right, tan(PI / 2 * column / side - PI / 4)),
                               down, tan(PI / 2 * row / side - PI / 4));
      ARRAY_PUSH(vertices, vertex_at(rock, vec3_unit(through, VEC3_UP), PI / 2 / side));
    }
  }
}

void rock_meshes_create(RockMeshes *meshes, int level, double angularity, int instance_vectors) {
  static const int sides[ROCK_DETAIL_LEVELS] = {28, 17, 10, 5, 2};
  const int side = sides[level];
  RockVertices vertices = {0};
  for (int kind = 0; kind < ROCK_KINDS; kind++) {
    Rock rock = rock_plan(kind, angularity);
    for (int face = 0; face < 6; face++) add_face(&vertices, &rock, face, side);
  }
  meshes->vertex_count = vertices.count / ROCK_KINDS;
  texture_write_list(&meshes->vertices, TEXELS_RGBA32F, vertices.items, 2 * vertices.count);
  Indices indices = {0};
  for (int face = 0; face < 6; face++)
    indices_add_grid(&indices, (uint32_t)(face * meshes->vertex_count / 6), side, side);
  geometry_create(&meshes->geometry, (GeometryShape){.indices = indices.items,
                                                     .index_count = indices.count,
                                                     .instance_vectors = instance_vectors});
  ARRAY_FREE(&vertices);
  ARRAY_FREE(&indices);
}

void rock_meshes_free(RockMeshes *meshes) {
  geometry_free(&meshes->geometry);
  texture_free(&meshes->vertices);
}
