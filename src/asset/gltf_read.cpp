// Puts each of a glTF's primitives wherever a node shows it, in the part that has its material.
#include "asset/gltf.h"

#include <cfloat>
#include <tuple>

namespace {

// A node that shows a mesh.
struct Use {
  const tinygltf::Node *node;
  const PlacedNode *placed;
  std::vector<float> weights;
  size_t copies = 1;
  const Numbers *translations = nullptr, *rotations = nullptr, *scales = nullptr; // Of its copies.

  Affine copy(size_t i) const {
    double rotation[4] = {0, 0, 0, 1};
    if (rotations) std::copy_n((*rotations)[i], 4, rotation);
    normalize_rotation(rotation);
    return affine_compose(translations ? get_vec3((*translations)[i]) : Vec3{}, rotation,
                          scales ? get_vec3((*scales)[i]) : Vec3{1, 1, 1});
  }
};

struct Skin {
  int first_joint = 0;       // In the rig.
  std::vector<Affine> rests; // For each joint, from the mesh as it was bound to the mesh at rest.
};

Affine blend(const Skin &skin, const Influence &influence) {
  Affine sum = {};
  for (int i = 0; i < 4; i++)
    sum = affine_step(sum, skin.rests[influence.joints[i]], influence.weights[i]);
  return sum;
}

struct Assembler {
  Gltf &gltf;
  Reading &reading = gltf.reading;
  Rig &rig = reading.mesh->rig;
  std::vector<PlacedNode> placed = read_rig(gltf);
  bool has_clips = rig.clips.count > 0;
  std::map<int, std::vector<Use>> uses = {}; // Of each mesh.
  std::map<int, Paint> paints = {};
  std::map<int, Skin> skins = {};
  std::map<int, int> anchor_joints = {};
  std::map<std::tuple<int, Topology, bool>, size_t> shared_batches = {};
  std::vector<Batch> batches = {};

  void read_copies(Use &use) const {
    Member lists = extension_of(use.node->extensions, "EXT_mesh_gpu_instancing")["attributes"];
    size_t count = SIZE_MAX;
    auto read = [&](const char *name, size_t width) -> const Numbers * {
      if (!lists[name]) return nullptr;
      const Numbers &numbers = gltf.finite_numbers(lists[name].index(), width);
      if (count != SIZE_MAX && count != numbers.count)
        reading.damaged("the lists of a node's instances differ in length");
      use.copies = count = numbers.count;
      return &numbers;
    };
    use.translations = read("TRANSLATION", 3);
    use.rotations = read("ROTATION", 4);
    use.scales = read("SCALE", 3);
  }

  // Too many triangles are refused before any is read.
  void find_uses() {
    for (size_t i = 0; i < placed.size(); i++) {
      const tinygltf::Node &node = gltf.model.nodes[i];
      if (!placed[i].is_shown || node.mesh == -1) continue;
      Use use = {&node, &placed[i], weights_of(gltf, node)};
      read_copies(use);
      for (const auto &primitive : gltf.at(gltf.model.meshes, node.mesh, "mesh").primitives)
        reading.count_triangles(greater(count_elements(gltf, primitive), 1) *
                                greater(static_cast<double>(use.copies), 1));
      if (use.copies > 0) uses[node.mesh].push_back(std::move(use));
    }
  }

  int add_joint(int node, const Affine &bind) {
    RigJoint joint = {node, bind};
    reading.keep(sizeof joint);
    return append(rig.joints, &joint, 1);
  }

  int joint_of_anchor(int node) {
    auto [place, is_new] = anchor_joints.try_emplace(node);
    if (is_new) place->second = add_joint(node, AFFINE_IDENTITY);
    return place->second;
  }

