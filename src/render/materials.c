#include "render/materials.h"

#include "render/authored.h"
#include "render/internal.h"

static const struct {
  const char *sampler, *word;
  bool is_color;
} MAPS[MAP_KINDS] = {[MAP_COLOR] = {"u_color_map", "COLOR_MAP", true},
                     [MAP_NORMAL] = {"u_normal_map", "NORMAL_MAP", false},
                     [MAP_ROUGHNESS] = {"u_roughness_map", "ROUGHNESS_MAP", false},
                     [MAP_METALLIC] = {"u_metallic_map", "METALLIC_MAP", false},
                     [MAP_EMISSION] = {"u_emission_map", "MESH_EMISSION_MAP", true},
                     [MAP_OCCLUSION] = {"u_occlusion_map", "MESH_OCCLUSION_MAP", false},
                     [MAP_OPACITY] = {"u_opacity_map", "MESH_OPACITY_MAP", false},
                     [MAP_SPECULAR] = {"u_specular_map", "MESH_SPECULAR_MAP", true},
                     [MAP_TRANSMISSION] = {"u_transmission_map", "MESH_TRANSMISSION_MAP", false}};
_Static_assert(MAP_KINDS == 9, "shaders/model/material.glsl has two rows for each");

static bool is_from_scene(const Coating *coating, MapKind kind) {
  return coating->appearance->maps[kind].name != NULL;
}

Coating coating_without_shaders(const Model *model, const Appearance *appearance, int part) {
  const double usual_cutoff = 0.5; /* Of Image.has_holes. */
  Coating coating = {model, appearance, &model->mesh->parts.items[part], model->maps[part],
                     .alpha = 1};
  const Material *material = &coating.part->material;
  const Image *color = coating.maps[MAP_COLOR];
  bool varies = coating.part->has_colors || coating.maps[MAP_OPACITY];
  if (material->alpha_mode == ALPHA_OPAQUE) {
    coating.cutoff = usual_cutoff;
    coating.is_cut_out = is_from_scene(&coating, MAP_COLOR) && color->has_holes;
  } else if (material->alpha_mode == ALPHA_MASK) {
    coating.alpha = material->alpha, coating.cutoff = material->alpha_cutoff;
    double least = varies || (color && color->has_holes) ? 0 : color ? usual_cutoff : 1;
    coating.is_cut_out = coating.alpha * least < coating.cutoff;
  } else {
    coating.alpha = material->alpha;
    coating.is_blended = varies || color || coating.alpha < 1;
  }
  coating.is_glass = material->transmission > 0 && !material->is_unlit;
  return coating;
}

Coating coating_of(const Frame *frame, const Model *model, const Appearance *appearance, int part) {
  Coating coating = coating_without_shaders(model, appearance, part);
  Authored has = programs_read_authored(frame->renderer->programs, model->shader);
  /* A file with neither function is taken for a surface's, and fails as one. */
  coating.surface_shader = has.has_surface || !has.has_vertex ? model->shader : NULL;
  coating.vertex_shader = has.has_vertex ? model->shader : NULL;
  bool is_authored = has.sets_alpha && coating.surface_shader,
       is_all_clear = appearance->opacity < 1 || (coating.is_blended && coating.alpha < 0.999);
  coating.is_transparent = is_authored || is_all_clear || coating.is_blended || coating.is_glass;
  coating.may_be_solid = is_authored || !is_all_clear;
  return coating;
}

/* A map that the scene gives replaces the material's number along with its map. */
static Color color_of(const Coating *coating) {
  Color own = is_from_scene(coating, MAP_COLOR) ? (Color){1, 1, 1} : coating->part->material.color,
        tint = coating->appearance->color;
  return (Color){own.r * tint.r, own.g * tint.g, own.b * tint.b};
}

static double finish_of(const Coating *coating, MapKind kind, double given, double own) {
  return !isnan(given)                  ? given
         : is_from_scene(coating, kind) ? 1
         : coating->maps[MAP_SPECULAR]  ? -1
                                        : own;
}

bool coating_tints(const Coating *coating) {
  Color color = color_of(coating);
  return coating->is_glass &&
         (color.r != color.g || color.g != color.b || coating->model->shader ||
          coating->model->is_tinted || coating->maps[MAP_COLOR] || coating->part->has_colors);
}

