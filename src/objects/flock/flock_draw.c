#include "base/random.h"
#include "objects/flock/fireflies.h"
#include "objects/flock/flock.h"
#include "objects/flock/flock_members.h"
#include "objects/flock/flock_views.h"
#include "objects/flock/member_mesh.h"
#include "render/authored.h"
#include "render/models.h"
#include "render/sharing.h"

/* A member gets the next finer mesh from this many pixels long. */
static const double FINER_FROM[MEMBER_DETAIL_LEVELS - 1] = {70, 24, 17, 9};
static const double DETAIL[QUALITY_LEVELS] = {0.48, 0.5, 1, 1.5};

/* Only in a flock of this many do spindles save more than their extra draw costs. */
enum { FEWEST_SPINDLES = 5000 };

/* The player's own animals have a slot for each level of detail, and then this. */
enum { SHADOW_SLOT = MEMBER_DETAIL_LEVELS };

typedef struct FlockDrawing {
  Geometry meshes[MEMBER_DETAIL_LEVELS];
  Fireflies fireflies;
  uint64_t shape; /* A hash of what the meshes were made for. */
  Roster roster;
  const Upload *reel; /* Of the present frame, if an author's mesh plays a clip. */
  Members members[MEMBER_DETAIL_LEVELS];
} FlockDrawing;

static void clear(void *state) {
  FlockDrawing *kept = state;
  fireflies_free(&kept->fireflies);
  roster_free(&kept->roster);
  for (int level = 0; level < MEMBER_DETAIL_LEVELS; level++) {
    geometry_free(&kept->meshes[level]);
    ARRAY_FREE(&kept->members[level]);
  }
}

static bool is_firefly(const Object *object) {
  return ((const FlockParams *)object->params)->look == LOOK_FIREFLY;
}

static bool is_modeled(const Object *object) { return flock_is_modeled(object->params); }

static void features(Frame *frame, const Object *object) {
  if (is_firefly(object)) frame_define(frame, NULL, "GLOW");
  if (is_modeled(object)) models_features(frame, object, &AS_MODELED);
}

static ProgramName animal_program(const FlockParams *params) {
  if (look_swims(params->look))
    return (ProgramName){"flock/fish.vert", "flock/fish.frag", .defines = NULL};
  return (ProgramName){params->look == LOOK_BIRD ? "flock/bird.vert" : "flock/butterfly.vert",
                       "flock/flier.frag", .defines = NULL};
}

/* A small triangle costs as much as several pixels, so small fish are lit at their vertices. */
static void want_animals(Frame *frame, const Object *object, Programs *list) {
  const FlockParams *params = object->params;
  bool is_fish = look_swims(params->look), is_butterfly = params->look == LOOK_BUTTERFLY,
       marked = params->stripes > 0 || params->band > 0 || params->spots > 0;
  for (int level = 0; level < MEMBER_DETAIL_LEVELS; level++) {
    char defines[48];
    snprintf(defines, sizeof defines, "%s %s %s %s",
             !is_butterfly && (level > 1 || frame->quality == QUALITY_LOW) ? "SMALL" : "",
             is_fish && level == MEMBER_DETAIL_LEVELS - 1 ? "CUT_OUT" : "",
             is_butterfly        ? "BUTTERFLY"
             : is_fish && marked ? "MARKED"
                                 : "",
             is_fish && params->patches > 0 ? "PATCHED" : "");
    ProgramName name = animal_program(params);
    name.defines = defines;
    frame_want_lit(frame, list, level, authored_generated(frame, object, name));
    if (!list->items[level]) return;
  }
  authored_check_generated(frame, list->items[0], object);
  if (frame->quality > QUALITY_LOW)
    frame_want_shadow(
        frame, list, SHADOW_SLOT,
        authored_generated(frame, object, (ProgramName){.vertex = animal_program(params).vertex}));
}

static void programs(Frame *frame, const Object *object, Programs *list) {
  if (is_firefly(object))
    fireflies_programs(frame, list);
  else if (is_modeled(object))
    models_programs(frame, list, object, &AS_MODELED,
                    flock_clip(object) == NO_CLIP ? "flock/mesh.vert" : "flock/played.vert");
  else
    want_animals(frame, object, list);
  if (list->count && is_modeled(object))
    authored_check(frame, list->items[0], object, &((const FlockParams *)object->params)->uniforms);
}

/* From nose to tail, or from tip to tip. */
static double size_of(const Object *object) {
  const FlockParams *params = object->params;
  return params->length *
         (look_swims(params->look) || is_modeled(object) ? 1 : greater(params->shape.wingspan, 1));
}

