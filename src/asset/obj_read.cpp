// OBJ files.
#include "asset/obj.h"
#include "asset/polygons.h"

#include <array>
#include <cfloat>
#include <meshoptimizer.h>
#include <set>
#include <utility>

namespace {

using Floats = std::array<float, 3>;

// The faces that have one material. Their indices count from 0, with -1 for none.
struct Faces {
  std::string material;
  std::vector<tinyobj::index_t> corners;
  std::vector<uint32_t> sizes;
};

float finite_or_zero(double number) {
  return fabs(number) <= FLT_MAX ? static_cast<float>(number) : 0;
}

template <typename Item>
void weld(std::vector<Item> &items, const std::vector<uint32_t> &places, size_t count) {
  if (items.empty()) return;
  std::vector<Item> welded(count);
  meshopt_remapVertexBuffer(welded.data(), items.data(), items.size(), sizeof(Item), places.data());
  items = std::move(welded);
}

void weld_vertices(Batch &batch) {
  const meshopt_Stream streams[] = {
      {batch.vertices.data(), sizeof(MeshVertex), sizeof(MeshVertex)},
      {batch.colors.data(), sizeof(VertexColor), sizeof(VertexColor)}};
  std::vector<uint32_t> places(batch.vertices.size());
  size_t count =
      meshopt_generateVertexRemapMulti(places.data(), batch.indices.data(), batch.indices.size(),
                                       places.size(), streams, batch.colors.empty() ? 1 : 2);
  weld(batch.vertices, places, count);
  weld(batch.colors, places, count);
  for (uint32_t &index : batch.indices) index = places[index];
}

class ObjReader : Statements {
public:
  explicit ObjReader(Reading &of) : Statements(of, of.path) {}

  std::vector<Batch> read() {
    tinyobj::callback_t calls;
    calls.vertex_cb = [](void *self, double x, double y, double z, double w) {
      static_cast<ObjReader *>(self)->add_position(x, y, z, w);
    };
    calls.normal_cb = [](void *self, double x, double y, double z) {
      static_cast<ObjReader *>(self)->add(&ObjReader::normals, x, y, z);
    };
    calls.texcoord_cb = [](void *self, double u, double v, double w) {
      static_cast<ObjReader *>(self)->add(&ObjReader::uvs, u, v, w);
    };
    calls.index_cb = [](void *self, tinyobj::index_t *corners, int count) {
      static_cast<ObjReader *>(self)->add_face(corners, count);
    };
    tinyobj::LoadObjWithCallback(stream, calls, this);
    if (!colors.empty()) make_colors_linear();
    warn_of_strangers();
    std::vector<Batch> batches;
    for (Faces &faces : groups) batches.push_back(batch_of(std::exchange(faces, {})));
    return batches;
  }

private:
  std::vector<Floats> positions, normals, uvs;
  std::vector<VertexColor> colors; // It may end early. An alpha of 0 stands for none.
  bool has_weight = false;         // The position that is being read has a fourth number.
  MaterialLibrary library;
  std::set<std::string> libraries_named;
  std::string material;
  bool is_material_chosen = false;
  std::map<std::string, size_t> group_of;
  std::vector<Faces> groups;
  double effort = 2e8; // Steps for concave faces, which grow with the square of their corners.

  void tidy() override {
    if (keyword == "v") {
      check_position();
    } else if (keyword == "vn" || keyword == "vt") {
      // Exporters write "nan" for a face with no area.
      const std::vector<std::string_view> &given = numbers(1);
      if (!std::all_of(given.begin(), given.end(), is_number)) rest = "0 0 0";
    } else if (keyword == "f") {
      check_face();
    } else {
      if (keyword == "usemtl") material = rest, is_material_chosen = true;
      if (keyword == "mtllib" && !rest.empty()) add_libraries(rest);
      keyword.clear();
    }
  }

  // A color follows the position, and Debian 12's tinyobjloader does not pass it on.
  void check_position() {
    const std::vector<std::string_view> &given = numbers(3);
    for (std::string_view word : given)
      if (!is_number(word))
        refuse("the mesh has a position that is not a finite number: \"" +
               std::string(word.substr(0, 40)) + "\"");
    has_weight = given.size() == 4;
    if (given.size() < 6) return;
    reading.spend(
        static_cast<double>((positions.size() + 1 - colors.size()) * sizeof(VertexColor)));
    colors.resize(positions.size() + 1);
    colors.back() = WHITE;
    for (size_t i = 0; i < 3; i++)
      colors.back().rgba[i] = finite_or_zero(strtod(given[3 + i].data(), nullptr));
  }

  void check_face() {
    constexpr size_t MOST_DIGITS = 9;
    drop_comment();
    size_t digits = 0;
    for (char byte : rest) {
      digits = byte >= '0' && byte <= '9' ? digits + 1 : 0;
      if (digits > MOST_DIGITS) refuse("a face of the mesh names a vertex that is not there");
      if (digits == 0 && !strchr(" \t/+-", byte))
        refuse("the corners of a face are whole numbers, such as 1, 1/2, 1//3 or 1/2/3");
    }
  }

