/* By the quadrics of Garland and Heckbert 1997, which meshoptimizer has. They keep seams and
 * borders, so a mesh of loose pieces, such as leaves, comes to a halt early. There its vertices are
 * gathered on a grid instead. */
#include "asset/mesh_levels.h"

#include <meshoptimizer.h>

enum { FEWEST_INDICES = 3 * 16 };
/* A level keeps at least this share of the triangles of the one before, since colors and bending
 * need vertices too, even where the surface is flat. It is of use up to that share. */
static const double LEAST_KEPT = 0.25, USEFUL = 0.7;
/* The last level's error, as a share of the mesh's size, and how much finer each one before is. */
static const double MOST_ERROR = 0.15, ERROR_STEP = 2.5;

static void add_indices(MeshLevels *levels, const uint32_t *indices, int count, int first_vertex) {
  for (int i = 0; i < count; i++) ARRAY_PUSH(&levels->indices, indices[i] + (uint32_t)first_vertex);
}

/* Makes `indices` fewer, if it can within that error, which is a share of the part's size. */
static size_t simplify(uint32_t *indices, size_t count, const float *positions, size_t vertices,
                       float allowed, float *reached) {
  size_t aim = (size_t)greater((double)count * LEAST_KEPT, FEWEST_INDICES) / 3 * 3;
  uint32_t *simpler = NEW(uint32_t, count);
  size_t left = meshopt_simplify(simpler, indices, count, positions, vertices, sizeof(MeshVertex),
                                 aim, allowed, 0, reached);
  if ((double)left > (double)count * USEFUL)
    left = meshopt_simplifySloppy(simpler, indices, count, positions, vertices, sizeof(MeshVertex),
                                  aim, allowed, reached);
  bool is_useful = left > 0 && (double)left <= (double)count * USEFUL;
  if (is_useful) memcpy(indices, simpler, left * sizeof *simpler);
  free(simpler);
  return is_useful ? left : count;
}

/* Each level is made from the one before, so their errors add up. */
static void add_part(MeshLevels *levels, const Mesh *mesh, int index) {
  const MeshPart *part = &mesh->parts.items[index];
  const float *positions = mesh->vertices.items[part->first_vertex].position;
  size_t vertices = (size_t)part->vertex_count;
  uint32_t *indices = NEW(uint32_t, part->index_count);
  for (int i = 0; i < part->index_count; i++)
    indices[i] = mesh->indices.items[part->first_index + i] - (uint32_t)part->first_vertex;
  double size = meshopt_simplifyScale(positions, vertices, sizeof(MeshVertex)), error = 0;
  bool may_shrink = part->topology == TOPOLOGY_TRIANGLES && isnormal((float)size);
  IndexRange range = {part->first_index, part->index_count};
  for (MeshLevel *level = levels->levels; level < levels->levels + MOST_MESH_LEVELS; level++) {
    if (may_shrink && level->error > error && range.count > FEWEST_INDICES) {
      float reached = 0;
      int count = (int)simplify(indices, (size_t)range.count, positions, vertices,
                                (float)lesser((level->error - error) / size, 1), &reached);
      if (count < range.count) {
        range = (IndexRange){levels->indices.count, count}, error += reached * size;
        add_indices(levels, indices, count, part->first_vertex);
      }
    }
    level->parts[index] = range;
    level->index_count += range.count;
  }
  free(indices);
}

MeshLevels mesh_levels_make(const Mesh *mesh) {
  MeshLevels levels = {0};
  add_indices(&levels, mesh->indices.items, mesh->indices.count, 0);
  for (int i = 0; i < MOST_MESH_LEVELS; i++) {
    double share = i ? MOST_ERROR / pow(ERROR_STEP, MOST_MESH_LEVELS - 1 - i) : 0;
    levels.levels[i].error = share * vec3_distance(mesh->low, mesh->high);
    levels.levels[i].parts = NEW(IndexRange, mesh->parts.count);
  }
  for (int part = 0; part < mesh->parts.count; part++) add_part(&levels, mesh, part);
  for (int i = 0; i < MOST_MESH_LEVELS; i++) {
    MeshLevel level = levels.levels[i];
    levels.levels[i] = (MeshLevel){0};
    if (i == 0 || level.index_count <= USEFUL * levels.levels[levels.count - 1].index_count)
      levels.levels[levels.count++] = level;
    else
      free(level.parts);
  }
  return levels;
}

void mesh_levels_free(MeshLevels *levels) {
  for (int i = 0; i < levels->count; i++) free(levels->levels[i].parts);
  ARRAY_FREE(&levels->indices);
  levels->count = 0;
}
