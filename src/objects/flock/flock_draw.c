#include "base/random.h"
#include "objects/flock/fish_mesh.h"
#include "objects/flock/flock.h"
#include "objects/flock/flock_members.h"
#include "objects/flock/flock_views.h"
#include "render/look_draw.h"

/* A fish gets the next finer mesh from this many pixels long. */
static const double FINER_FROM[FISH_DETAIL_LEVELS - 1] = {70, 24, 9};
static const double DETAIL[QUALITY_LEVELS] = {0.48, 0.8, 1, 1.5};
static const double FIREFLY_REACH = 2.5; /* m of ground that one lights: REACH in firefly.vert. */

#define MESH_VERTEX "flock/mesh.vert"
#define FIREFLY ((ProgramName){.vertex = "flock/firefly.vert", .fragment = "flock/firefly.frag"})
#define FIREFLY_LIGHT                                                                              \
  ((ProgramName){                                                                                  \
      .vertex = "flock/firefly.vert", .fragment = "flock/firefly.frag", .defines = "GLOW_PASS"})

typedef struct FlockDrawing {
  Geometry fish[FISH_DETAIL_LEVELS], quad;
  FishShape shape; /* What the meshes were made for. */
  Roster roster;
  Members members[FISH_DETAIL_LEVELS];
} FlockDrawing;

static void clear(void *state) {
  FlockDrawing *kept = state;
  geometry_free(&kept->quad);
  roster_free(&kept->roster);
  for (int level = 0; level < FISH_DETAIL_LEVELS; level++) {
    geometry_free(&kept->fish[level]);
    ARRAY_FREE(&kept->members[level]);
  }
}

static bool is_firefly(const Object *object) {
  return ((const FlockParams *)object->params)->look == LOOK_FIREFLY;
}
static const char *features(const Object *object) { return is_firefly(object) ? "GLOW" : NULL; }

/* An author's mesh keeps its own materials. */
static const Appearance AS_MODELED = {
    .color = {1, 1, 1}, .roughness = NAN, .metallic = NAN, .texture_scale = 1};

/* A small triangle costs as much as several pixels, so small fish are lit at their vertices. */
static const Program *fish_program(Frame *frame, const FlockParams *params, Pass pass, int level) {
  bool marked = params->stripes > 0 || params->band > 0 || params->spots > 0;
  char defines[32];
  snprintf(defines, sizeof defines, "%s %s %s",
           level > 1 || frame->quality == QUALITY_LOW ? "SMALL" : "",
           level == FISH_DETAIL_LEVELS - 1 ? "CUT_OUT" : "", marked ? "MARKED" : "");
  return frame_pass_program(frame, pass,
                            (ProgramName){.vertex = "flock/fish.vert",
                                          .fragment = "flock/fish.frag",
                                          .defines = pass == PASS_SHADOW ? "" : defines});
}

static void warm(Frame *frame, const Object *object) {
  if (is_firefly(object)) {
    frame_program(frame, FIREFLY);
    frame_program(frame, FIREFLY_LIGHT);
  } else if (((const FlockParams *)object->params)->file.name) {
    look_warm_crowd(frame, object, &AS_MODELED, MESH_VERTEX);
  } else {
    for (int level = 0; level < FISH_DETAIL_LEVELS; level++)
      fish_program(frame, object->params, PASS_OPAQUE, level);
    fish_program(frame, object->params, PASS_SHADOW, 0);
  }
}

/* Sorts the fish that the pass sees by their level of detail, or with `together` into the first. */
static void gather_fish(const Frame *frame, Drawing *drawing, bool together) {
  const double fewest_texels = 6;   /* A shorter fish would only flicker in a shadow map, */
  const double fewest_mirrored = 6; /* and one of fewer pixels be lost in a mirror. */
  const FlockParams *params = drawing->object->params;
  FlockDrawing *kept = drawing->state;
  bool shadow = frame->pass == PASS_SHADOW;
  double pixels_at_1_m = params->length * DETAIL[frame->quality] / frame->view.pixel,
         furthest =
             fmin(frame->sight, frame->mirrored ? pixels_at_1_m / fewest_mirrored : INFINITY),
         within[FISH_DETAIL_LEVELS];
  for (int level = 0; level < FISH_DETAIL_LEVELS; level++) {
    kept->members[level].count = 0;
    within[level] =
        together || level == FISH_DETAIL_LEVELS - 1 ? furthest
        : !shadow ? fmin(pixels_at_1_m / FINER_FROM[level] / (frame->mirrored ? 2 : 1), furthest)
        : level < (params->length > 0.8 ? 1 : 2) ? 0
                                                 : furthest;
  }
  if (shadow && params->length * frame->block.cascades[frame->cascade][3] <
                    fewest_texels * frame->block.shadow_axes[0][3])
    return;
  roster_select(&kept->roster, &frame->view,
                (Sorting){kept->members, within, FISH_DETAIL_LEVELS,
                          params->length * fmax(1, params->shape.body_height)});
}

