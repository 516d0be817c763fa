// MTL files.
#include "asset/obj.h"

#include <sstream>

namespace {

constexpr double UNPAINTED = 0.6;

enum class Takes { name, color, number, map };

struct Keyword {
  std::string_view lower_case, proper;
  Takes takes;
};

// Blender's exporter puts normals in bump, roughness in map_Ns and metalness in refl.
constexpr Keyword KEYWORDS[] = {{"newmtl", "newmtl", Takes::name}, {"kd", "Kd", Takes::color},
                                {"ke", "Ke", Takes::color},        {"ns", "Ns", Takes::number},
                                {"pr", "Pr", Takes::number},       {"pm", "Pm", Takes::number},
                                {"d", "d", Takes::number},         {"tr", "Tr", Takes::number},
                                {"map_kd", "map_Kd", Takes::map},  {"map_ke", "map_Ke", Takes::map},
                                {"map_d", "map_d", Takes::map},    {"norm", "norm", Takes::map},
                                {"map_kn", "norm", Takes::map},    {"bump", "bump", Takes::map},
                                {"map_bump", "bump", Takes::map},  {"map_pr", "map_Pr", Takes::map},
                                {"map_ns", "map_Ns", Takes::map},  {"map_pm", "map_Pm", Takes::map},
                                {"map_refl", "refl", Takes::map},  {"refl", "refl", Takes::map}};

class MaterialStatements : public Statements {
public:
  using Statements::Statements;

  std::vector<std::string> names; // tinyobjloader gets their numbers, for it may stop at a space.

private:
  // tinyobjloader takes three words after each of these options, even if one is the file's name.
  void fill_options() {
    std::istringstream left(rest);
    std::string filled, word;
    std::vector<std::string> all;
    while (left >> word) all.push_back(word);
    size_t from = 0;
    for (size_t i = 0; i < all.size(); i++) {
      size_t end = rest.find(all[i], from) + all[i].size(), count = 0;
      const std::string &option = all[i];
      bool takes_three = option == "-s" || option == "-o" || option == "-t";
      for (; takes_three && count < 3 && i + 2 < all.size() && is_number(all[i + 1]); count++)
        end = rest.find(all[++i], end), end += all[i].size();
      filled += rest.substr(from, end - from);
      for (; count > 0 && count < 3; count++) filled += option == "-s" ? " 1" : " 0";
      from = end;
    }
    rest = filled;
  }

  // A color may be one number, for a gray. What is not plain numbers, such as a spectrum, is left.
  void tidy_numbers(Takes takes) {
    if (rest.rfind("-halo", 0) == 0) rest.erase(0, strlen("-halo"));
    const std::vector<std::string_view> &given = numbers(0);
    if (given.empty() || !std::all_of(given.begin(), given.end(), is_number)) {
      keyword.clear();
      return;
    }
    std::string first(given[0]);
    if (takes == Takes::color && given.size() == 1) rest = first + " " + first + " " + first;
    // Older exporters write this for what is solid, and nobody means a material not to be seen.
    if (keyword == "Tr" && strtod(first.c_str(), nullptr) >= 1) keyword.clear();
  }

