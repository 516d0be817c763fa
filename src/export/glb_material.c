#include "export/glb_material.h"

#include "asset/image_write.h"
#include "base/random.h"

typedef struct Painting {
  Glb *glb;
  const Image *const *maps;
  Material material;
  Text json, extensions;
} Painting;

static const unsigned char *pixel_of(const Image *image, int x, int y, int width, int height) {
  static const unsigned char white[4] = {255, 255, 255, 255};
  return image ? image->rgba + 4 * ((int64_t)y * image->height / height * image->width +
                                    (int64_t)x * image->width / width)
               : white;
}

/* glTF has opacity in the color's alpha, and metal in the roughness's blue. Either may be NULL. */
static int add_image(Glb *glb, MapKind kind, const Image *own, const Image *packed) {
  uint64_t key =
      hash_add(hash_add(hash_add(~(uint64_t)kind, own ? own->hash : 0), packed ? packed->hash : 0),
               own && own->has_holes);
  int index = glb_recall(glb, key);
  if (index >= 0) return index;
  const Image *larger = !own || (packed && packed->width > own->width) ? packed : own;
  int width = larger->width, height = larger->height;
  Text file = {0};
  PngWriter *writer = image_png_begin(
      (PngShape){width, height, kind == MAP_COLOR ? PNG_RGBA : PNG_RGBX, .is_data = true}, &file);
  unsigned char(*row)[4] = memory_new((size_t)width, sizeof *row);
  for (int y = 0; y < height; y++) {
    for (int x = 0; x < width; x++) {
      const unsigned char *other = pixel_of(packed, x, y, width, height);
      memcpy(row[x], pixel_of(own, x, y, width, height), sizeof *row);
      if (kind == MAP_COLOR)
        row[x][3] = (unsigned char)(row[x][3] * other[1] * other[3] / (255 * 255));
      if (kind == MAP_ROUGHNESS) row[x][2] = other[2];
    }
    image_png_add_row(writer, row[0]);
  }
  free(row);
  memory_require(image_png_end(writer, true) ? file.data : NULL);
  index = glb_add_once(glb, GLB_IMAGES, "{\"mimeType\":\"image/png\",\"bufferView\":%d}",
                       glb_add_view(glb, file.data, file.length, GLB_OTHER));
  text_free(&file);
  return glb_remember(glb, key, index);
}

static int add_sampler(Glb *glb, MapSampler sampler) {
  enum { NEAREST = 9728, LINEAR = 9729, NEAREST_MIPMAPS = 9986, LINEAR_MIPMAPS = 9987 };
  static const int wraps[] = {[WRAP_REPEAT] = 10497, [WRAP_CLAMP] = 33071, [WRAP_MIRROR] = 33648};
  int minified = sampler.has_no_mipmaps
                     ? (sampler.is_blocky_far ? NEAREST : LINEAR)
                     : (sampler.is_blocky_far ? NEAREST_MIPMAPS : LINEAR_MIPMAPS);
  return glb_add_once(glb, GLB_SAMPLERS,
                      "{\"magFilter\":%d,\"minFilter\":%d,\"wrapS\":%d,\"wrapT\":%d}",
                      sampler.is_blocky_near ? NEAREST : LINEAR, minified, wraps[sampler.wrap_u],
                      wraps[sampler.wrap_v]);
}

static void put_transform(Glb *glb, Text *json, const float rows[2][3]) {
  Vec2 across = {rows[0][0], rows[1][0]};
  double turn = atan2(-across.y, across.x);
  text_printf(
      json,
      ",\"extensions\":{\"%s\":{\"offset\":[%.9g,%.9g],\"rotation\":%.9g,\"scale\":[%.9g,%.9g]}}",
      glb_extension(glb, "KHR_texture_transform"), rows[0][2], rows[1][2], turn,
      hypot(across.x, across.y), rows[0][1] * sin(turn) + rows[1][1] * cos(turn));
}

