#include "render/models.h"

#include "render/authored.h"
#include "render/internal.h"
#include "render/sharing.h"

static const char *const MAP_SAMPLERS[MAP_KINDS] = {"u_color_map", "u_normal_map",
                                                    "u_roughness_map", "u_metallic_map"};

/* Each part of the mesh has these slots. */
enum { LIT, SHADOW, SLOTS };
/* A deferred item is twice the instance's number, plus one of these. */
enum { FAR_SIDE, NEAR_SIDE, SIDES };

static bool sets_alpha(const Frame *frame, const Model *model) {
  return model->shader && programs_sets_alpha(frame->renderer->programs, model->shader);
}

bool models_is_transparent(const Frame *frame, const Object *object, const Appearance *appearance) {
  return appearance->opacity < 1 || sets_alpha(frame, object->assets);
}

void models_features(Frame *frame, const Object *object, const Appearance *appearance) {
  if (models_is_transparent(frame, object, appearance))
    frame_define(frame, NULL, "PARTIAL_SHADOWS");
}

static void want_part(Frame *frame, Programs *programs, const Model *model, int part,
                      const char *vertex, bool is_transparent) {
  const Image *const *maps = model->maps[part];
  bool is_cut_out = maps[MAP_COLOR] && maps[MAP_COLOR]->has_holes;
  char defines[128];
  snprintf(defines, sizeof defines, "%s %s %s %s %s %s %s", maps[MAP_COLOR] ? "COLOR_MAP" : "",
           maps[MAP_NORMAL] ? "NORMAL_MAP" : "", maps[MAP_ROUGHNESS] ? "ROUGHNESS_MAP" : "",
           maps[MAP_METALLIC] ? "METALLIC_MAP" : "", is_cut_out ? "CUT_OUT" : "",
           model->shader ? "AUTHORED" : "", is_transparent ? "TRANSPARENT" : "");
  ProgramName name = {vertex, "model/model.frag", defines, model->shader,
                      "note: a model's shader defines void surface(inout Surface s, Point p)"};
  frame_want_lit(frame, programs, part * SLOTS + LIT, name);
  /* Where light gets through, a shadow needs the material too. */
  if (!is_transparent)
    name = is_cut_out ? (ProgramName){vertex, name.fragment, .defines = "COLOR_MAP CUT_OUT"}
                      : (ProgramName){.vertex = vertex};
  frame_want_shadow(frame, programs, part * SLOTS + SHADOW, name);
}

void models_programs(Frame *frame, Programs *programs, const Object *object,
                     const Appearance *appearance, const char *vertex) {
  const Model *model = object->assets;
  if (!vertex) vertex = "model/model.vert";
  bool is_transparent = models_is_transparent(frame, object, appearance);
  for (int part = 0; part < model->mesh->parts.count; part++)
    want_part(frame, programs, model, part, vertex, is_transparent);
  if (model->mesh->parts.count)
    authored_check(frame, programs->items[LIT], object, &appearance->uniforms);
}

Instances models_single(const Frame *frame, const Drawing *drawing, const Appearance *appearance,
                        Vec3 position, Axes axes) {
  const Mesh *mesh = ((const Model *)drawing->object->assets)->mesh;
  Vec3 relative = frame_relative(frame, position), middle = vec3_mix(mesh->low, mesh->high, 0.5);
  bool is_seen = view_sees_ball(&frame->view, vec3_add(relative, axes_apply(axes, middle)),
                                vec3_distance(mesh->low, middle) * axes_scale(axes));
  return (Instances){appearance, is_seen, .position = relative, .axes = axes};
}

static const Texture *map_of(const Frame *frame, const Model *model, int part, MapKind kind) {
  const Image *image = model->maps[part][kind];
  return image ? uploads_image(&frame->renderer->uploads, image, kind == MAP_COLOR, frame->quality)
               : NULL;
}