/* A map that the scene gives lies as the one that it replaces, or else as the color map. */
static const MapSource *source_of(const Coating *coating, MapKind kind) {
  const MapSource *maps = coating->part->material.maps;
  return map_is_given(&maps[kind]) ? &maps[kind] : &maps[MAP_COLOR];
}

static MapSampler sampler_of(const Coating *coating, MapKind kind) {
  MapSampler sampler =
      is_from_scene(coating, kind) ? (MapSampler){0} : source_of(coating, kind)->sampler;
  if (coating->appearance->texture_scale == 1) return sampler;
  if (sampler.wrap_u == WRAP_CLAMP) sampler.wrap_u = WRAP_REPEAT;
  if (sampler.wrap_v == WRAP_CLAMP) sampler.wrap_v = WRAP_REPEAT;
  return sampler;
}

static Vec3 row_of(const MapSource *source, int axis) {
  return source->is_transformed ? get_vec3(source->transform[axis])
                                : (Vec3){axis == 0, axis == 1, 0};
}

Material coating_material(const Coating *coating) {
  const Appearance *appearance = coating->appearance;
  Material material = coating->part->material;
  double roughness = finish_of(coating, MAP_ROUGHNESS, appearance->roughness, material.roughness);
  material.color = color_of(coating);
  material.roughness = roughness < 0 ? 1 - material.glossiness : roughness;
  material.metallic = finish_of(coating, MAP_METALLIC, appearance->metallic, material.metallic);
  material.emission.r += appearance->emission.r, material.emission.g += appearance->emission.g;
  material.emission.b += appearance->emission.b;
  material.alpha = coating->alpha * appearance->opacity, material.alpha_cutoff = coating->cutoff;
  material.alpha_mode = coating->is_blended || appearance->opacity < 1 ? ALPHA_BLEND
                        : coating->is_cut_out                          ? ALPHA_MASK
                                                                       : ALPHA_OPAQUE;
  if (is_from_scene(coating, MAP_NORMAL)) material.normal_scale = 1;
  for (MapKind kind = 0; kind < MAP_KINDS; kind++) {
    MapSource *map = &material.maps[kind];
    *map = *source_of(coating, kind);
    for (int axis = 0; axis < 2; axis++)
      put_vec3(map->transform[axis], vec3_scale(row_of(map, axis), appearance->texture_scale));
    map->is_transformed |= appearance->texture_scale != 1;
    map->sampler = sampler_of(coating, kind);
  }
  return material;
}

/* As glTF has it: one read serves both, and leaves a sampler for another map. */
static bool has_packed_metal(const Coating *coating) {
  const MapSource *metal = source_of(coating, MAP_METALLIC),
                  *rough = source_of(coating, MAP_ROUGHNESS);
  return coating->maps[MAP_METALLIC] == coating->maps[MAP_ROUGHNESS] &&
         metal->uv_set == rough->uv_set && vec3_distance(row_of(metal, 0), row_of(rough, 0)) == 0 &&
         vec3_distance(row_of(metal, 1), row_of(rough, 1)) == 0;
}

static void add_word(Text *words, bool holds, const char *word) {
  if (holds) text_printf(words, "%s ", word);
}

/* With `for_cut_out`, only those that say where it is cut away. */
static Text words_of(const Coating *coating, bool for_cut_out) {
  Text words = {0};
  bool has_second_uv = false, has_transforms = false;
  for (MapKind kind = 0; kind < MAP_KINDS; kind++) {
    if (!coating->maps[kind] || (for_cut_out && kind != MAP_COLOR && kind != MAP_OPACITY)) continue;
    add_word(&words, true,
             kind == MAP_METALLIC && has_packed_metal(coating) ? "MESH_PACKED_METAL"
                                                               : MAPS[kind].word);
    has_second_uv |= source_of(coating, kind)->uv_set > 0;
    has_transforms |= source_of(coating, kind)->is_transformed;
  }
  add_word(&words, has_second_uv, "MESH_SECOND_UV");
  add_word(&words, has_transforms, "MESH_MAP_TRANSFORMS");
  add_word(&words, coating->part->has_colors, "MESH_COLORS");
  add_word(&words, coating->is_cut_out, "CUT_OUT");
  if (for_cut_out) return words;
  add_word(&words, coating->is_blended, "MESH_BLENDED");
  add_word(&words, coating->is_glass, "MESH_GLASS");
  add_word(&words, coating->is_transparent, "TRANSPARENT");
  add_word(&words, coating->part->material.is_unlit, "MESH_UNLIT");
  add_word(&words, coating->part->topology != TOPOLOGY_TRIANGLES, "MESH_FACELESS");
  add_word(&words, coating->surface_shader != NULL, "AUTHORED");
  add_word(&words, coating->vertex_shader || coating->model->is_tinted, "MESH_TINTED");
  return words;
}

