// What the readers of meshes share. They are C++ because their libraries are, and a Refusal that
// any of them throws ends in mesh_read.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

extern "C" {
#include "asset/mesh.h"
}

// Of a color or any other factor of a material. A half float holds it.
constexpr double LARGEST_FACTOR = 6e4;

// Its reason is in the report.
struct Refusal {};

struct OwnedText : Text {
  OwnedText() : Text{} {}
  OwnedText(const OwnedText &) = delete;
  OwnedText &operator=(const OwnedText &) = delete;
  ~OwnedText() { text_free(this); }
  std::string_view view() const { return {text_string(this), length}; }
};

struct Reading {
  Mesh *mesh;
  Sources *sources;
  const char *path;
  ReadFiles *files;
  Report *report;
  size_t room; // Bytes of asset memory that are still free.
  double kept = 0, spent = 0;
  double counted = 0; // Triangles, lines and points.

  [[noreturn]] void refuse(const char *format, ...) const PRINTF_LIKE(2);
  [[noreturn]] void refuse_at(Place place, const std::string &message) const;
  [[noreturn]] void damaged(const char *format, ...) const PRINTF_LIKE(2);

  // Each of these comes before the work that it stands for, and refuses what is over a limit. They
  // take doubles, in which no product of a file's counts can wrap round.
  void count_triangles(double count);
  void keep(double bytes);  // For what stays in the mesh.
  void spend(double bytes); // For what is needed only while reading, and for work of that size.

  // The path of a file that the mesh names, or NULL if none is within reach. It is watched even so.
  const char *find(const std::string &name) const;
  [[noreturn]] void refuse_missing(std::string name) const;
  void read(const char *file, Text *bytes);
};

// Adds to an ARRAY, and returns where the first new item is.
template <typename Array, typename Item> int append(Array &array, const Item *items, size_t count) {
  int first = array.count;
  array.items = static_cast<Item *>(memory_reserve(
      array.items, &array.capacity, first + static_cast<int>(count), sizeof(Item[1])));
  std::copy_n(items, count, array.items + first);
  array.count += static_cast<int>(count);
  return first;
}

// As vec3_unit, for a mesh of any size, however small.
inline Vec3 direction_of(Vec3 a, Vec3 fallback) {
  double inverse = 1 / vec3_length(a);
  return inverse > 0 && std::isfinite(inverse) ? vec3_scale(a, inverse) : fallback;
}

// A part of the mesh in the making. Its indices count from its own first vertex.
struct Batch {
  Topology topology = TOPOLOGY_TRIANGLES;
  Material material = material_plain();
  Morph morph = {};
  std::vector<MeshVertex> vertices;
  std::vector<VertexColor> colors; // These two may end early.
  std::vector<VertexUv> second_uvs;
  std::vector<RiggedVertex> rigged;
  std::vector<uint32_t> indices;
};

constexpr VertexColor WHITE = {{1, 1, 1, 1}};

// What is done to a set of UVs once, in place of what all its maps would do at every pixel.
struct UvTransform {
  float rows[2][3] = {{1, 0, 0}, {0, 1, 0}};
  VertexUv apply(float u, float v) const;
};

// Takes the transform out of the material's maps on that set, if they all have the same one.
UvTransform take_shared_transform(Material &material, int uv_set);
// Makes the mesh's vertices, indices and parts.
void join_batches(Reading &reading, std::vector<Batch> &batches);

void read_obj(Reading &reading);
void read_gltf(Reading &reading);
