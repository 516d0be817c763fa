// From the parts that a reader has made to the mesh's own arrays.
#include "asset/reading.h"

#include <cfloat>

namespace {

template <typename Array> void make_room(Reading &reading, Array &array, size_t count) {
  if (count == 0) return;
  size_t size = sizeof *array.items;
  reading.keep(static_cast<double>(count) * static_cast<double>(size));
  array.items = static_cast<decltype(array.items)>(memory_new(count, size));
  array.capacity = static_cast<int>(count);
}

template <typename Array, typename Item>
void add_padded(Array &array, std::vector<Item> &items, size_t count, Item padding) {
  if (array.capacity == 0) return;
  items.resize(count, padding);
  append(array, items.data(), count);
}

void add_part(Mesh &mesh, Batch &batch) {
  size_t count = batch.vertices.size();
  MeshPart part = {};
  part.topology = batch.topology;
  part.material = batch.material;
  part.morph = batch.morph;
  part.has_colors = !batch.colors.empty();
  part.first_vertex = append(mesh.vertices, batch.vertices.data(), count);
  part.vertex_count = static_cast<int>(count);
  for (uint32_t &index : batch.indices) index += static_cast<uint32_t>(part.first_vertex);
  part.first_index = append(mesh.indices, batch.indices.data(), batch.indices.size());
  part.index_count = static_cast<int>(batch.indices.size());
  add_padded(mesh.colors, batch.colors, count, WHITE);
  add_padded(mesh.second_uvs, batch.second_uvs, count, VertexUv{});
  add_padded(mesh.rigged, batch.rigged, count, RiggedVertex{});
  append(mesh.parts, &part, 1);
}

} // namespace

VertexUv UvTransform::apply(float u, float v) const {
  auto by = [&](const float *row) {
    double moved = static_cast<double>(row[0]) * u + static_cast<double>(row[1]) * v + row[2];
    return std::abs(moved) <= FLT_MAX ? static_cast<float>(moved) : 0;
  };
  return {by(rows[0]), by(rows[1])};
}

UvTransform take_shared_transform(Material &material, int uv_set) {
  UvTransform shared;
  std::vector<MapSource *> maps;
  for (MapSource &map : material.maps)
    if (map_is_given(&map) && map.uv_set == uv_set) maps.push_back(&map);
  auto is_like_first = [&](const MapSource *map) {
    return map->is_transformed &&
           std::equal(map->transform[0], map->transform[0] + 3, maps[0]->transform[0]) &&
           std::equal(map->transform[1], map->transform[1] + 3, maps[0]->transform[1]);
  };
  if (maps.empty() || !std::all_of(maps.begin(), maps.end(), is_like_first)) return shared;
  memcpy(shared.rows, maps[0]->transform, sizeof shared.rows);
  for (MapSource *map : maps) map->is_transformed = false;
  return shared;
}

void join_batches(Reading &reading, std::vector<Batch> &batches) {
  Mesh &mesh = *reading.mesh;
  size_t vertices = 0, indices = 0, parts = 0;
  bool has_colors = false, has_second_uvs = false, is_rigged = false;
  for (const Batch &batch : batches) {
    vertices += batch.vertices.size();
    indices += batch.indices.size();
    parts += !batch.indices.empty();
    has_colors |= !batch.colors.empty();
    has_second_uvs |= !batch.second_uvs.empty();
    is_rigged |= !batch.rigged.empty();
  }
  make_room(reading, mesh.vertices, vertices);
  make_room(reading, mesh.indices, indices);
  make_room(reading, mesh.parts, parts);
  make_room(reading, mesh.colors, has_colors ? vertices : 0);
  make_room(reading, mesh.second_uvs, has_second_uvs ? vertices : 0);
  make_room(reading, mesh.rigged, is_rigged ? vertices : 0);
  for (Topology topology : {TOPOLOGY_TRIANGLES, TOPOLOGY_LINES, TOPOLOGY_POINTS}) {
    for (Batch &batch : batches) {
      if (batch.topology != topology || batch.indices.empty()) continue;
      add_part(mesh, batch);
      batch = Batch();
    }
  }
}