  const Skin &skin_of(int index) {
    auto [place, is_new] = skins.try_emplace(index);
    Skin &skin = place->second;
    if (!is_new) return skin;
    const tinygltf::Skin &given = gltf.at(gltf.model.skins, index, "skin");
    const Numbers *binds = given.inverseBindMatrices == -1
                               ? nullptr
                               : &gltf.finite_numbers(given.inverseBindMatrices, 16);
    if (binds && binds->count < given.joints.size())
      reading.damaged("skin %d has fewer matrices than joints", index);
    skin.first_joint = rig.joints.count;
    for (size_t i = 0; i < given.joints.size(); i++) {
      const PlacedNode &node = gltf.at(placed, given.joints[i], "node");
      Affine bind = binds ? affine_of((*binds)[i]) : AFFINE_IDENTITY;
      skin.rests.push_back(affine_product(node.world, bind));
      if (has_clips) add_joint(node.number, bind);
    }
    return skin;
  }

  Batch &new_batch(const Piece &piece, int material) {
    reading.spend(sizeof(Batch));
    Batch &batch = batches.emplace_back();
    batch.topology = piece.topology;
    batch.material = paints[material].material;
    batch.material.is_unlit |= !piece.has_normals;
    return batch;
  }

  Batch &shared_batch(const Piece &piece, int material) {
    auto [place, is_new] =
        shared_batches.try_emplace({material, piece.topology, piece.has_normals}, batches.size());
    return is_new ? new_batch(piece, material) : batches[place->second];
  }

  MeshVertex moved(MeshVertex vertex, Vec3 position, Vec3 normal) const {
    if (!(fabs(position.x) <= FLT_MAX && fabs(position.y) <= FLT_MAX &&
          fabs(position.z) <= FLT_MAX))
      reading.refuse("the mesh has a position that is not a finite number");
    put_vec3(vertex.position, position);
    put_vec3(vertex.normal, direction_of(normal, get_vec3(vertex.normal)));
    return vertex;
  }

  MeshVertex moved(const MeshVertex &vertex, const Affine &by) const {
    return moved(vertex, affine_point(by, get_vec3(vertex.position)),
                 affine_normal(by, get_vec3(vertex.normal)));
  }

  std::vector<MeshVertex> morphed(const Piece &piece, const std::vector<float> &weights) const {
    std::vector<MeshVertex> vertices = piece.vertices;
    reading.spend(static_cast<double>(piece.deltas.size()));
    for (size_t i = 0; piece.target_count > 0 && i < vertices.size(); i++) {
      Vec3 position = get_vec3(vertices[i].position), normal = get_vec3(vertices[i].normal);
      for (size_t target = 0; target < piece.target_count; target++) {
        const MorphDelta &delta = piece.deltas[target * vertices.size() + i];
        position = vec3_step(position, get_vec3(delta.position), weights[target]);
        normal = vec3_step(normal, get_vec3(delta.normal), weights[target]);
      }
      vertices[i] = moved(vertices[i], position, normal);
    }
    return vertices;
  }

  // All but the vertices, which come after it.
  static void add_faces(Batch &batch, const Piece &piece, bool is_mirrored) {
    size_t first = batch.vertices.size();
    bool flips = is_mirrored && piece.topology == TOPOLOGY_TRIANGLES;
    for (size_t i = 0; i < piece.indices.size(); i++)
      batch.indices.push_back(static_cast<uint32_t>(first) +
                              piece.indices[flips ? i - i % 3 + (3 - i % 3) % 3 : i]);
    if (!piece.colors.empty()) batch.colors.resize(first, WHITE);
    batch.colors.insert(batch.colors.end(), piece.colors.begin(), piece.colors.end());
    batch.second_uvs.insert(batch.second_uvs.end(), piece.second_uvs.begin(),
                            piece.second_uvs.end());
  }

  // A skinned mesh goes where its joints are, wherever its own node is.
  void add_skinned(Batch &batch, const Piece &piece, const std::vector<MeshVertex> &vertices,
                   int index) {
    const Skin &skin = skin_of(index);
    for (const Influence &influence : piece.influences)
      for (int joint : influence.joints) gltf.at(skin.rests, joint, "a skin's joint");
    add_faces(batch, piece, affine_volume(blend(skin, piece.influences[0])) < 0);
    for (size_t i = 0; i < vertices.size(); i++) {
      const Influence &influence = piece.influences[i];
      batch.vertices.push_back(moved(vertices[i], blend(skin, influence)));
      if (!has_clips) continue;
      RiggedVertex rigged = {batch.morph.target_count ? piece.vertices[i] : vertices[i], {}, {}};
      for (int k = 0; k < 4; k++) {
        rigged.joints[k] = static_cast<float>(skin.first_joint + influence.joints[k]);
        rigged.weights[k] = influence.weights[k];
      }
      batch.rigged.push_back(rigged);
    }
  }