void models_keep(const Frame *frame, const Drawing *drawing, int vectors) {
  const Model *model = drawing->object->assets;
  uploads_mesh(&frame->renderer->uploads, model->mesh, vectors);
  for (int part = 0; part < model->mesh->parts.count; part++)
    for (MapKind kind = 0; kind <= MAP_METALLIC; kind++) map_of(frame, model, part, kind);
}

/* A map that the scene gives replaces the material's number along with its map. */
static double factor_of(double given, const Appearance *appearance, MapKind kind, double own) {
  return !isnan(given) ? given : appearance->maps[kind].name ? 1 : own;
}

static void set_material(const Frame *frame, const Program *program, const Model *model,
                         const Appearance *appearance, int index) {
  const MeshPart *part = &model->mesh->parts.items[index];
  Color own = appearance->maps[MAP_COLOR].name ? (Color){1, 1, 1} : part->material.color,
        tint = appearance->color, glow = appearance->emission,
        given =
            map_is_given(&part->material.maps[MAP_EMISSION]) ? (Color){0} : part->material.emission;
  for (MapKind kind = 0; kind <= MAP_METALLIC; kind++)
    program_texture(program, MAP_SAMPLERS[kind], map_of(frame, model, index, kind));
  program_color(program, "u_color", (Color){own.r * tint.r, own.g * tint.g, own.b * tint.b});
  program_color(program, "u_emission",
                (Color){given.r + glow.r, given.g + glow.g, given.b + glow.b});
  program_vec2(
      program, "u_finish",
      factor_of(appearance->roughness, appearance, MAP_ROUGHNESS, part->material.roughness),
      factor_of(appearance->metallic, appearance, MAP_METALLIC, part->material.metallic));
  program_number(program, "u_texture_scale", appearance->texture_scale);
  program_vec4(program, "u_eye_and_time", frame->view.eye.x, frame->view.eye.y, frame->view.eye.z,
               frame->time);
}

static void set_place(const Program *program, const Mesh *mesh, const Instances *instances) {
  if (instances->vectors) {
    program_vec3(program, "u_middle", vec3_mix(mesh->low, mesh->high, 0.5));
    program_vec3(program, "u_extent", vec3_sub(mesh->high, mesh->low));
    program_number(program, "u_instance_size", instances->size);
    return;
  }
  float matrix[9];
  Axes axes = instances->axes;
  put_vec3(matrix, axes.x), put_vec3(matrix + 3, axes.y), put_vec3(matrix + 6, axes.z);
  program_floats(program, "u_axes", 9, matrix);
  program_vec3(program, "u_position", instances->position);
}

static void draw_parts(Frame *frame, const Drawing *drawing, const Instances *instances,
                       DrawState state) {
  const Model *model = drawing->object->assets;
  const Appearance *appearance = instances->appearance;
  const Upload *upload = uploads_mesh(&frame->renderer->uploads, model->mesh, instances->vectors);
  bool is_transparent = models_is_transparent(frame, drawing->object, appearance);
  geometry_set_instances(&upload->geometry, instances->count, instances->data);
  for (int part = 0; part < model->mesh->parts.count; part++) {
    const Program *program =
        frame_use(frame, &drawing->programs, part * SLOTS + (state.is_shadow ? SHADOW : LIT));
    if (!program || model->mesh->parts.items[part].topology != TOPOLOGY_TRIANGLES) continue;
    const Image *color_map = model->maps[part][MAP_COLOR];
    if (!state.is_shadow || is_transparent || (color_map && color_map->has_holes))
      set_material(frame, program, model, appearance, part);
    if (is_transparent)
      program_vec2(program, "u_transparency", appearance->opacity, upload->is_closed ? 2 : 1);
    set_place(program, model->mesh, instances);
    const MeshPart *range = &model->mesh->parts.items[part];
    authored_set(program, &appearance->uniforms);
    geometry_draw_part(&upload->geometry, state, range->first_index, range->index_count,
                       instances->count);
    authored_reset(program, &appearance->uniforms);
  }
}

