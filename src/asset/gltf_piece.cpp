// A glTF's primitives, as lists of triangles, lines or points.
#include "asset/gltf.h"

#include <numeric>

namespace {

using Attributes = std::map<std::string, int>;

// Strips, fans and loops become lists.
std::vector<uint32_t> as_list(int mode, std::vector<uint32_t> given) {
  std::vector<uint32_t> list;
  size_t count = given.size();
  switch (mode) {
  case TINYGLTF_MODE_POINTS: return given;
  case TINYGLTF_MODE_LINE: given.resize(count / 2 * 2); return given;
  case TINYGLTF_MODE_TRIANGLES: given.resize(count / 3 * 3); return given;
  case TINYGLTF_MODE_TRIANGLE_STRIP:
    for (size_t i = 0; i + 2 < count; i++)
      list.insert(list.end(), {given[i], given[i + 1 + i % 2], given[i + 2 - i % 2]});
    return list;
  case TINYGLTF_MODE_TRIANGLE_FAN:
    for (size_t i = 0; i + 2 < count; i++)
      list.insert(list.end(), {given[i + 1], given[i + 2], given[0]});
    return list;
  default:
    for (size_t i = 0; i + 1 < count; i++) list.insert(list.end(), {given[i], given[i + 1]});
    if (mode == TINYGLTF_MODE_LINE_LOOP && count > 2)
      list.insert(list.end(), {given.back(), given[0]});
    return list;
  }
}

Vec3 face_normal(Vec3 a, Vec3 b, Vec3 c) {
  return direction_of(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), {0, 1, 0});
}

struct PieceReader {
  Gltf &gltf;
  const tinygltf::Primitive &primitive;
  Unpacked unpacked = {};
  Piece piece = {};
  size_t given_count = 0;          // Of the file's vertices.
  std::vector<uint32_t> used = {}; // Which of those each of the piece's is.

  const Numbers *checked(const Numbers &numbers, const std::string &name) const {
    if (numbers.count < given_count)
      gltf.reading.damaged("a primitive has %zu vertices, and only %zu of %s", given_count,
                           numbers.count, name.c_str());
    return &numbers;
  }

  const Numbers *attribute(const std::string &name, size_t least_width, size_t most_width) const {
    if (auto found = unpacked.attributes.find(name); found != unpacked.attributes.end()) {
      if (found->second.width < least_width || found->second.width > most_width)
        gltf.reading.damaged("Draco's %s has elements of a wrong size", name.c_str());
      return checked(found->second, name);
    }
    int accessor = accessor_of(primitive.attributes, name);
    return accessor == -1 ? nullptr
                          : checked(gltf.numbers(accessor, least_width, most_width), name);
  }

  const Numbers *uvs(int set) const {
    return set < 0 ? nullptr : attribute("TEXCOORD_" + std::to_string(set), 2, 2);
  }

  void spend_on_each(size_t bytes) const {
    gltf.reading.spend(static_cast<double>(used.size()) * static_cast<double>(bytes));
  }

  void read_indices(bool is_draco) {
    int accessor = accessor_of(primitive.attributes, INDICES),
        mode = is_draco ? TINYGLTF_MODE_TRIANGLES : primitive.mode;
    std::vector<uint32_t> given = std::move(unpacked.indices);
    if (!is_draco && accessor != -1) given = gltf.indices(accessor);
    if (!is_draco && accessor == -1) {
      given.resize(given_count);
      std::iota(given.begin(), given.end(), 0);
    }
    for (uint32_t index : given)
      if (index >= given_count)
        gltf.reading.refuse("a face of the mesh names a vertex that is not there");
    piece.topology = mode == TINYGLTF_MODE_POINTS     ? TOPOLOGY_POINTS
                     : mode < TINYGLTF_MODE_TRIANGLES ? TOPOLOGY_LINES
                                                      : TOPOLOGY_TRIANGLES;
    piece.indices = as_list(mode, std::move(given));
  }

  // Many primitives may share one long list of vertices. Flat faces share none.
  void choose_vertices(bool is_flat) {
    if (is_flat) {
      used = piece.indices;
      std::iota(piece.indices.begin(), piece.indices.end(), 0);
      return;
    }
    std::vector<uint32_t> &places = gltf.renumbering;
    places.resize(std::max(places.size(), given_count));
    for (uint32_t &index : piece.indices) {
      uint32_t &place = places[index];
      if (place >= used.size() || used[place] != index) {
        place = static_cast<uint32_t>(used.size());
        used.push_back(index);
      }
      index = place;
    }
  }

  void read_vertices(const Numbers &positions, const Numbers *normals, const Paint &paint) {
    const Numbers *own_uvs = uvs(paint.uv_sets[0]), *second_uvs = uvs(paint.uv_sets[1]),
                  *colors = attribute("COLOR_0", 3, 4);
    auto uv_of = [&](const Numbers *set, int slot, uint32_t i) {
      return paint.transforms[slot].apply(set ? (*set)[i][0] : 0, set ? (*set)[i][1] : 0);
    };
    piece.vertices.reserve(used.size());
    for (uint32_t i : used) {
      VertexUv uv = uv_of(own_uvs, 0, i);
      MeshVertex vertex = {{}, uv.u, {}, uv.v};
      std::copy_n(positions[i], 3, vertex.position);
      if (normals) put_vec3(vertex.normal, direction_of(get_vec3((*normals)[i]), {}));
      piece.vertices.push_back(vertex);
      if (paint.uv_sets[1] >= 0) piece.second_uvs.push_back(uv_of(second_uvs, 1, i));
      if (!colors) continue;
      VertexColor color = WHITE;
      for (size_t k = 0; k < colors->width; k++)
        color.rgba[k] = std::clamp((*colors)[i][k], 0.F, 1.F);
      piece.colors.push_back(color);
    }
  }