void coating_want(Frame *frame, const Coating *coating, const char *vertex, Programs *programs,
                  int lit_slot, int shadow_slot) {
  Text words = words_of(coating, false), cutting = words_of(coating, true);
  ProgramName name = {vertex,
                      "model/model.frag",
                      text_string(&words),
                      coating->surface_shader,
                      AUTHORED_REMINDER,
                      coating->vertex_shader};
  frame_want_lit(frame, programs, lit_slot, name);
  if (!coating_shapes_shadow(coating))
    name.fragment = name.defines = name.authored = NULL;
  else if (!coating->is_transparent)
    name.defines = text_string(&cutting), name.authored = NULL;
  /* A mistake in the author's file is reported once. */
  if (coating->part->topology == TOPOLOGY_TRIANGLES &&
      (!coating->vertex_shader || programs->items[lit_slot]))
    frame_want_shadow(frame, programs, shadow_slot, name);
  text_free(&words);
  text_free(&cutting);
}

static const Texture *texture_of(const Frame *frame, const Coating *coating, MapKind kind) {
  if (!coating->maps[kind]) return NULL;
  ImageUse use = {MAPS[kind].is_color, .sampler = sampler_of(coating, kind)};
  if (kind == MAP_COLOR && coating->is_cut_out)
    use.cutoff = (int)clamp(ceil(255 * coating->cutoff / (coating->alpha + 1e-9)), 1, 255);
  return uploads_image(&frame->renderer->uploads, coating->maps[kind], use, frame->quality);
}

void coating_keep(const Frame *frame, const Coating *coating) {
  for (MapKind kind = 0; kind < MAP_KINDS; kind++) texture_of(frame, coating, kind);
}

static void set_maps(const Frame *frame, const Coating *coating, const Program *program) {
  float rows[MAP_KINDS][2][4];
  double scale = coating->appearance->texture_scale;
  for (MapKind kind = 0; kind < MAP_KINDS; kind++) {
    const MapSource *source = source_of(coating, kind);
    program_texture(program, MAPS[kind].sampler, texture_of(frame, coating, kind));
    for (int axis = 0; axis < 2; axis++) {
      Vec3 row = row_of(source, axis);
      put_vec4(rows[kind][axis], (Vec3){row.x, row.y, row.z * scale}, source->uv_set);
    }
  }
  program_floats(program, "u_mesh_map_rows", sizeof rows / sizeof(float), (const float *)rows);
  program_number(program, "u_texture_scale", scale);
}

void coating_set(const Frame *frame, const Coating *coating, const Program *program) {
  const Material *material = &coating->part->material;
  const Appearance *appearance = coating->appearance;
  set_maps(frame, coating, program);
  program_color(program, "u_color", color_of(coating));
  program_color(program, "u_emission", appearance->emission);
  program_color(program, "u_mesh_emission", material->emission);
  program_vec2(program, "u_finish",
               finish_of(coating, MAP_ROUGHNESS, appearance->roughness, material->roughness),
               finish_of(coating, MAP_METALLIC, appearance->metallic, material->metallic));
  program_vec4(program, "u_mesh_specular", material->specular.r, material->specular.g,
               material->specular.b, material->glossiness);
  program_vec3(program, "u_mesh_strengths",
               (Vec3){is_from_scene(coating, MAP_NORMAL) ? 1 : material->normal_scale,
                      material->occlusion_strength, material->transmission});
  program_vec3(
      program, "u_mesh_alpha",
      (Vec3){coating->alpha, coating->cutoff, !sampler_of(coating, MAP_COLOR).has_no_mipmaps});
  program_vec4(program, "u_eye_and_time", frame->view.eye.x, frame->view.eye.y, frame->view.eye.z,
               frame->time);
}