  void tidy() override {
    for (char &letter : keyword) letter = static_cast<char>(tolower(static_cast<uint8_t>(letter)));
    const Keyword *known = std::find_if(std::begin(KEYWORDS), std::end(KEYWORDS),
                                        [&](const Keyword &k) { return k.lower_case == keyword; });
    keyword = known == std::end(KEYWORDS) ? "" : known->proper;
    if (keyword.empty()) return;
    if (known->takes == Takes::name) {
      reading.spend(2 * sizeof(tinyobj::material_t));
      std::string gray = " " + std::to_string(UNPAINTED);
      names.push_back(rest);
      rest = std::to_string(names.size() - 1) + "\nNs -1\nPr -1\nKd" + gray + gray + gray;
    } else if (known->takes == Takes::map) {
      fill_options();
    } else {
      tidy_numbers(known->takes);
    }
  }
};

double within(double number, double low, double high) {
  return std::isnan(number) ? low : clamp(number, low, high);
}

Color color_of(const double *rgb) {
  return {within(rgb[0], 0, LARGEST_FACTOR), within(rgb[1], 0, LARGEST_FACTOR),
          within(rgb[2], 0, LARGEST_FACTOR)};
}

// An OBJ's v runs up the image, so its scale and offset are turned over.
MapSource map_of(Mesh *mesh, const std::string &name, const tinyobj::texture_option_t &options) {
  constexpr double MOST = 1e9;
  MapSource map = {};
  map.name = mesh_keep_name(mesh, unquoted(name).c_str());
  map.sampler.wrap_u = map.sampler.wrap_v = options.clamp ? WRAP_CLAMP : WRAP_REPEAT;
  double across = within(options.scale[0], -MOST, MOST), up = within(options.scale[1], -MOST, MOST),
         u = within(options.origin_offset[0], -MOST, MOST),
         v = within(options.origin_offset[1], -MOST, MOST);
  map.is_transformed = across != 1 || up != 1 || u != 0 || v != 0;
  put_vec3(map.transform[0], {across, 0, u});
  put_vec3(map.transform[1], {0, up, 1 - up - v});
  return map;
}

// Most maps replace their number.
void read_maps(Mesh *mesh, const tinyobj::material_t &given, Material &material) {
  auto take = [&](MapKind kind, const std::string &name, const tinyobj::texture_option_t &options) {
    bool takes =
        !name.empty() && !material.maps[kind].name && options.type == tinyobj::TEXTURE_TYPE_NONE;
    if (takes) material.maps[kind] = map_of(mesh, name, options);
    return takes;
  };
  if (take(MAP_COLOR, given.diffuse_texname, given.diffuse_texopt)) material.color = {1, 1, 1};
  if (take(MAP_NORMAL, given.normal_texname, given.normal_texopt))
    material.normal_scale =
        within(given.normal_texopt.bump_multiplier, -LARGEST_FACTOR, LARGEST_FACTOR);
  if (take(MAP_NORMAL, given.bump_texname, given.bump_texopt))
    material.normal_scale =
        within(given.bump_texopt.bump_multiplier, -LARGEST_FACTOR, LARGEST_FACTOR);
  if (take(MAP_ROUGHNESS, given.roughness_texname, given.roughness_texopt) ||
      take(MAP_ROUGHNESS, given.specular_highlight_texname, given.specular_highlight_texopt))
    material.roughness = 1;
  if (take(MAP_METALLIC, given.metallic_texname, given.metallic_texopt) ||
      take(MAP_METALLIC, given.reflection_texname, given.reflection_texopt))
    material.metallic = 1;
  Color &glow = material.emission;
  if (take(MAP_EMISSION, given.emissive_texname, given.emissive_texopt) &&
      glow.r + glow.g + glow.b == 0)
    glow = {1, 1, 1};
  // Naming the color map again means its alpha, which is a cut-out as it is.
  if (given.alpha_texname != given.diffuse_texname &&
      take(MAP_OPACITY, given.alpha_texname, given.alpha_texopt))
    material.alpha_mode = ALPHA_BLEND;
}

// An image that is not beside the OBJ may be beside an MTL in another folder.
void find_maps(const Reading &reading, const std::string &folder, tinyobj::material_t &given) {
  for (std::string *name :
       {&given.diffuse_texname, &given.normal_texname, &given.bump_texname,
        &given.roughness_texname, &given.specular_highlight_texname, &given.metallic_texname,
        &given.reflection_texname, &given.emissive_texname, &given.alpha_texname}) {
    std::string plain = unquoted(*name);
    if (!plain.empty() && !reading.find(plain) && reading.find(folder + plain))
      *name = folder + plain;
  }
}

} // namespace

std::string read_library(Reading &reading, const char *path, const std::string &folder,
                         MaterialLibrary &library) {
  MaterialStatements statements(reading, path);
  std::map<std::string, int> places;
  std::vector<tinyobj::material_t> materials;
  std::string warning, error;
  tinyobj::LoadMtl(&places, &materials, &statements.stream, &warning, &error);
  for (tinyobj::material_t &material : materials) {
    if (!folder.empty()) find_maps(reading, folder, material);
    if (!material.name.empty()) library[statements.names.at(std::stoul(material.name))] = material;
  }
  return statements.names.empty() ? "" : statements.names.back();
}

Material material_of(Reading &reading, const MaterialLibrary &library, const std::string &name) {
  constexpr double SHINIEST = 1000;
  Material material = material_plain();
  auto found = library.find(name);
  if (found == library.end()) {
    if (!name.empty()) material.color = {UNPAINTED, UNPAINTED, UNPAINTED};
    return material;
  }
  const tinyobj::material_t &given = found->second;
  material.color = color_of(given.diffuse);
  material.emission = color_of(given.emission);
  material.metallic = within(given.metallic, 0, 1);
  if (given.shininess >= 0) material.roughness = 1 - sqrt(lesser(given.shininess / SHINIEST, 1));
  if (given.roughness >= 0 && given.roughness <= 1) material.roughness = given.roughness;
  material.alpha = within(given.dissolve, 0, 1);
  if (material.alpha == 0 && !given.alpha_texname.empty()) material.alpha = 1;
  if (material.alpha < 1) material.alpha_mode = ALPHA_BLEND;
  read_maps(reading.mesh, given, material);
  return material;
}