/* Where an author's shader leaves alpha at 1, a transparent thing is solid. */
void models_draw(Frame *frame, const Drawing *drawing, Instances instances) {
  bool may_be_solid =
      instances.appearance->opacity == 1 || sets_alpha(frame, drawing->object->assets);
  bool is_wanted = frame->view.layer == LAYER_SOLID
                       ? may_be_solid
                       : models_is_transparent(frame, drawing->object, instances.appearance);
  if (instances.count > 0 && is_wanted) draw_parts(frame, drawing, &instances, frame->state);
}

static double volume_of(Axes axes) { return vec3_dot(axes.x, vec3_cross(axes.y, axes.z)); }

/* From the middle of its bounds to their side, along a unit direction. */
static double half_thickness(const Mesh *mesh, Axes axes, Vec3 along) {
  const Vec3 normals[3] = {vec3_cross(axes.y, axes.z), vec3_cross(axes.z, axes.x),
                           vec3_cross(axes.x, axes.y)};
  Vec3 sides = vec3_sub(mesh->high, mesh->low);
  const double lengths[3] = {sides.x, sides.y, sides.z};
  double least = INFINITY;
  for (int i = 0; i < 3; i++)
    least = lesser(least, lengths[i] / 2 * fabs(volume_of(axes)) /
                              (fabs(vec3_dot(normals[i], along)) + 1e-300));
  return least;
}

/* The far and the near side are sorted apart, so that one thing can be inside another. */
void models_defer(Frame *frame, Drawing *drawing, Instances instances) {
  const Mesh *mesh = ((const Model *)drawing->object->assets)->mesh;
  if (!models_is_transparent(frame, drawing->object, instances.appearance)) return;
  for (int i = 0; i < instances.count; i++) {
    Vec3 center =
        instances.vectors
            ? get_vec3(instances.data + 4 * ((size_t)i * instances.vectors + instances.place))
            : vec3_add(instances.position,
                       axes_apply(instances.axes, vec3_mix(mesh->low, mesh->high, 0.5)));
    center = view_as_seen(&frame->view, center);
    Vec3 along = vec3_unit(center, VEC3_UP);
    along.y *= frame->view.is_flipped ? -1 : 1;
    double half = instances.vectors ? 0 : half_thickness(mesh, instances.axes, along);
    frame_defer(frame, drawing, vec3_length(center) + half, i * SIDES + FAR_SIDE);
    frame_defer(frame, drawing, vec3_length(center) - half, i * SIDES + NEAR_SIDE);
  }
}

void models_draw_deferred(Frame *frame, const Drawing *drawing, Instances instances,
                          const Deferred *run, int count) {
  Renderer *renderer = frame->renderer;
  const Mesh *mesh = ((const Model *)drawing->object->assets)->mesh;
  bool is_inside_out = uploads_mesh(&renderer->uploads, mesh, instances.vectors)->is_inside_out !=
                       (volume_of(instances.axes) < 0);
  size_t floats = 4 * (size_t)instances.vectors;
  renderer->instances.items =
      memory_reserve(renderer->instances.items, &renderer->instances.capacity,
                     count * (int)floats + 1, sizeof(float));
  for (int side = FAR_SIDE; side < SIDES; side++) {
    Instances some = instances;
    some.data = floats ? renderer->instances.items : NULL;
    some.count = 0;
    for (const Deferred *each = run; each < run + count; each++) {
      if (each->item % SIDES != side) continue;
      if (floats)
        memcpy(renderer->instances.items + (size_t)some.count * floats,
               instances.data + (size_t)(each->item / SIDES) * floats, floats * sizeof(float));
      some.count++;
    }
    DrawState state = frame->state;
    state.cull = (side == FAR_SIDE) != is_inside_out ? CULL_FRONT : CULL_BACK;
    if (some.count) draw_parts(frame, drawing, &some, state);
  }
}