/* Sorts the members that the pass sees by their level of detail, or with `together` into the first.
 * Each is within `radius` of its place. */
static void gather(const Frame *frame, Drawing *drawing, bool together, double radius) {
  const double fewest_texels = 6;   /* A shorter fish would only flicker in a shadow map, */
  const double fewest_mirrored = 6; /* and one of fewer pixels be lost in a mirror. */
  const FlockParams *params = drawing->object->params;
  FlockDrawing *kept = drawing->state;
  bool shadow = frame->view.texel > 0;
  double pixels_at_1_m = size_of(drawing->object) * DETAIL[frame->quality] / frame->view.pixel,
         furthest =
             fmin(frame->sight, frame->view.is_second ? pixels_at_1_m / fewest_mirrored : INFINITY),
         within[MEMBER_DETAIL_LEVELS];
  bool has_spindles = params->count >= FEWEST_SPINDLES;
  int in_shadow = params->length > 0.8 ? 1 : has_spindles ? MEMBER_SPINDLE : MEMBER_COARSE;
  for (int level = 0; level < MEMBER_DETAIL_LEVELS; level++) {
    kept->members[level].count = 0;
    if (together || level == MEMBER_DETAIL_LEVELS - 1)
      within[level] = furthest;
    else if (shadow)
      within[level] = level < in_shadow ? 0 : furthest;
    else
      within[level] =
          fmin(pixels_at_1_m / FINER_FROM[level + (level == MEMBER_COARSE && !has_spindles)] /
                   (frame->view.is_second ? 2 : 1),
               furthest);
  }
  if (shadow && size_of(drawing->object) < fewest_texels * frame->view.texel) return;
  View view = authored_view(frame, drawing->object, INFINITY);
  roster_select(&kept->roster, &view,
                (Sorting){kept->members, within, MEMBER_DETAIL_LEVELS, radius});
}

static void set_skin(const Program *program, const FlockParams *params) {
  program_vec2(program, "u_size", params->length, params->length * params->shape.body_height);
  program_color(program, "u_back_color", params->color);
  program_color(program, "u_belly_color", params->belly_color);
  program_color(program, "u_fin_color", params->fin_color);
  program_color(program, "u_stripe_color", params->stripe_color);
  program_vec4(program, "u_marks", params->stripes, params->band, params->spots, params->eye_size);
  if (!look_swims(params->look)) {
    program_vec3(program, "u_flight",
                 (Vec3){params->shape.wingspan, params->glide, params->max_speed});
    return;
  }
  program_number(program, "u_silver", params->silver);
  program_vec4(program, "u_patches", params->patch_color.r, params->patch_color.g,
               params->patch_color.b, params->patches);
}

static void create_mesh(Geometry *geometry, const FlockParams *params, int level) {
  MemberMesh mesh = {.shape = &params->shape};
  member_mesh_build(&mesh, params->look, level);
  geometry_create(geometry, (GeometryShape){&mesh.vertices.items->along, mesh.vertices.count, 2,
                                            mesh.indices.items, mesh.indices.count,
                                            .instance_vectors = MEMBER_VECTORS});
  ARRAY_FREE(&mesh.vertices);
  ARRAY_FREE(&mesh.indices);
}

static void draw_animals(Frame *frame, Drawing *drawing) {
  const double flutter =
      4; /* In its own sizes, how far butterfly.vert may take one from its place. */
  const FlockParams *params = drawing->object->params;
  FlockDrawing *kept = drawing->state;
  uint64_t shape = hash_bytes(params->look, &params->shape, sizeof params->shape);
  bool is_reshaped = shape != kept->shape;
  kept->shape = shape;
  gather(frame, drawing, false,
         size_of(drawing->object) *
             (params->look == LOOK_BUTTERFLY ? flutter : fmax(1, params->shape.body_height)));
  for (int level = 0; level < MEMBER_DETAIL_LEVELS; level++) {
    const Members *members = &kept->members[level];
    if (is_reshaped) create_mesh(&kept->meshes[level], params, level);
    const Program *program = members->count ? frame_use(frame, &drawing->programs,
                                                        frame->view.texel > 0 ? SHADOW_SLOT : level)
                                            : NULL;
    if (!program) continue;
    set_skin(program, params);
    authored_begin(frame, program, drawing->object, 1);
    geometry_draw(&kept->meshes[level], frame->state, members->count,
                  (const float *)members->items);
    authored_end(program, drawing->object);
  }
}