static void put_map(Painting *painting, Text *json, const char *key, MapKind kind) {
  Glb *glb = painting->glb;
  const Material *material = &painting->material;
  MapKind second = kind == MAP_COLOR ? MAP_OPACITY : kind == MAP_ROUGHNESS ? MAP_METALLIC : kind;
  const Image *own = painting->maps[kind], *packed = second != kind ? painting->maps[second] : NULL;
  if (!own && !packed) return;
  const MapSource *source = &material->maps[own ? kind : second];
  int image = add_image(glb, kind, own, packed), sampler = add_sampler(glb, source->sampler);
  text_printf(json, ",\"%s\":{\"index\":%d,\"texCoord\":%d", key,
              glb_add_once(glb, GLB_TEXTURES, "{\"source\":%d,\"sampler\":%d}", image, sampler),
              source->uv_set);
  if (kind == MAP_NORMAL) text_printf(json, ",\"scale\":%.9g", material->normal_scale);
  if (kind == MAP_OCCLUSION)
    text_printf(json, ",\"strength\":%.9g", clamp(material->occlusion_strength, 0, 1));
  if (source->is_transformed) put_transform(glb, json, source->transform);
  text_put(json, "}");
}

static float share(double number) { return (float)clamp(number, 0, 1); }

static void put_surface(Painting *painting) {
  const Material *material = &painting->material;
  Text *json = &painting->json;
  Color color = material->color;
  text_printf(json, ",\"pbrMetallicRoughness\":{\"metallicFactor\":%.9g,\"roughnessFactor\":%.9g",
              share(material->metallic), share(material->roughness));
  glb_put_floats(json, "baseColorFactor",
                 (float[]){share(color.r), share(color.g), share(color.b), share(material->alpha)},
                 4);
  put_map(painting, json, "baseColorTexture", MAP_COLOR);
  put_map(painting, json, "metallicRoughnessTexture", MAP_ROUGHNESS);
  text_put(json, "}");
  put_map(painting, json, "normalTexture", MAP_NORMAL);
  put_map(painting, json, "occlusionTexture", MAP_OCCLUSION);
  if (material->alpha_mode == ALPHA_BLEND) text_put(json, ",\"alphaMode\":\"BLEND\"");
  if (material->alpha_mode == ALPHA_MASK)
    text_printf(json, ",\"alphaMode\":\"MASK\",\"alphaCutoff\":%.9g",
                fmax(material->alpha_cutoff, 0));
}

static void put_emission(Painting *painting) {
  Color light = painting->material.emission;
  double brightest = fmax(light.r, fmax(light.g, light.b)), strength = fmax(brightest, 1);
  if (brightest <= 0) return;
  glb_put_floats(
      &painting->json, "emissiveFactor",
      (float[]){share(light.r / strength), share(light.g / strength), share(light.b / strength)},
      3);
  put_map(painting, &painting->json, "emissiveTexture", MAP_EMISSION);
  if (strength > 1)
    text_printf(&painting->extensions, ",\"%s\":{\"emissiveStrength\":%.9g}",
                glb_extension(painting->glb, "KHR_materials_emissive_strength"), strength);
}

int glb_add_material(Glb *glb, const Coating *coating) {
  Painting painting = {glb, coating->maps, .material = coating_material(coating)};
  const Material *material = &painting.material;
  Text *json = &painting.json, *extensions = &painting.extensions;
  text_printf(json, "\"doubleSided\":%s", material->is_single_sided ? "false" : "true");
  put_surface(&painting);
  if (material->is_unlit)
    text_printf(extensions, ",\"%s\":{}", glb_extension(glb, "KHR_materials_unlit"));
  else
    put_emission(&painting);
  if (coating->is_glass) {
    text_printf(extensions, ",\"%s\":{\"transmissionFactor\":%.9g",
                glb_extension(glb, "KHR_materials_transmission"), share(material->transmission));
    put_map(&painting, extensions, "transmissionTexture", MAP_TRANSMISSION);
    text_put(extensions, "}");
  }
  if (extensions->length) text_printf(json, ",\"extensions\":{%s}", extensions->data + 1);
  int index = glb_add_once(glb, GLB_MATERIALS, "{%s}", json->data);
  text_free(json);
  text_free(extensions);
  return index;
}
