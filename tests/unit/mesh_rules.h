/* What asset/mesh.h and asset/rig.h promise of every mesh, whatever file it came from. */
#pragma once

#include "asset/mesh_levels.h"

#define RULE(condition)                                                                            \
  ((condition) ? (void)0 : (fprintf(stderr, "a mesh breaks %s\n", #condition), abort()))

static inline bool is_span(int64_t first, int64_t count, int64_t total) {
  return first >= 0 && count >= 0 && first + count <= total;
}

static inline void check_vertex(const MeshVertex *vertex) {
  for (int i = 0; i < 3; i++) RULE(isfinite(vertex->position[i]) && isfinite(vertex->normal[i]));
  RULE(isfinite(vertex->u) && isfinite(vertex->v));
}

static inline void check_indices(const MeshPart *part, const uint32_t *indices, int count) {
  RULE(count % (3 - (int)part->topology) == 0);
  for (int i = 0; i < count; i++)
    RULE(is_span((int64_t)indices[i] - part->first_vertex, 1, part->vertex_count));
}

static inline void check_rig(const Rig *rig) {
  ARRAY_EACH (node, &rig->nodes) {
    RULE(node->parent >= -1 && node->parent < node - rig->nodes.items);
    RULE(is_span(node->first_weight, node->weight_count, rig->weights.count));
  }
  ARRAY_EACH (joint, &rig->joints) RULE(joint->node >= -1 && joint->node < rig->nodes.count);
  ARRAY_EACH (key, &rig->keys) RULE(isfinite(*key));
  ARRAY_EACH (clip, &rig->clips)
    RULE(clip->name[0] && is_span(clip->first_channel, clip->channel_count, rig->channels.count));
  ARRAY_EACH (channel, &rig->channels) {
    int64_t values = (int64_t)channel->key_count * (channel->kind == KEYS_CUBIC ? 3 : 1);
    RULE(is_span(channel->node, 1, rig->nodes.count) && channel->key_count > 0);
    RULE(is_span(channel->first_time, channel->key_count, rig->keys.count));
    RULE(is_span(channel->first_value, values * channel->width, rig->keys.count));
    const RigNode *node = &rig->nodes.items[channel->node];
    RULE(channel->path == CHANNEL_WEIGHTS ? channel->width == node->weight_count
                                          : node->is_animated);
  }
}

static inline void check_mesh(const Mesh *mesh) {
  int vertices = 0, indices = 0;
  ARRAY_EACH (part, &mesh->parts) {
    RULE(part->first_vertex == vertices && part->first_index == indices && part->index_count > 0);
    RULE((part->topology == TOPOLOGY_TRIANGLES) == (indices < mesh->triangle_index_count));
    vertices += part->vertex_count, indices += part->index_count;
    check_indices(part, mesh->indices.items + part->first_index, part->index_count);
    Morph morph = part->morph;
    RULE(is_span(morph.first_weight, morph.target_count, mesh->rig.weights.count));
    RULE(is_span(morph.first_delta, (int64_t)morph.target_count * part->vertex_count,
                 mesh->rig.deltas.count));
    for (int kind = 0; kind < MAP_KINDS; kind++)
      RULE(part->material.maps[kind].uv_set == 0 || mesh->second_uvs.count > 0);
  }
  RULE(vertices == mesh->vertices.count && indices == mesh->indices.count);
  RULE(mesh->colors.count == 0 || mesh->colors.count == vertices);
  RULE(mesh->second_uvs.count == 0 || mesh->second_uvs.count == vertices);
  RULE(mesh->rigged.count == (mesh->rig.clips.count ? vertices : 0));
  ARRAY_EACH (vertex, &mesh->vertices) check_vertex(vertex);
  ARRAY_EACH (rigged, &mesh->rigged) {
    const float *weights = rigged->weights;
    check_vertex(&rigged->vertex);
    RULE(fabs(weights[0] + weights[1] + weights[2] + weights[3] - 1.0) < 1e-5);
    for (int i = 0; i < 4; i++) RULE(is_span((int)rigged->joints[i], 1, mesh->rig.joints.count));
  }
  check_rig(&mesh->rig);
}

static inline void check_levels(const Mesh *mesh, const MeshLevels *levels) {
  RULE(levels->levels[0].index_count == mesh->indices.count && levels->levels[0].error == 0);
  for (const MeshLevel *level = levels->levels; level < levels->levels + levels->count; level++) {
    RULE(level == levels->levels ||
         (level->index_count < level[-1].index_count && level->error >= level[-1].error));
    for (int i = 0; i < mesh->parts.count; i++) {
      IndexRange range = level->parts[i];
      RULE(is_span(range.first, range.count, levels->indices.count));
      check_indices(&mesh->parts.items[i], levels->indices.items + range.first, range.count);
    }
  }
}