/* The copies of an author's mesh that were last gathered. */
static Instances copies_of(const Drawing *drawing) {
  const double tallest = 1.2; /* See stature() in shaders/flock/swim.glsl. */
  const FlockParams *params = drawing->object->params;
  const FlockDrawing *kept = drawing->state;
  const Mesh *mesh = ((const Model *)drawing->object->assets)->mesh;
  double length = fabs(vec3_dot(vec3_sub(mesh->high, mesh->low), facing_direction(params->faces)));
  return (Instances){&AS_MODELED,
                     kept->members[0].count,
                     .axes = facing_axes(params->faces, AXES_UNTURNED),
                     .data = (const float *)kept->members[0].items,
                     .vectors = MEMBER_VECTORS,
                     .size = params->length,
                     .flex = params->flex,
                     .scale = tallest * params->length / greater(length, 1e-9),
                     .reel = kept->reel};
}

static Instances gather_copies(const Frame *frame, Drawing *drawing) {
  const double slack = 0.5; /* In lengths, for its flexing, and its pivot ahead of its middle. */
  const Mesh *mesh = ((const Model *)drawing->object->assets)->mesh;
  Instances copies = copies_of(drawing);
  Box rest = {mesh->low, mesh->high}, box = copies.reel ? copies.reel->whole.box : rest;
  double reach = box_radius(box) + vec3_distance(box_middle(box), box_middle(rest));
  gather(frame, drawing, true, reach * copies.scale + slack * copies.size);
  return copies_of(drawing);
}

static void prepare(Frame *frame, Drawing *drawing) {
  const Object *object = drawing->object;
  FlockDrawing *kept = drawing->state;
  flock_views_draw(frame, object);
  roster_update(&kept->roster, frame, object);
  kept->reel = flock_clip(object) == NO_CLIP ? NULL : reel_of(frame, object, flock_clip(object));
  if (is_modeled(object)) models_keep(frame, drawing, &AS_MODELED, MEMBER_VECTORS);
}

static bool is_left_out(const Frame *frame, const Drawing *drawing) {
  return frame_leaves_out(frame, ((const FlockParams *)drawing->object->params)->water);
}

static bool is_transparent(const Frame *frame, const Object *object) {
  return is_modeled(object) && models_is_transparent(frame, object, &AS_MODELED);
}

static void draw(Frame *frame, Drawing *drawing) {
  if (is_firefly(drawing->object) || is_left_out(frame, drawing)) return;
  if (is_modeled(drawing->object))
    models_draw(frame, drawing, gather_copies(frame, drawing));
  else
    draw_animals(frame, drawing);
}

static void draw_shadow(Frame *frame, Drawing *drawing) {
  if (frame->quality > QUALITY_LOW) draw(frame, drawing);
}

static void draw_partial_shadow(Frame *frame, Drawing *drawing) {
  if (is_transparent(frame, drawing->object)) draw_shadow(frame, drawing);
}

static void draw_glow(Frame *frame, Drawing *drawing) {
  FlockDrawing *kept = drawing->state;
  if (is_firefly(drawing->object))
    fireflies_draw_glow(frame, drawing, &kept->fireflies, &kept->roster);
}

static void defer(Frame *frame, Drawing *drawing) {
  FlockDrawing *kept = drawing->state;
  if (is_firefly(drawing->object))
    fireflies_defer(frame, drawing, &kept->fireflies, &kept->roster);
  else if (is_transparent(frame, drawing->object) && !is_left_out(frame, drawing))
    models_defer(frame, drawing, gather_copies(frame, drawing));
}

static void draw_deferred(Frame *frame, Drawing *drawing, const Deferred *run, int count) {
  if (is_firefly(drawing->object))
    fireflies_draw_deferred(frame, drawing, &((FlockDrawing *)drawing->state)->fireflies, run,
                            count);
  else
    models_draw_deferred(frame, drawing, copies_of(drawing), run, count);
}

const DrawType flock_draw_type = {.type = &flock_type,
                                  .state_size = sizeof(FlockDrawing),
                                  .clear = clear,
                                  .features = features,
                                  .programs = programs,
                                  .phases = {[PHASE_PREPARE] = prepare,
                                             [PHASE_SHADOW] = draw_shadow,
                                             [PHASE_PARTIAL_SHADOW] = draw_partial_shadow,
                                             [PHASE_GLOW] = draw_glow,
                                             [PHASE_OPAQUE] = draw,
                                             [PHASE_TRANSPARENT] = defer},
                                  .draw_deferred = draw_deferred};
