#include "render/look_draw.h"

#include "render/authored.h"
#include "render/internal.h"

static const char *const MAP_SAMPLERS[MAP_KINDS] = {"u_color_map", "u_normal_map",
                                                    "u_roughness_map", "u_metallic_map"};

static const char MODEL_VERTEX[] = "model/model.vert";

static const Program *part_program(Frame *frame, const Look *look, int part, Pass pass,
                                   const char *vertex) {
  const Image *const *maps = look->maps[part];
  ProgramName name = {.vertex = vertex, .fragment = "model/model.frag", .is_dense = true};
  if (pass == PASS_SHADOW && (!maps[MAP_COLOR] || !maps[MAP_COLOR]->has_holes))
    return frame_pass_program(frame, pass, name);
  if (pass == PASS_SHADOW)
    return frame_plain_program(
        frame, (ProgramName){.vertex = name.vertex, .fragment = "model/cutout.frag"});
  char defines[96];
  snprintf(defines, sizeof defines, "%s %s %s %s %s", maps[MAP_COLOR] ? "COLOR_MAP" : "",
           maps[MAP_NORMAL] ? "NORMAL_MAP" : "", maps[MAP_ROUGHNESS] ? "ROUGHNESS_MAP" : "",
           maps[MAP_METALLIC] ? "METALLIC_MAP" : "", look->shader ? "AUTHORED" : "");
  name.defines = defines;
  name.authored = look->shader;
  name.reminder = "note: a model's shader defines void surface(inout Surface s, Point p)";
  return frame_program(frame, name);
}

void look_warm_crowd(Frame *frame, const Object *object, const Appearance *appearance,
                     const char *vertex) {
  const Look *look = object->assets;
  for (int part = 0; part < look->mesh->parts.count; part++) {
    part_program(frame, look, part, PASS_SHADOW, vertex);
    const Program *program = part_program(frame, look, part, PASS_OPAQUE, vertex);
    if (program && part == 0 && appearance->uniforms.count)
      authored_check(frame, program, object, &appearance->uniforms);
  }
}

void look_warm(Frame *frame, const Object *object, const Appearance *appearance) {
  look_warm_crowd(frame, object, appearance, MODEL_VERTEX);
}

/* A map that the scene gives replaces the material's number along with its map. */
static double factor_of(double given, const Appearance *appearance, MapKind kind, double own) {
  return !isnan(given) ? given : appearance->maps[kind].name ? 1 : own;
}

static void set_material(const Program *program, const Appearance *appearance,
                         const MeshPart *part) {
  Color own = appearance->maps[MAP_COLOR].name ? (Color){1, 1, 1} : part->color,
        tint = appearance->color, glow = appearance->emission;
  program_color(program, "u_color", (Color){own.r * tint.r, own.g * tint.g, own.b * tint.b});
  program_color(
      program, "u_emission",
      (Color){part->emission.r + glow.r, part->emission.g + glow.g, part->emission.b + glow.b});
  program_vec2(program, "u_finish",
               factor_of(appearance->roughness, appearance, MAP_ROUGHNESS, part->roughness),
               factor_of(appearance->metallic, appearance, MAP_METALLIC, part->metallic));
  program_number(program, "u_texture_scale", appearance->texture_scale);
}

static bool is_visible(const Frame *frame, const Mesh *mesh, Vec3 position, Axes axes) {
  Vec3 middle = vec3_mix(mesh->low, mesh->high, 0.5);
  Vec3 center = vec3_add(position, axes_apply(axes, middle));

  return view_sees_ball(&frame->view, center, vec3_distance(mesh->low, middle) * axes_scale(axes));
}

/* `position` and `axes` are for a shader that has no instances to go by. */
static void draw_parts(Frame *frame, const Look *look, const Appearance *appearance, Crowd crowd,
                       Vec3 position, Axes axes) {
  Uploads *uploads = &frame->renderer->uploads;
  bool drawn = (frame->pass == PASS_OPAQUE || frame->pass == PASS_SHADOW) && crowd.count > 0;
  /* Asking for its uploads in every frame keeps them on the GPU while it is out of sight. */
  if (!drawn && frame->pass != PASS_PREPARE) return;
  const Mesh *mesh = look->mesh;
  const Geometry *geometry = uploads_mesh(uploads, mesh, crowd.vectors);
  if (drawn) geometry_set_instances(geometry, crowd.count, crowd.instances);
  float matrix[9];
  put_vec3(matrix, axes.x), put_vec3(matrix + 3, axes.y), put_vec3(matrix + 6, axes.z);

  for (int part = 0; part < mesh->parts.count; part++) {
    const Program *program =
        drawn ? part_program(frame, look, part, frame->pass, crowd.vertex) : NULL;
    for (int kind = 0; kind < MAP_KINDS; kind++) {
      const Texture *texture =
          look->maps[part][kind]
              ? uploads_image(uploads, look->maps[part][kind], kind == MAP_COLOR, frame->quality)
              : NULL;
      if (program && texture) program_texture(program, MAP_SAMPLERS[kind], texture);
    }
    if (!program) continue;
    const MeshPart *material = &mesh->parts.items[part];
    set_material(program, appearance, material);
    program_floats(program, "u_axes", 9, matrix);
    program_vec3(program, "u_position", position);
    program_vec3(program, "u_middle", vec3_mix(mesh->low, mesh->high, 0.5));
    program_vec3(program, "u_extent", vec3_sub(mesh->high, mesh->low));
    program_floats(program, "u_crowd", 4, crowd.settings);
    program_vec4(program, "u_eye_and_time", frame->view.eye.x, frame->view.eye.y, frame->view.eye.z,
                 frame->time);
    program_number(program, "u_view_handedness", frame->view.is_flipped ? -1 : 1);
    authored_set(program, &appearance->uniforms);
    geometry_draw_part(geometry, material->first_index, material->index_count, crowd.count);
    authored_reset(program, &appearance->uniforms);
  }
}

void look_draw(Frame *frame, const Object *object, const Appearance *appearance, Vec3 position,
               Axes axes) {
  const Look *look = object->assets;
  Vec3 relative = frame_relative(frame, position);
  Crowd alone = {.vertex = MODEL_VERTEX, .count = is_visible(frame, look->mesh, relative, axes)};
  draw_parts(frame, look, appearance, alone, relative, axes);
}

void look_draw_crowd(Frame *frame, const Object *object, const Appearance *appearance,
                     Crowd crowd) {
  draw_parts(frame, object->assets, appearance, crowd, (Vec3){0}, (Axes){0});
}
