// glTF 2.0. tinygltf parses it and checks next to nothing, so every index goes through Gltf::at,
// and every byte through Gltf::view.
#pragma once

#include "asset/reading.h"

#include <tiny_gltf.h>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
#pragma GCC diagnostic ignored "-Wnarrowing"
extern "C" {
#include "param/json.h"
}
#pragma GCC diagnostic pop

// The attribute that a primitive's indices are moved to; see gltf_file.cpp.
constexpr const char *INDICES = " indices";

// An accessor's elements.
struct Numbers {
  size_t count = 0, width = 0;
  std::vector<float> values;
  bool is_finite = true; // What was not is 0 now.
  const float *operator[](size_t index) const { return values.data() + index * width; }
  // A number from the file, over the full_scale of a normalized one, as it is to be stored.
  float admit(double number, double scale);
};

// A member of an extension. Where it is absent, or is of another kind, the default is used.
struct Member {
  const tinygltf::Value *value = nullptr;
  explicit operator bool() const { return value != nullptr; }
  Member operator[](const char *key) const;
  double number(double otherwise) const;
  double item(size_t index, double otherwise) const;
  int index() const; // -1 where absent.
  std::string string() const;
};

Member extension_of(const tinygltf::ExtensionMap &extensions, const char *name);

class Gltf {
public:
  explicit Gltf(Reading &of);

  Reading &reading;
  tinygltf::Model model;
  std::vector<uint32_t> renumbering; // Scratch for read_piece, which need not be cleared.

  template <typename Item>
  const Item &at(const std::vector<Item> &items, int index, const char *kind) const {
    if (index < 0 || static_cast<size_t>(index) >= items.size()) refuse_index(kind, index);
    return items[static_cast<size_t>(index)];
  }

  std::string_view view(int index);
  // Refuses an accessor whose elements are narrower or wider than these.
  const Numbers &numbers(int accessor, size_t least_width, size_t most_width);
  const Numbers &finite_numbers(int accessor, size_t width);
  std::vector<uint32_t> indices(int accessor);
  // Sets the map's name, or else its embedded image.
  void find_image(int index, bool is_opaque, MapSource &map);

private:
  struct Json : Value {
    Json() : Value{} {}
    Json(const Json &) = delete;
    Json &operator=(const Json &) = delete;
    ~Json() { value_free(this); }
  };

  [[noreturn]] void refuse_index(const char *kind, int index) const;
  std::string_view open_container();
  void parse(std::string_view text);
  const Value &entry(const char *list, int index, const char *kind) const;
  std::string_view buffer(int index);
  std::string_view slice(int view, int buffer, double offset, double length);
  std::string_view expand(int view, Member meshopt);
  std::vector<unsigned char> decode_data(const char *uri);
  template <typename Number, typename Convert>
  void unpack(int accessor, std::vector<Number> &values, Convert convert);

  OwnedText file;
  std::string_view binary_chunk;
  Json json;
  std::map<int, OwnedText> buffers;
  std::map<int, std::vector<unsigned char>> expanded_views;
  std::map<int, Numbers> accessors;
  std::map<std::pair<int, bool>, MapSource> images;
};

// What an integer of this component type is divided by, when its accessor is normalized.
double full_scale(int component_type);
// Or -1.
int accessor_of(const std::map<std::string, int> &attributes, const std::string &name);
// How many triangles, lines or points a primitive says that it has.
double count_elements(const Gltf &gltf, const tinygltf::Primitive &primitive);

// gltf_draco.cpp
struct Unpacked {
  std::vector<uint32_t> indices;
  std::map<std::string, Numbers> attributes;
};

Unpacked unpack_draco(Gltf &gltf, const tinygltf::Primitive &primitive, Member draco);

// gltf_material.cpp
struct Paint {
  Material material = material_plain();
  int uv_sets[2] = {0, -1}; // The file's number for each of the mesh's two, or -1.
  UvTransform transforms[2];
};

Paint read_paint(Gltf &gltf, int material);

// gltf_piece.cpp
struct Influence {
  int joints[4]; // Among its skin's.
  float weights[4];
};

// A primitive in its own space, with only the vertices that it uses.
struct Piece {
  Topology topology = TOPOLOGY_TRIANGLES;
  bool has_normals = true;
  std::vector<uint32_t> indices;
  std::vector<MeshVertex> vertices;
  std::vector<VertexColor> colors;
  std::vector<VertexUv> second_uvs;
  std::vector<Influence> influences;
  size_t target_count = 0;
  std::vector<MorphDelta> deltas; // Target by target.
};

Piece read_piece(Gltf &gltf, const tinygltf::Primitive &primitive, const Paint &paint);

// gltf_rig.cpp
struct PlacedNode {
  int number = -1; // In the rig.
  bool is_shown = false;
  Affine world = {};  // At rest.
  int anchor = -1;    // The nearest node of the rig, from itself up, that a clip moves.
  Affine within = {}; // Its place in that node, or in the mesh.
};

// Fills in the rig's nodes and clips. The result is in the file's order.
std::vector<PlacedNode> read_rig(Gltf &gltf);
// A node's morph weights at rest, one for each target.
std::vector<float> weights_of(const Gltf &gltf, const tinygltf::Node &node);

// glTF's matrices go column by column.
template <typename Number> Affine affine_of(const Number *m) {
  return {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}, {m[12], m[13], m[14]}};
}
