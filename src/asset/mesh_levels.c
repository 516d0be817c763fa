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
/* Twigs and blades that are thinner than the error could all go, though together they fill the
 * outline. So a level also keeps this share of the surface. */
static const double LEAST_AREA = 0.75;

/* A part on its way down, with indices that count from its first vertex. */
typedef struct Shrinking {
  const MeshVertex *vertices;
  size_t vertex_count;
  uint32_t *indices;
  size_t count;
  double least_area;
} Shrinking;

static double area_of(const MeshVertex *vertices, const uint32_t *indices, size_t count) {
  double sum = 0;
  for (size_t i = 0; i + 2 < count; i += 3) {
    Vec3 a = get_vec3(vertices[indices[i]].position),
         b = get_vec3(vertices[indices[i + 1]].position),
         c = get_vec3(vertices[indices[i + 2]].position);
    sum += vec3_length(vec3_cross(vec3_sub(b, a), vec3_sub(c, a))) / 2;
  }
  return sum;
}

static void add_indices(MeshLevels *levels, const uint32_t *indices, int count, int first_vertex) {
  for (int i = 0; i < count; i++) ARRAY_PUSH(&levels->indices, indices[i] + (uint32_t)first_vertex);
}

/* Makes the indices fewer, if it can within that error, which is a share of the part's size. */
static bool simplify(Shrinking *part, float allowed, float *reached) {
  const float *positions = part->vertices->position;
  size_t aim = (size_t)greater((double)part->count * LEAST_KEPT, FEWEST_INDICES) / 3 * 3,
         most = (size_t)((double)part->count * USEFUL);
  uint32_t *simpler = NEW(uint32_t, part->count);
  size_t left = meshopt_simplify(simpler, part->indices, part->count, positions, part->vertex_count,
                                 sizeof(MeshVertex), aim, allowed, 0, reached);
  if (left > most)
    left = meshopt_simplifySloppy(simpler, part->indices, part->count, positions,
                                  part->vertex_count, sizeof(MeshVertex), aim, allowed, reached);
  bool is_useful =
      left > 0 && left <= most && area_of(part->vertices, simpler, left) >= part->least_area;
  if (is_useful) memcpy(part->indices, simpler, (part->count = left) * sizeof *simpler);
  free(simpler);
  return is_useful;
}

/* Each level is made from the one before, so their errors add up. */
static void add_part(MeshLevels *levels, const Mesh *mesh, int index) {
  const MeshPart *part = &mesh->parts.items[index];
  Shrinking now = {mesh->vertices.items + part->first_vertex, (size_t)part->vertex_count,
                   NEW(uint32_t, part->index_count), (size_t)part->index_count, 0};
  for (int i = 0; i < part->index_count; i++)
    now.indices[i] = mesh->indices.items[part->first_index + i] - (uint32_t)part->first_vertex;
  now.least_area = LEAST_AREA * area_of(now.vertices, now.indices, now.count);
  double size = meshopt_simplifyScale(now.vertices->position, now.vertex_count, sizeof(MeshVertex)),
         error = 0;
  bool may_shrink = part->topology == TOPOLOGY_TRIANGLES && isnormal((float)size);
  IndexRange range = {part->first_index, part->index_count};
  for (MeshLevel *level = levels->levels; level < levels->levels + MOST_MESH_LEVELS; level++) {
    float reached = 0;
    if (may_shrink && level->error > error && range.count > FEWEST_INDICES &&
        simplify(&now, (float)lesser((level->error - error) / size, 1), &reached)) {
      range = (IndexRange){levels->indices.count, (int)now.count}, error += reached * size;
      add_indices(levels, now.indices, range.count, part->first_vertex);
    }
    level->parts[index] = range;
    level->index_count += range.count;
  }
  free(now.indices);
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
