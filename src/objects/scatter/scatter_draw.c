#include "objects/scatter/rock_mesh.h"
#include "objects/scatter/scatter_floating.h"
#include "objects/scatter/scatter_tiles.h"
#include "render/authored.h"
#include "render/models.h"
#include "render/sharing.h"

/* A rock gets the next finer mesh from this many pixels across, and is drawn at all from the last.
 */
static const double FINER_FROM[ROCK_DETAIL_LEVELS] = {260, 115, 42, 13, 2.5};
static const double DETAIL[QUALITY_LEVELS] = {0.36, 0.5, 1, 2};
/* By a vertex function, in metres. A scatter has no end, so some of it must be left out. */
static const float FURTHEST_MOVED = 10;

/* Of generated rocks; an author's mesh has a model's. */
enum { LIT, SHADOW, FOOTING };

/* Matches the attributes in shaders/scatter/piece.glsl. */
typedef struct PieceInstance {
  float x[3], slope_x;
  float y[3], ground;
  float z[3], slope_z;
  float center[3], quirk;
} PieceInstance;

enum { INSTANCE_VECTORS = sizeof(PieceInstance) / sizeof(float[4]) };

typedef ARRAY(PieceInstance) PieceInstances;

typedef struct ScatterDrawing {
  ScatterTiles tiles;
  Pieces seen;
  FloatMemo floating;
  PieceInstances batches[ROCK_DETAIL_LEVELS];
  RockMeshes rocks[ROCK_DETAIL_LEVELS];
  Geometry quad;
  double angularity; /* What the meshes were made for. */
} ScatterDrawing;

static void free_meshes(ScatterDrawing *kept) {
  for (int level = 0; level < ROCK_DETAIL_LEVELS; level++) {
    rock_meshes_free(&kept->rocks[level]);
    ARRAY_FREE(&kept->batches[level]);
  }
}

static void clear(void *state) {
  ScatterDrawing *kept = state;
  free_meshes(kept);
  scatter_tiles_free(&kept->tiles);
  geometry_free(&kept->quad);
  ARRAY_FREE(&kept->seen);
  free(kept->floating.items);
}

static bool is_rock(const Object *object) {
  return !appearance_has_mesh(&((const ScatterParams *)object->params)->appearance);
}

static const Appearance *appearance_of(const Object *object) {
  return &((const ScatterParams *)object->params)->appearance;
}

static void features(Frame *frame, const Object *object) {
  if (is_rock(object))
    frame_define(frame, NULL, "FOOTINGS");
  else
    models_features(frame, object, appearance_of(object));
}

static void programs(Frame *frame, const Object *object, Programs *list) {
  if (!is_rock(object)) {
    const char *word = frame_sway_word(frame, ((const ScatterParams *)object->params)->sway);
    models_programs(frame, list, object, appearance_of(object),
                    !*word                           ? "scatter/copy.vert"
                    : strcmp(word, "SWAY_WIND") == 0 ? "scatter/copy_in_wind.vert"
                                                     : "scatter/copy_in_water.vert");
    return;
  }
  frame_want_lit(frame, list, LIT,
                 authored_generated(frame, object,
                                    (ProgramName){.vertex = "scatter/rock.vert",
                                                  .fragment = "scatter/rock.frag"}));
  if (!list->items[LIT]) return;
  authored_check_generated(frame, list->items[LIT], object);
  frame_want_shadow(
      frame, list, SHADOW,
      authored_generated(frame, object, (ProgramName){.vertex = "scatter/rock.vert"}));
  frame_want_plain(
      frame, list, FOOTING,
      (ProgramName){.vertex = "scatter/footing.vert", .fragment = "scatter/footing.frag"});
}

static PieceInstance instance_of(const Piece *piece, double scale) {
  PieceInstance instance;
  Vec3 center = piece->ball.center;
  center.y = mix(piece->under.height, center.y, scale);
  put_vec4(instance.x, vec3_scale(piece->axes.x, scale), piece->under.slope_x);
  put_vec4(instance.y, vec3_scale(piece->axes.y, scale), piece->under.height);
  put_vec4(instance.z, vec3_scale(piece->axes.z, scale), piece->under.slope_z);
  put_vec4(instance.center, center, (double)(piece->quirks >> 48) / 0x10000);
  return instance;
}

/* Sorts what the pass sees into batches, or with `together` into the first. A piece shrinks away
 * before it is dropped. */
static void gather(const Frame *frame, Drawing *drawing, double sight, bool together) {
  const ScatterParams *params = drawing->object->params;
  ScatterDrawing *kept = drawing->state;
  double pixel = frame->view.pixel / DETAIL[frame->quality],
         fewest = FINER_FROM[ROCK_DETAIL_LEVELS - 1],
         reach = fmin(scatter_tiles_reach(params), params->size.y / (pixel * fewest));
  /* In a map, a piece is no larger than its size in texels. */
  double needed = fmin(reach, sight), texel = frame->view.texel;
  View view = authored_view(frame, drawing->object, FURTHEST_MOVED);
  scatter_tiles_select(&kept->tiles, drawing->object, &view, needed, &kept->seen);
  for (int level = 0; level < ROCK_DETAIL_LEVELS; level++) kept->batches[level].count = 0;
  ARRAY_EACH (piece, &kept->seen) {
    double distance = vec3_length(piece->ball.center), size = 2 * piece->ball.radius,
           pixels = size / (distance * pixel + 1e-9),
           scale = smoothstep(fewest, 1.5 * fewest, pixels);
    if (!piece->is_placed) scale *= 1 - smoothstep(0.85 * reach, reach, distance);
    if (scale <= 0 || size < 2 * texel) continue;
    if (piece->is_afloat) piece_float(piece, frame, drawing->object, &kept->floating);
    if (texel > 0) pixels = fmin(pixels, size / texel / 5);
    if (frame->view.is_second) pixels /= 4;
    int level = 0;
    while (level < ROCK_DETAIL_LEVELS - 1 && pixels < FINER_FROM[level]) level++;
    PieceInstance instance = instance_of(piece, scale);
    if (!together) instance.quirk += (float)(piece->quirks % ROCK_KINDS);
    ARRAY_PUSH(&kept->batches[together ? 0 : level], instance);
  }
}

