// A glTF's materials, with their textures, samplers and extensions.
#include "asset/gltf.h"

namespace {

double share(double number) { return clamp(number, 0, 1); }

Color color_of(Member list) {
  return {share(list.item(0, 1)), share(list.item(1, 1)), share(list.item(2, 1))};
}

MapWrap wrap_of(int mode) {
  return mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE     ? WRAP_CLAMP
         : mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? WRAP_MIRROR
                                                         : WRAP_REPEAT;
}

MapSampler sampler_of(const tinygltf::Sampler &given) {
  int far = given.minFilter;
  MapSampler sampler = {};
  sampler.wrap_u = wrap_of(given.wrapS), sampler.wrap_v = wrap_of(given.wrapT);
  sampler.is_blocky_near = given.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST;
  sampler.is_blocky_far = far == TINYGLTF_TEXTURE_FILTER_NEAREST ||
                          far == TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST ||
                          far == TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR;
  sampler.has_no_mipmaps =
      far == TINYGLTF_TEXTURE_FILTER_NEAREST || far == TINYGLTF_TEXTURE_FILTER_LINEAR;
  return sampler;
}

void set_transform(MapSource &map, Member transform) {
  double turn = transform["rotation"].number(0), across = transform["scale"].item(0, 1),
         down = transform["scale"].item(1, 1);
  put_vec3(map.transform[0],
           {cos(turn) * across, sin(turn) * down, transform["offset"].item(0, 0)});
  put_vec3(map.transform[1],
           {-sin(turn) * across, cos(turn) * down, transform["offset"].item(1, 0)});
  map.is_transformed = true;
}

// By the method of Khronos's converter between the two workflows.
void convert_specular(Material &material) {
  constexpr double DIELECTRIC = 0.04, TINY = 1e-6;
  auto brightness = [](Color c) {
    return sqrt(0.299 * c.r * c.r + 0.587 * c.g * c.g + 0.114 * c.b * c.b);
  };
  Color diffuse = material.color, specular = material.specular;
  double rest = 1 - std::max({specular.r, specular.g, specular.b}), shine = brightness(specular),
         b = brightness(diffuse) * rest / (1 - DIELECTRIC) + shine - 2 * DIELECTRIC,
         root = sqrt(greater(b * b - 4 * DIELECTRIC * (DIELECTRIC - shine), 0)),
         metallic = shine <= DIELECTRIC ? 0 : share((root - b) / (2 * DIELECTRIC));
  auto base = [&](double matte, double mirror) {
    return share(mix(matte * rest / (1 - DIELECTRIC) / greater(1 - metallic, TINY),
                     (mirror - DIELECTRIC * (1 - metallic)) / greater(metallic, TINY),
                     metallic * metallic));
  };
  material.color = {base(diffuse.r, specular.r), base(diffuse.g, specular.g),
                    base(diffuse.b, specular.b)};
  material.metallic = metallic;
}

struct PaintReader {
  Gltf &gltf;
  Paint paint = {};
  bool has_map = false;

  // The vertex's own UVs are those of the first map, which is the color's if it has one.
  int slot_of(int uv_set) {
    if (!has_map) paint.uv_sets[0] = uv_set;
    has_map = true;
    if (uv_set == paint.uv_sets[0]) return 0;
    if (paint.uv_sets[1] < 0) paint.uv_sets[1] = uv_set;
    return uv_set == paint.uv_sets[1] ? 1 : -1;
  }

  void read_map(MapKind kind, int index, int uv_set, Member transform) {
    if (index == -1) return;
    const tinygltf::Texture &texture = gltf.at(gltf.model.textures, index, "texture");
    Member webp = extension_of(texture.extensions, "EXT_texture_webp")["source"];
    int image = webp ? webp.index() : texture.source;
    if (image == -1) return;
    if (transform["texCoord"]) uv_set = transform["texCoord"].index();
    int slot = slot_of(std::max(uv_set, 0));
    if (slot < 0) {
      report_warning({gltf.reading.path, 0, 0},
                     "texture %d is left out, since its material already uses two sets of UVs",
                     index);
      return;
    }
    MapSource &map = paint.material.maps[kind];
    map.uv_set = slot;
    gltf.find_image(image, kind == MAP_COLOR && paint.material.alpha_mode == ALPHA_OPAQUE, map);
    if (texture.sampler != -1)
      map.sampler = sampler_of(gltf.at(gltf.model.samplers, texture.sampler, "sampler"));
    if (transform) set_transform(map, transform);
  }