  // All that one animated node carries shares a joint, but for what is morphed in its own space.
  void add_rigid(Batch &batch, const Piece &piece, const std::vector<MeshVertex> &vertices,
                 const PlacedNode &node, const Affine &copy) {
    Affine world = affine_product(node.world, copy), within = affine_product(node.within, copy);
    add_faces(batch, piece, affine_volume(world) < 0);
    for (const MeshVertex &vertex : vertices) batch.vertices.push_back(moved(vertex, world));
    if (!has_clips) return;
    bool morphs = batch.morph.target_count > 0;
    auto joint =
        static_cast<float>(morphs ? add_joint(node.anchor, within) : joint_of_anchor(node.anchor));
    for (size_t i = 0; i < vertices.size(); i++)
      batch.rigged.push_back({morphs ? piece.vertices[i] : moved(vertices[i], within),
                              {joint, joint, joint, joint},
                              {1, 0, 0, 0}});
  }

  double bytes_of(const Piece &piece) const {
    return static_cast<double>(
        piece.vertices.size() * (sizeof(MeshVertex) + (has_clips ? sizeof(RiggedVertex) : 0)) +
        piece.colors.size() * sizeof(VertexColor) + piece.second_uvs.size() * sizeof(VertexUv) +
        piece.indices.size() * sizeof(uint32_t));
  }

  void add_piece(const Piece &piece, int material, const std::vector<Use> &all) {
    double copies = 0;
    for (const Use &use : all) copies += static_cast<double>(use.copies);
    reading.spend(copies * bytes_of(piece));
    int first_delta = -1;
    for (const Use &use : all) {
      const RigNode &node = rig.nodes.items[use.placed->number];
      std::vector<MeshVertex> vertices = morphed(piece, use.weights);
      bool morphs = node.weight_count > 0 && piece.target_count > 0,
           is_skinned = use.node->skin != -1 && !piece.influences.empty();
      if (morphs && first_delta < 0) {
        reading.keep(static_cast<double>(piece.deltas.size() * sizeof(MorphDelta)));
        first_delta = append(rig.deltas, piece.deltas.data(), piece.deltas.size());
      }
      for (size_t i = 0; i < (is_skinned ? 1 : use.copies); i++) {
        Batch &batch = morphs ? new_batch(piece, material) : shared_batch(piece, material);
        if (morphs)
          batch.morph = {static_cast<int>(piece.target_count), node.first_weight, first_delta};
        if (is_skinned)
          add_skinned(batch, piece, vertices, use.node->skin);
        else
          add_rigid(batch, piece, vertices, *use.placed, use.copy(i));
      }
    }
  }

  void add_primitive(const tinygltf::Primitive &primitive, const std::vector<Use> &all) {
    auto [paint, is_new] = paints.try_emplace(primitive.material);
    if (is_new) paint->second = read_paint(gltf, primitive.material);
    Piece piece = read_piece(gltf, primitive, paint->second);
    if (!piece.indices.empty()) add_piece(piece, primitive.material, all);
  }
};

std::vector<Batch> read_batches(Reading &reading) {
  Gltf gltf(reading);
  Assembler assembler = {gltf};
  assembler.find_uses();
  for (const auto &[mesh, uses] : assembler.uses)
    for (const tinygltf::Primitive &primitive : gltf.model.meshes[mesh].primitives)
      assembler.add_primitive(primitive, uses);
  return std::move(assembler.batches);
}

} // namespace

void read_gltf(Reading &reading) {
  std::vector<Batch> batches = read_batches(reading);
  join_batches(reading, batches);
}