static double sight_of(const Frame *frame, const Drawing *drawing) {
  return frame->sight + ((const ScatterParams *)drawing->object->params)->size.y;
}

static void set_stone(const Program *program, const ScatterParams *params) {
  Color moss = params->moss_color, lichen = params->lichen_color;
  program_color(program, "u_tint", params->appearance.color);
  program_color(program, "u_color", params->rock_color);
  program_vec4(program, "u_moss", moss.r, moss.g, moss.b, params->moss);
  program_vec4(program, "u_lichen", lichen.r, lichen.g, lichen.b, params->lichen);
}

static void draw_rocks(Frame *frame, Drawing *drawing, int slot) {
  const ScatterParams *params = drawing->object->params;
  ScatterDrawing *kept = drawing->state;
  const Program *program = frame_use(frame, &drawing->programs, slot);
  if (!program) return;
  if (kept->angularity != params->angularity) free_meshes(kept);
  kept->angularity = params->angularity;
  gather(frame, drawing, sight_of(frame, drawing), false);
  if (slot == LIT) set_stone(program, params);
  DrawState state = frame->state;
  state.cull = CULL_BACK;
  authored_begin(frame, program, drawing->object, 1);
  for (int level = 0; level < ROCK_DETAIL_LEVELS; level++) {
    const PieceInstances *batch = &kept->batches[level];
    RockMeshes *meshes = &kept->rocks[level];
    if (!batch->count) continue;
    if (!meshes->geometry.array)
      rock_meshes_create(meshes, level, params->angularity, INSTANCE_VECTORS);
    program_texture(program, "u_rock_vertices", &meshes->vertices);
    program_number(program, "u_rock_vertex_count", meshes->vertex_count);
    geometry_draw(&meshes->geometry, state, batch->count, (const float *)batch->items);
  }
  authored_end(program, drawing->object);
}

static void draw_footings(Frame *frame, Drawing *drawing) {
  ScatterDrawing *kept = drawing->state;
  if (!is_rock(drawing->object) || scatter_water(drawing->object) ||
      !frame_use(frame, &drawing->programs, FOOTING))
    return;
  gather(frame, drawing, GLOW_EXTENT / 2, true);
  geometry_fit_grid(&kept->quad, 1, 1, INSTANCE_VECTORS);
  geometry_draw(&kept->quad, frame->state, kept->batches[0].count,
                (const float *)kept->batches[0].items);
}

/* Those that were last gathered. */
static Instances copies_of(const Drawing *drawing) {
  const double giving = 0.05; /* Of its width: how far what floats may bend over a ripple. */
  const ScatterParams *params = drawing->object->params;
  const PieceInstances *all = &((const ScatterDrawing *)drawing->state)->batches[0];
  return (Instances){appearance_of(drawing->object),
                     all->count,
                     .data = (const float *)all->items,
                     .vectors = INSTANCE_VECTORS,
                     .size = params->water.name ? giving : 0,
                     .flex = params->flexibility,
                     .flow = world_follow(drawing->object->world, params->sway, ROLE_FLOW),
                     .place = offsetof(PieceInstance, center) / sizeof(float[4])};
}

static void prepare(Frame *frame, Drawing *drawing) {
  ((ScatterDrawing *)drawing->state)->floating.turn++;
  if (!is_rock(drawing->object))
    models_keep(frame, drawing, appearance_of(drawing->object), INSTANCE_VECTORS);
}

static void draw_solid(Frame *frame, Drawing *drawing, int slot) {
  if (is_rock(drawing->object)) {
    draw_rocks(frame, drawing, slot);
    return;
  }
  gather(frame, drawing, sight_of(frame, drawing), true);
  models_draw(frame, drawing, copies_of(drawing));
}

static void draw_shadow(Frame *frame, Drawing *drawing) { draw_solid(frame, drawing, SHADOW); }
static void draw(Frame *frame, Drawing *drawing) { draw_solid(frame, drawing, LIT); }

static bool is_transparent(const Frame *frame, const Object *object) {
  return !is_rock(object) && models_is_transparent(frame, object, appearance_of(object));
}

static void draw_partial_shadow(Frame *frame, Drawing *drawing) {
  if (is_transparent(frame, drawing->object)) draw_shadow(frame, drawing);
}

static void defer(Frame *frame, Drawing *drawing) {
  if (!is_transparent(frame, drawing->object)) return;
  gather(frame, drawing, sight_of(frame, drawing), true);
  models_defer(frame, drawing, copies_of(drawing));
}

static void draw_deferred(Frame *frame, Drawing *drawing, const Deferred *run, int count) {
  models_draw_deferred(frame, drawing, copies_of(drawing), run, count);
}

const DrawType scatter_draw_type = {.type = &scatter_type,
                                    .state_size = sizeof(ScatterDrawing),
                                    .clear = clear,
                                    .features = features,
                                    .programs = programs,
                                    .phases = {[PHASE_PREPARE] = prepare,
                                               [PHASE_SHADOW] = draw_shadow,
                                               [PHASE_PARTIAL_SHADOW] = draw_partial_shadow,
                                               [PHASE_GLOW] = draw_footings,
                                               [PHASE_OPAQUE] = draw,
                                               [PHASE_TRANSPARENT] = defer},
                                    .draw_deferred = draw_deferred};