  template <typename Info> void read_map(MapKind kind, const Info &info) {
    read_map(kind, info.index, info.texCoord,
             extension_of(info.extensions, "KHR_texture_transform"));
  }

  void read_map(MapKind kind, Member info) {
    read_map(kind, info["index"].index(), info["texCoord"].index(),
             info["extensions"]["KHR_texture_transform"]);
  }

  void read_metallic(const tinygltf::PbrMetallicRoughness &given) {
    Material &material = paint.material;
    const std::vector<double> &base = given.baseColorFactor;
    material.color = {share(base.at(0)), share(base.at(1)), share(base.at(2))};
    material.alpha = share(base.at(3));
    material.roughness = share(given.roughnessFactor);
    material.metallic = share(given.metallicFactor);
    read_map(MAP_COLOR, given.baseColorTexture);
    if (material.is_unlit) return;
    read_map(MAP_ROUGHNESS, given.metallicRoughnessTexture);
    material.maps[MAP_METALLIC] = material.maps[MAP_ROUGHNESS];
  }

  void read_specular(Member given) {
    Material &material = paint.material;
    material.color = color_of(given["diffuseFactor"]);
    material.alpha = share(given["diffuseFactor"].item(3, 1));
    material.specular = color_of(given["specularFactor"]);
    material.glossiness = share(given["glossinessFactor"].number(1));
    material.roughness = 1 - material.glossiness;
    read_map(MAP_COLOR, given["diffuseTexture"]);
    read_map(MAP_SPECULAR, given["specularGlossinessTexture"]);
    if (!map_is_given(&material.maps[MAP_SPECULAR])) convert_specular(material);
  }

  void read_lighting(const tinygltf::Material &given) {
    Material &material = paint.material;
    double strength =
        extension_of(given.extensions, "KHR_materials_emissive_strength")["emissiveStrength"]
            .number(1);
    auto glow = [&](size_t i) {
      return clamp(given.emissiveFactor.at(i) * strength, 0, LARGEST_FACTOR);
    };
    material.emission = {glow(0), glow(1), glow(2)};
    material.normal_scale = clamp(given.normalTexture.scale, -LARGEST_FACTOR, LARGEST_FACTOR);
    material.occlusion_strength = share(given.occlusionTexture.strength);
    Member glass = extension_of(given.extensions, "KHR_materials_transmission");
    material.transmission = share(glass["transmissionFactor"].number(0));
    read_map(MAP_NORMAL, given.normalTexture);
    if (glow(0) + glow(1) + glow(2) > 0) read_map(MAP_EMISSION, given.emissiveTexture);
    read_map(MAP_OCCLUSION, given.occlusionTexture);
    if (material.transmission > 0) read_map(MAP_TRANSMISSION, glass["transmissionTexture"]);
  }

  void read(const tinygltf::Material &given) {
    Material &material = paint.material;
    material.alpha_mode = given.alphaMode == "MASK"    ? ALPHA_MASK
                          : given.alphaMode == "BLEND" ? ALPHA_BLEND
                                                       : ALPHA_OPAQUE;
    material.alpha_cutoff = clamp(given.alphaCutoff, 0, 2);
    material.is_single_sided = !given.doubleSided;
    material.is_unlit = static_cast<bool>(extension_of(given.extensions, "KHR_materials_unlit"));
    Member specular = extension_of(given.extensions, "KHR_materials_pbrSpecularGlossiness");
    if (specular && !material.is_unlit)
      read_specular(specular);
    else
      read_metallic(given.pbrMetallicRoughness);
    if (!material.is_unlit) read_lighting(given);
    if (material.alpha_mode == ALPHA_OPAQUE) material.alpha = 1;
    for (int slot : {0, 1}) paint.transforms[slot] = take_shared_transform(material, slot);
  }
};

} // namespace

// glTF's own default is bare metal, which is not what Blender shows, or what its author meant.
Paint read_paint(Gltf &gltf, int material) {
  PaintReader reader = {gltf};
  reader.paint.material.alpha_mode = ALPHA_OPAQUE;
  if (material != -1) reader.read(gltf.at(gltf.model.materials, material, "material"));
  return reader.paint;
}