  // What has no normal takes its face's.
  void mend_normals() {
    auto position = [&](size_t i) { return get_vec3(piece.vertices[piece.indices[i]].position); };
    for (size_t i = 0; i < piece.indices.size(); i++) {
      float *normal = piece.vertices[piece.indices[i]].normal;
      if (normal[0] != 0 || normal[1] != 0 || normal[2] != 0) continue;
      size_t first = i - i % 3;
      put_vec3(normal, piece.topology == TOPOLOGY_TRIANGLES
                           ? face_normal(position(first), position(first + 1), position(first + 2))
                           : Vec3{0, 1, 0});
    }
  }

  // A vertex keeps its four strongest joints.
  void read_influences() {
    constexpr int MOST_JOINTS = 65535;
    for (int set = 0;; set++) {
      const Numbers *joints = attribute("JOINTS_" + std::to_string(set), 4, 4),
                    *weights = attribute("WEIGHTS_" + std::to_string(set), 4, 4);
      if (!joints || !weights) break;
      spend_on_each(sizeof(Influence));
      piece.influences.resize(used.size());
      for (size_t i = 0; i < 4 * used.size(); i++) {
        Influence &influence = piece.influences[i / 4];
        float weight = (*weights)[used[i / 4]][i % 4],
              *weakest = std::min_element(influence.weights, influence.weights + 4);
        if (weight <= *weakest) continue;
        *weakest = weight;
        influence.joints[weakest - influence.weights] =
            static_cast<int>(clamp((*joints)[used[i / 4]][i % 4], -1, MOST_JOINTS));
      }
    }
    for (Influence &influence : piece.influences) {
      double sum = std::accumulate(influence.weights, influence.weights + 4, 0.0);
      for (float &weight : influence.weights)
        weight = sum > 0 ? static_cast<float>(weight / sum) : 0;
      if (sum == 0) influence.weights[0] = 1;
    }
  }

  // A flat face turns as its corners move.
  void turn_flat_normals(MorphDelta *deltas) const {
    auto moved = [&](size_t i) {
      return vec3_add(get_vec3(piece.vertices[i].position), get_vec3(deltas[i].position));
    };
    for (size_t i = 0; i < used.size(); i++) {
      size_t first = i - i % 3;
      put_vec3(deltas[i].normal,
               vec3_sub(face_normal(moved(first), moved(first + 1), moved(first + 2)),
                        get_vec3(piece.vertices[i].normal)));
    }
  }

  void read_targets(bool is_flat) {
    piece.target_count = primitive.targets.size();
    spend_on_each(piece.target_count * sizeof(MorphDelta));
    piece.deltas.resize(piece.target_count * used.size());
    MorphDelta *deltas = piece.deltas.data();
    for (const Attributes &target : primitive.targets) {
      int moves = accessor_of(target, "POSITION"), turns = accessor_of(target, "NORMAL");
      const Numbers *positions =
                        moves == -1 ? nullptr : checked(gltf.finite_numbers(moves, 3), "a target"),
                    *normals =
                        turns == -1 ? nullptr : checked(gltf.numbers(turns, 3, 3), "a target");
      for (size_t i = 0; i < used.size(); i++) {
        if (positions) std::copy_n((*positions)[used[i]], 3, deltas[i].position);
        if (normals) std::copy_n((*normals)[used[i]], 3, deltas[i].normal);
      }
      if (is_flat) turn_flat_normals(deltas);
      deltas += used.size();
    }
  }

  void read(const Paint &paint) {
    Member draco = extension_of(primitive.extensions, "KHR_draco_mesh_compression");
    if (draco) unpacked = unpack_draco(gltf, primitive, draco);
    const Numbers *positions = attribute("POSITION", 3, 3);
    if (!positions) return;
    if (!positions->is_finite)
      gltf.reading.refuse("the mesh has a position that is not a finite number");
    given_count = positions->count;
    read_indices(static_cast<bool>(draco));
    const Numbers *normals = attribute("NORMAL", 3, 3);
    bool is_flat = !normals && piece.topology == TOPOLOGY_TRIANGLES;
    piece.has_normals = normals || is_flat;
    choose_vertices(is_flat);
    spend_on_each(sizeof(MeshVertex));
    read_vertices(*positions, normals, paint);
    mend_normals();
    read_influences();
    read_targets(is_flat);
  }
};

} // namespace

Piece read_piece(Gltf &gltf, const tinygltf::Primitive &primitive, const Paint &paint) {
  PieceReader reader = {gltf, primitive};
  reader.read(paint);
  return std::move(reader.piece);
}
