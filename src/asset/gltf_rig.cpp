// A glTF's tree of nodes, and its animations.
#include "asset/gltf.h"

#include <set>

namespace {

// By Shepperd 1978. Only a file that breaks the rules animates a node that has a matrix.
void decompose(RigNode &node) {
  const Affine &whole = node.local;
  double mirror = affine_volume(whole) < 0 ? -1 : 1;
  node.translation = whole.origin;
  node.scale = {mirror * vec3_length(whole.x), vec3_length(whole.y), vec3_length(whole.z)};
  Vec3 x = direction_of(vec3_scale(whole.x, mirror), {1, 0, 0}),
       y = direction_of(whole.y, {0, 1, 0}), z = direction_of(whole.z, {0, 0, 1});
  const double rows[4][4] = {{1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                             {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
                             {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
                             {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z}};
  int best = 0;
  for (int i = 1; i < 4; i++)
    if (rows[i][i] > rows[best][best]) best = i;
  std::copy_n(rows[best], 4, node.rotation);
  normalize_rotation(node.rotation);
}

bool is_finite(const Affine &a) {
  return std::isfinite(vec3_length(a.x) + vec3_length(a.y) + vec3_length(a.z) +
                       vec3_length(a.origin));
}

struct RigReader {
  Gltf &gltf;
  Reading &reading = gltf.reading;
  Rig &rig = reading.mesh->rig;
  const std::vector<tinygltf::Node> &given = gltf.model.nodes;
  std::vector<PlacedNode> placed = std::vector<PlacedNode>(given.size());
  std::vector<int> parents = std::vector<int>(given.size(), -1), order = {};
  std::map<int, int> kept_keys = {}; // Where each accessor is in the rig's keys.
  std::set<int> checked_times = {};

  void find_order() {
    for (size_t parent = 0; parent < given.size(); parent++) {
      for (int child : given[parent].children) {
        if (gltf.at(parents, child, "node") != -1)
          reading.damaged("node %d is listed as a child twice", child);
        parents[child] = static_cast<int>(parent);
      }
    }
    for (size_t i = 0; i < given.size(); i++)
      if (parents[i] == -1) order.push_back(static_cast<int>(i));
    for (size_t next = 0; next < order.size(); next++) {
      placed[order[next]].number = static_cast<int>(next);
      for (int child : given[order[next]].children) order.push_back(child);
    }
    if (order.size() < given.size()) reading.damaged("one of its nodes is its own ancestor");
  }

  void mark_scene() {
    const tinygltf::Model &model = gltf.model;
    for (PlacedNode &node : placed) node.is_shown = model.scenes.empty();
    if (model.scenes.empty()) return;
    for (int root : gltf.at(model.scenes, std::max(model.defaultScene, 0), "scene").nodes) {
      gltf.at(placed, root, "node");
      placed[root].is_shown = true;
    }
  }

  void add_node(int index) {
    const tinygltf::Node &from = given[index];
    auto has = [&](const std::vector<double> &numbers, size_t count, const char *name) {
      if (!numbers.empty() && numbers.size() != count)
        reading.damaged("the %s of node %d does not have %zu numbers", name, index, count);
      return !numbers.empty();
    };
    RigNode node = {};
    node.name = from.name.empty() ? "" : mesh_keep_name(reading.mesh, from.name.c_str());
    node.parent = parents[index] < 0 ? -1 : placed[parents[index]].number;
    node.scale = {1, 1, 1};
    if (has(from.translation, 3, "translation"))
      node.translation = {from.translation[0], from.translation[1], from.translation[2]};
    if (has(from.scale, 3, "scale")) node.scale = {from.scale[0], from.scale[1], from.scale[2]};
    if (has(from.rotation, 4, "rotation")) std::copy_n(from.rotation.data(), 4, node.rotation);
    normalize_rotation(node.rotation);
    node.local = affine_compose(node.translation, node.rotation, node.scale);
    if (has(from.matrix, 16, "matrix")) {
      node.local = affine_of(from.matrix.data());
      decompose(node);
    }
    append(rig.nodes, &node, 1);
  }

  int keep_keys(int accessor, const Numbers &numbers) {
    auto [place, is_new] = kept_keys.try_emplace(accessor);
    if (is_new) {
      reading.keep(static_cast<double>(numbers.values.size() * sizeof(float)));
      place->second = append(rig.keys, numbers.values.data(), numbers.values.size());
    }
    return place->second;
  }

  // Returns how many weights the node has.
  int animate_weights(int index) {
    RigNode &node = rig.nodes.items[placed[index].number];
    if (node.weight_count > 0) return node.weight_count;
    std::vector<float> weights = weights_of(gltf, given[index]);
    reading.keep(static_cast<double>(weights.size() * sizeof(float)));
    node.first_weight = append(rig.weights, weights.data(), weights.size());
    return node.weight_count = static_cast<int>(weights.size());
  }

  void read_keys(const tinygltf::AnimationSampler &sampler, RigChannel &channel) {
    channel.kind = sampler.interpolation == "STEP"          ? KEYS_STEP
                   : sampler.interpolation == "CUBICSPLINE" ? KEYS_CUBIC
                                                            : KEYS_LINEAR;
    auto width = static_cast<size_t>(channel.width);
    const Numbers &times = gltf.finite_numbers(sampler.input, 1),
                  &values = gltf.finite_numbers(sampler.output,
                                                channel.path == CHANNEL_WEIGHTS ? 1 : width);
    if (checked_times.insert(sampler.input).second &&
        !std::is_sorted(times.values.begin(), times.values.end()))
      reading.damaged("the times in accessor %d run backward", sampler.input);
    if (times.count == 0 ||
        values.values.size() / width / (channel.kind == KEYS_CUBIC ? 3 : 1) < times.count)
      reading.damaged("accessor %d does not have a value for each key of its animation",
                      sampler.output);
    channel.key_count = static_cast<int>(times.count);
    channel.first_time = keep_keys(sampler.input, times);
    channel.first_value = keep_keys(sampler.output, values);
  }

  void add_channel(const tinygltf::Animation &animation, const tinygltf::AnimationChannel &from,
                   RigClip &clip) {
    constexpr std::string_view PATHS[] = {"translation", "rotation", "scale", "weights"};
    const auto *path = std::find(std::begin(PATHS), std::end(PATHS), from.target_path);
    if (path == std::end(PATHS) || from.target_node == -1) return;
    RigChannel channel = {};
    channel.node = gltf.at(placed, from.target_node, "node").number;
    channel.path = static_cast<ChannelPath>(path - PATHS);
    channel.width = channel.path == CHANNEL_WEIGHTS    ? animate_weights(from.target_node)
                    : channel.path == CHANNEL_ROTATION ? 4
                                                       : 3;
    if (channel.width == 0) return;
    read_keys(gltf.at(animation.samplers, from.sampler, "animation sampler"), channel);
    rig.nodes.items[channel.node].is_animated |= channel.path != CHANNEL_WEIGHTS;
    reading.keep(sizeof channel);
    append(rig.channels, &channel, 1);
    clip.channel_count++;
    clip.seconds =
        greater(clip.seconds, rig.keys.items[channel.first_time + channel.key_count - 1]);
  }

  void add_clips() {
    std::set<std::string> names;
    for (const tinygltf::Animation &animation : gltf.model.animations) {
      std::string number = std::to_string(rig.clips.count + 1),
                  name = animation.name.empty() ? number : animation.name;
      while (!names.insert(name).second) name += " " + number;
      RigClip clip = {mesh_keep_name(reading.mesh, name.c_str()), 0, rig.channels.count, 0};
      for (const tinygltf::AnimationChannel &channel : animation.channels)
        add_channel(animation, channel, clip);
      append(rig.clips, &clip, 1);
    }
  }

  void place(int index) {
    const PlacedNode top = {-1, false, AFFINE_IDENTITY, -1, AFFINE_IDENTITY},
                     &parent = parents[index] < 0 ? top : placed[parents[index]];
    PlacedNode &node = placed[index];
    const RigNode &own = rig.nodes.items[node.number];
    node.is_shown |= parent.is_shown;
    node.world = affine_product(parent.world, own.local);
    node.anchor = own.is_animated ? node.number : parent.anchor;
    node.within = own.is_animated ? top.within : affine_product(parent.within, own.local);
    if (!is_finite(node.world) || !is_finite(node.within))
      reading.damaged("the place of node %d is not a finite number", index);
  }
};

} // namespace

std::vector<float> weights_of(const Gltf &gltf, const tinygltf::Node &node) {
  if (node.mesh == -1) return {};
  const tinygltf::Mesh &mesh = gltf.at(gltf.model.meshes, node.mesh, "mesh");
  const std::vector<double> &given = node.weights.empty() ? mesh.weights : node.weights;
  size_t count = 0;
  for (const tinygltf::Primitive &primitive : mesh.primitives)
    count = std::max(count, primitive.targets.size());
  gltf.reading.spend(static_cast<double>((count + mesh.primitives.size()) * sizeof(float)));
  std::vector<float> weights(count);
  for (size_t i = 0; i < std::min(count, given.size()); i++)
    weights[i] = static_cast<float>(given[i]);
  return weights;
}

std::vector<PlacedNode> read_rig(Gltf &gltf) {
  gltf.reading.keep(static_cast<double>(gltf.model.nodes.size() * sizeof(RigNode)));
  RigReader reader = {gltf};
  reader.find_order();
  reader.mark_scene();
  for (int index : reader.order) reader.add_node(index);
  reader.add_clips();
  for (int index : reader.order) reader.place(index);
  return std::move(reader.placed);
}
