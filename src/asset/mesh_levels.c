/* By the quadrics of Garland and Heckbert 1997, which meshoptimizer has. They keep seams and
 * borders, so a mesh of loose pieces, such as leaves, comes to a halt early. There its vertices are
 * gathered on a grid instead. */
#include "asset/mesh_levels.h"

#include <meshoptimizer.h>

enum { FEWEST_INDICES = 3 * 16 };
/* A level aims at this share of the triangles of the one before, and is of use up to that. */
static const double AIM = 0.35, USEFUL = 0.7;
/* Of the whole mesh's size. Past this, it would only be drawn where it is a few pixels wide. */
static const double MOST_ERROR = 0.15;

/* A part with its own numbering, as meshoptimizer wants it. */
typedef struct PartSource {
  const MeshPart *part;
  const float *positions;
  uint32_t *indices;
  double scale; /* What its errors are shares of. */
} PartSource;

static void add_indices(MeshLevels *levels, const uint32_t *indices, int count, int first_vertex) {
  for (int i = 0; i < count; i++) ARRAY_PUSH(&levels->indices, indices[i] + (uint32_t)first_vertex);
}

/* Returns how many indices it has put in `to`, and raises `error` to theirs. */
static int simplify(const PartSource *source, int aim, double most_error, uint32_t *to,
                    double *error) {
  size_t count = (size_t)source->part->index_count, vertices = (size_t)source->part->vertex_count;
  float allowed = (float)lesser(most_error / source->scale, 1), reached = 0;
  size_t left = meshopt_simplify(to, source->indices, count, source->positions, vertices,
                                 sizeof(MeshVertex), (size_t)aim, allowed, 0, &reached);
  if ((double)left > aim / AIM * USEFUL)
    left = meshopt_simplifySloppy(to, source->indices, count, source->positions, vertices,
                                  sizeof(MeshVertex), (size_t)aim, allowed, &reached);
  *error = greater(*error, reached * source->scale);
  return (int)left;
}

/* Each level is made from the mesh itself, so that its error is from the mesh too. */
static void add_part(MeshLevels *levels, const Mesh *mesh, int index) {
  const MeshPart *part = &mesh->parts.items[index];
  PartSource source = {part, mesh->vertices.items[part->first_vertex].position,
                       NEW(uint32_t, 2 * (size_t)part->index_count), 0};
  uint32_t *simpler = source.indices + part->index_count;
  for (int i = 0; i < part->index_count; i++)
    source.indices[i] = mesh->indices.items[part->first_index + i] - (uint32_t)part->first_vertex;
  source.scale =
      meshopt_simplifyScale(source.positions, (size_t)part->vertex_count, sizeof(MeshVertex));
  bool may_shrink = part->topology == TOPOLOGY_TRIANGLES && source.scale > 0;
  IndexRange range = {part->first_index, part->index_count};
  double error = 0, most_error = MOST_ERROR * vec3_distance(mesh->low, mesh->high);
  for (int number = 0; number < MOST_MESH_LEVELS; number++) {
    MeshLevel *level = &levels->levels[number];
    if (number > 0 && may_shrink && range.count > FEWEST_INDICES) {
      double reached = error;
      int count =
          simplify(&source, (int)(range.count * AIM) / 3 * 3, most_error, simpler, &reached);
      may_shrink = count > 0 && count < range.count;
      if (may_shrink) {
        range = (IndexRange){levels->indices.count, count}, error = reached;
        add_indices(levels, simpler, count, part->first_vertex);
      }
    }
    level->parts[index] = range;
    level->index_count += range.count;
    level->error = greater(level->error, error);
  }
  free(source.indices);
}

MeshLevels mesh_levels_make(const Mesh *mesh) {
  MeshLevels levels = {0};
  add_indices(&levels, mesh->indices.items, mesh->indices.count, 0);
  for (int i = 0; i < MOST_MESH_LEVELS; i++)
    levels.levels[i].parts = NEW(IndexRange, mesh->parts.count);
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