static void set_skin(const Program *program, const FlockParams *params) {
  program_vec2(program, "u_size", params->length, params->length * params->shape.body_height);
  program_color(program, "u_back_color", params->color);
  program_color(program, "u_belly_color", params->belly_color);
  program_color(program, "u_fin_color", params->fin_color);
  program_color(program, "u_stripe_color", params->stripe_color);
  program_vec4(program, "u_marks", params->stripes, params->band, params->spots, params->eye_size);
  program_number(program, "u_silver", params->silver);
}

static void draw_fish(Frame *frame, Drawing *drawing) {
  const FlockParams *params = drawing->object->params;
  FlockDrawing *kept = drawing->state;
  bool is_reshaped = hash_bytes(0, &kept->shape, sizeof(FishShape)) !=
                     hash_bytes(0, &params->shape, sizeof(FishShape));
  kept->shape = params->shape;
  gather_fish(frame, drawing, false);
  for (int level = 0; level < FISH_DETAIL_LEVELS; level++) {
    const Members *members = &kept->members[level];
    if (is_reshaped) fish_mesh_create(&kept->fish[level], &params->shape, level);
    const Program *program =
        members->count ? fish_program(frame, params, frame->pass, level) : NULL;
    if (!program) continue;
    set_skin(program, params);
    geometry_draw(&kept->fish[level], members->count, (const float *)members->items);
  }
}

static void draw_meshes(Frame *frame, Drawing *drawing) {
  const Members *members = &((FlockDrawing *)drawing->state)->members[0];
  if (frame->pass != PASS_PREPARE) gather_fish(frame, drawing, true);
  look_draw_crowd(frame, drawing->object, &AS_MODELED,
                  (Crowd){MESH_VERTEX,
                          (const float *)members->items,
                          members->count,
                          FISH_INSTANCE_VECTORS,
                          {(float)((const FlockParams *)drawing->object->params)->length}});
}

static void draw_fireflies(Frame *frame, Drawing *drawing) {
  const FlockParams *params = drawing->object->params;
  FlockDrawing *kept = drawing->state;
  const Program *program = frame_program(frame, frame->pass == PASS_GLOW ? FIREFLY_LIGHT : FIREFLY);
  if (!program || params->glow == 0) return;

  const Object *ground = world_follow(frame->world, params->ground, ROLE_GROUND);
  Members *members = &kept->members[0];
  roster_select(&kept->roster, &frame->view,
                (Sorting){members, &(double){INFINITY}, 1, 2 * FIREFLY_REACH});
  ARRAY_EACH (member, members) {
    Vec3 at = vec3_add(frame->view.eye, get_vec3(member->position));
    member->stroke = (float)wrap(
        frame->time / (params->pulse * (0.7 + 0.6 * member->quirks[0])) + member->quirks[1], 1);
    if (frame->pass == PASS_GLOW)
      member->altitude = (float)(at.y - ground_height(ground, at.x, at.z, at.y - 1));
  }
  program_vec4(program, "u_light", params->glow_color.r, params->glow_color.g, params->glow_color.b,
               params->glow);
  geometry_fit_grid(&kept->quad, 1, 1, FISH_INSTANCE_VECTORS);
  geometry_draw(&kept->quad, members->count, (const float *)members->items);
}

static void draw(Frame *frame, Drawing *drawing) {
  if (frame->pass == PASS_PREPARE) {
    flock_views_draw(frame, drawing->object);
    roster_update(&((FlockDrawing *)drawing->state)->roster, frame, drawing->object);
  }
  if (is_firefly(drawing->object)) {
    if (frame->pass == PASS_GLOW || frame->pass == PASS_BLEND) draw_fireflies(frame, drawing);
    return;
  }
  if (frame_leaves_out(frame, ((const FlockParams *)drawing->object->params)->water)) return;
  bool solid =
      frame->pass == PASS_OPAQUE || (frame->pass == PASS_SHADOW && frame->quality > QUALITY_LOW);
  if (!((const FlockParams *)drawing->object->params)->file.name) {
    if (solid) draw_fish(frame, drawing);
  } else if (solid || frame->pass == PASS_PREPARE) {
    draw_meshes(frame, drawing);
  }
}

const DrawType flock_draw_type = {.type = &flock_type,
                                  .state_size = sizeof(FlockDrawing),
                                  .clear = clear,
                                  .features = features,
                                  .warm = warm,
                                  .draw = draw};
