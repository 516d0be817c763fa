#include "asset/mesh.h"

#include "base/random.h"

#define BYTES_OF(array) ((size_t)(array).count * sizeof *(array).items)

Material material_plain(void) {
  return (Material){.color = {1, 1, 1},
                    .alpha = 1,
                    .alpha_cutoff = 0.5,
                    .roughness = PLAIN_ROUGHNESS,
                    .normal_scale = 1,
                    .occlusion_strength = 1};
}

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
                                      .vertex_count = mesh->vertices.count,
                                      .material = material_plain()});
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

const char *mesh_keep_name(Mesh *mesh, const char *name) {
  ARRAY_PUSH(&mesh->names, memory_string(name));
  return mesh->names.items[mesh->names.count - 1];
}

static uint64_t hash_rig(uint64_t hash, const Rig *rig) {
  ARRAY_EACH (node, &rig->nodes) {
    hash = hash_bytes(hash, &node->parent, sizeof node->parent);
    hash = hash_bytes(hash, &node->local, sizeof node->local);
  }
  ARRAY_EACH (joint, &rig->joints) {
    hash = hash_bytes(hash, &joint->node, sizeof joint->node);
    hash = hash_bytes(hash, &joint->bind, sizeof joint->bind);
  }
  ARRAY_EACH (clip, &rig->clips) {
    hash = hash_bytes(hash, clip->name, strlen(clip->name));
    hash = hash_bytes(hash, &clip->channel_count, sizeof clip->channel_count);
  }
  hash = hash_bytes(hash, rig->weights.items, BYTES_OF(rig->weights));
  hash = hash_bytes(hash, rig->deltas.items, BYTES_OF(rig->deltas));
  hash = hash_bytes(hash, rig->channels.items, BYTES_OF(rig->channels));
  return hash_bytes(hash, rig->keys.items, BYTES_OF(rig->keys));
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
  uint64_t hash = hash_bytes(0, mesh->vertices.items, BYTES_OF(mesh->vertices));
  hash = hash_bytes(hash, mesh->colors.items, BYTES_OF(mesh->colors));
  hash = hash_bytes(hash, mesh->second_uvs.items, BYTES_OF(mesh->second_uvs));
  hash = hash_bytes(hash, mesh->rigged.items, BYTES_OF(mesh->rigged));
  hash = hash_bytes(hash, mesh->indices.items, BYTES_OF(mesh->indices));
  mesh->triangle_index_count = 0;
  ARRAY_EACH (part, &mesh->parts) {
    if (part->topology == TOPOLOGY_TRIANGLES) mesh->triangle_index_count += part->index_count;
    hash = hash_bytes(hash, (int[]){(int)part->topology, part->index_count}, 2 * sizeof(int));
  }
  mesh->hash = hash_rig(hash, &mesh->rig);
}

size_t mesh_footprint(const Mesh *mesh) {
  const Rig *rig = &mesh->rig;
  size_t bytes = BYTES_OF(mesh->vertices) + BYTES_OF(mesh->colors) + BYTES_OF(mesh->second_uvs) +
                 BYTES_OF(mesh->rigged) + BYTES_OF(mesh->indices) + BYTES_OF(mesh->parts) +
                 BYTES_OF(rig->nodes) + BYTES_OF(rig->joints) + BYTES_OF(rig->weights) +
                 BYTES_OF(rig->deltas) + BYTES_OF(rig->channels) + BYTES_OF(rig->keys) +
                 BYTES_OF(mesh->joint_boxes);
  ARRAY_EACH (image, &mesh->embedded) bytes += image_footprint(*image);
  return bytes;
}

void mesh_free(Mesh *mesh) {
  ARRAY_EACH (image, &mesh->embedded) {
    image_free(*image);
    free(*image);
  }
  ARRAY_FREE(&mesh->embedded);
  ARRAY_FREE(&mesh->vertices);
  ARRAY_FREE(&mesh->colors);
  ARRAY_FREE(&mesh->second_uvs);
  ARRAY_FREE(&mesh->rigged);
  ARRAY_FREE(&mesh->indices);
  ARRAY_FREE(&mesh->parts);
  ARRAY_FREE(&mesh->joint_boxes);
  ARRAY_FREE(&mesh->rig.nodes);
  ARRAY_FREE(&mesh->rig.joints);
  ARRAY_FREE(&mesh->rig.weights);
  ARRAY_FREE(&mesh->rig.deltas);
  ARRAY_FREE(&mesh->rig.clips);
  ARRAY_FREE(&mesh->rig.channels);
  ARRAY_FREE(&mesh->rig.keys);
  strings_free(&mesh->names);
  free(mesh->underside);
  free(mesh->basins);
  mesh->underside = NULL, mesh->basins = NULL;
}