  // A download often has its materials beside it, and under its own name, whatever it says.
  void add_libraries(const std::string &names) {
    if (!libraries_named.insert(names).second) return;
    std::string name = unquoted(names), plain = name, own = path_name(reading.path);
    path_use_slashes(plain.data());
    const char *path = reading.find(name);
    size_t gap = name.find(".mtl ");
    if (!path && gap != std::string::npos && name.size() < 1000) {
      add_libraries(name.substr(0, gap + strlen(".mtl")));
      add_libraries(name.substr(name.find_first_not_of(' ', gap + strlen(".mtl")) % name.size()));
      return;
    }
    std::string folder = path ? plain.substr(0, plain.rfind('/') + 1) : "";
    if (!path) path = reading.find(path_name(plain.c_str()));
    if (!path) path = reading.find(own.replace(own.size() - strlen("obj"), strlen("obj"), "mtl"));
    if (!path) reading.refuse_missing(name);
    std::string last = read_library(reading, path, folder, library);
    if (!is_material_chosen) material = last;
  }

  void add(std::vector<Floats> ObjReader::*list, double x, double y, double z) {
    reading.spend(sizeof(Floats));
    (this->*list).push_back({finite_or_zero(x), finite_or_zero(y), finite_or_zero(z)});
  }

  void add_position(double x, double y, double z, double w) {
    if (has_weight) x /= w, y /= w, z /= w;
    if (!(fabs(x) <= FLT_MAX && fabs(y) <= FLT_MAX && fabs(z) <= FLT_MAX))
      refuse("the mesh has a position that is not a finite number");
    add(&ObjReader::positions, x, y, z);
  }

  // A negative index counts back from the latest. One that is past the end may yet come.
  int resolve(int index, const std::vector<Floats> &list) const {
    if (index < -static_cast<int>(list.size()))
      refuse("a face of the mesh names a vertex that is not there");
    return index < 0 ? static_cast<int>(list.size()) + index : index - 1;
  }

  void add_face(const tinyobj::index_t *corners, int count) {
    if (count < 3) return;
    reading.count_triangles(count - 2);
    reading.spend(static_cast<double>(count) * sizeof *corners);
    auto [group, is_new] = group_of.try_emplace(material, groups.size());
    if (is_new) reading.spend(sizeof(Batch)), groups.push_back({material, {}, {}});
    Faces &faces = groups[group->second];
    faces.sizes.push_back(static_cast<uint32_t>(count));
    for (const tinyobj::index_t *corner = corners; corner < corners + count; corner++) {
      if (corner->vertex_index == 0) refuse("a face names vertex 0, and they count from 1");
      faces.corners.push_back({resolve(corner->vertex_index, positions),
                               resolve(corner->normal_index, normals),
                               resolve(corner->texcoord_index, uvs)});
    }
  }

  // Blender writes "(null)" for a face with no material.
  void warn_of_strangers() const {
    for (const Faces &faces : groups) {
      const std::string &name = faces.material;
      if (libraries_named.empty() || name.empty() || name == "(null)" || library.count(name))
        continue;
      report_warning({reading.path, 0, 0}, "its MTL has no material \"%.60s\", so that is gray",
                     name.c_str());
      return;
    }
  }

  // They are sRGB, and some scanners write them from 0 to 255.
  void make_colors_linear() {
    colors.resize(positions.size());
    bool are_bytes = std::any_of(colors.begin(), colors.end(), [](const VertexColor &color) {
      return *std::max_element(color.rgba, color.rgba + 3) >= 2;
    });
    for (VertexColor &color : colors) {
      for (int i = 0; i < 3; i++)
        color.rgba[i] = static_cast<float>(
            srgb_to_linear(clamp(color.rgba[i] / (are_bytes ? 255.0 : 1.0), 0, 1)));
      if (color.rgba[3] == 0) color = WHITE;
    }
  }

  // Faces may name UVs or normals in a file that has none at all.
  Floats item_of(const std::vector<Floats> &list, int index, const char *kind) const {
    if (&list != &positions && (index < 0 || list.empty())) return {};
    if (static_cast<size_t>(index) >= list.size())
      reading.refuse("a face of the mesh names a %s that is not there: %d, of %zu", kind, index + 1,
                     list.size());
    return list[static_cast<size_t>(index)];
  }

  Batch batch_of(const Faces &faces) {
    Batch batch;
    batch.material = material_of(reading, library, faces.material);
    UvTransform transform = take_shared_transform(batch.material, 0);
    reading.spend(static_cast<double>(
        faces.corners.size() * (sizeof(MeshVertex) + (colors.empty() ? 0 : sizeof(VertexColor)))));
    batch.vertices.reserve(faces.corners.size());
    for (const tinyobj::index_t &corner : faces.corners) {
      Floats at = item_of(positions, corner.vertex_index, "vertex"),
             normal = item_of(normals, corner.normal_index, "normal"),
             given = item_of(uvs, corner.texcoord_index, "UV");
      VertexUv uv = transform.apply(given[0], 1 - given[1]);
      batch.vertices.push_back(
          {{at[0], at[1], at[2]}, uv.u, {normal[0], normal[1], normal[2]}, uv.v});
      if (!colors.empty()) batch.colors.push_back(colors[corner.vertex_index]);
    }
    std::vector<Vec3> corners;
    uint32_t first = 0;
    for (uint32_t size : faces.sizes) {
      corners.clear();
      for (uint32_t i = 0; i < size; i++)
        corners.push_back(get_vec3(batch.vertices[first + i].position));
      size_t start = batch.indices.size();
      effort += 200.0 * size;
      if (!triangulate(corners, batch.indices, effort))
        reading.refuse("the mesh has concave faces with too many corners; export it as triangles");
      for (size_t i = start; i < batch.indices.size(); i++) batch.indices[i] += first;
      first += size;
    }
    make_normals(batch.vertices, batch.indices);
    weld_vertices(batch);
    return batch;
  }
};

} // namespace

void read_obj(Reading &reading) {
  std::vector<Batch> batches = ObjReader(reading).read();
  join_batches(reading, batches);
}
