#include "objects/scatter/rock_mesh.h"
#include "objects/scatter/scatter_tiles.h"
#include "render/look_draw.h"

/* A rock gets the next finer mesh from this many pixels across, and is drawn at all from the last.
 */
static const double FINER_FROM[ROCK_DETAIL_LEVELS] = {130, 40, 12, 2.5};
static const double DETAIL[QUALITY_LEVELS] = {0.36, 0.8, 1, 2};

#define ROCK                                                                                       \
  ((ProgramName){.vertex = "scatter/rock.vert", .fragment = "scatter/rock.frag", .is_dense = true})
#define FOOTING                                                                                    \
  ((ProgramName){.vertex = "scatter/footing.vert", .fragment = "scatter/footing.frag"})
#define COPY_VERTEX "scatter/copy.vert"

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
  PieceInstances batches[ROCK_DETAIL_LEVELS][ROCK_KINDS];
  Geometry rocks[ROCK_DETAIL_LEVELS][ROCK_KINDS], quad;
  double angularity; /* What the meshes were made for. */
} ScatterDrawing;

static void free_meshes(ScatterDrawing *kept) {
  for (int level = 0; level < ROCK_DETAIL_LEVELS; level++) {
    for (int kind = 0; kind < ROCK_KINDS; kind++) {
      geometry_free(&kept->rocks[level][kind]);
      ARRAY_FREE(&kept->batches[level][kind]);
    }
  }
}

static void clear(void *state) {
  ScatterDrawing *kept = state;
  free_meshes(kept);
  scatter_tiles_free(&kept->tiles);
  geometry_free(&kept->quad);
  ARRAY_FREE(&kept->seen);
}

static bool is_rock(const Object *object) {
  return !((const ScatterParams *)object->params)->appearance.file.name;
}
static const char *features(const Object *object) { return is_rock(object) ? "FOOTINGS" : NULL; }

static void warm(Frame *frame, const Object *object) {
  if (!is_rock(object)) {
    look_warm_crowd(frame, object, &((const ScatterParams *)object->params)->appearance,
                    COPY_VERTEX);
    return;
  }
  frame_program(frame, ROCK);
  frame_pass_program(frame, PASS_SHADOW, ROCK);
  frame_plain_program(frame, FOOTING);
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
static void gather(const Frame *frame, Drawing *drawing, bool together) {
  const ScatterParams *params = drawing->object->params;
  ScatterDrawing *kept = drawing->state;
  double pixel = frame->view.pixel / DETAIL[frame->quality],
         fewest = FINER_FROM[ROCK_DETAIL_LEVELS - 1],
         reach = fmin(scatter_tiles_reach(params), params->size.y / (pixel * fewest));
  double needed =
      fmin(reach, frame->pass == PASS_GLOW ? GLOW_EXTENT / 2 : frame->sight + params->size.y);
  /* In a map, a piece is no larger than its size in texels. */
  double texel = frame->pass == PASS_SHADOW
                     ? frame->block.shadow_axes[0][3] / frame->block.cascades[frame->cascade][3]
                     : 0;
  scatter_tiles_select(&kept->tiles, drawing->object, &frame->view, needed, &kept->seen);
  for (int level = 0; level < ROCK_DETAIL_LEVELS; level++)
    for (int kind = 0; kind < ROCK_KINDS; kind++) kept->batches[level][kind].count = 0;
  ARRAY_EACH (piece, &kept->seen) {
    double distance = vec3_length(piece->ball.center), size = 2 * piece->ball.radius,
           pixels = size / (distance * pixel + 1e-9),
           scale = smoothstep(fewest, 1.5 * fewest, pixels);
    if (!piece->is_placed) scale *= 1 - smoothstep(0.85 * reach, reach, distance);
    if (scale <= 0 || size < 2 * texel) continue;
    if (texel > 0) pixels = fmin(pixels, size / texel / 2);
    if (frame->mirrored) pixels /= 3;
    int level = 0;
    while (level < ROCK_DETAIL_LEVELS - 1 && pixels < FINER_FROM[level]) level++;
    ARRAY_PUSH(together ? &kept->batches[0][0] : &kept->batches[level][piece->quirks % ROCK_KINDS],
               instance_of(piece, scale));
  }
}

static void draw_rocks(Frame *frame, Drawing *drawing) {
  const ScatterParams *params = drawing->object->params;
  ScatterDrawing *kept = drawing->state;
  const Program *program = frame_pass_program(frame, frame->pass, ROCK);
  if (!program) return;
  if (kept->angularity != params->angularity) free_meshes(kept);
  kept->angularity = params->angularity;
  gather(frame, drawing, false);
  Color tint = params->appearance.color, moss = params->moss_color, lichen = params->lichen_color;
  program_color(program, "u_tint", tint);
  program_color(program, "u_color", params->rock_color);
  program_vec4(program, "u_moss", moss.r, moss.g, moss.b, params->moss);
  program_vec4(program, "u_lichen", lichen.r, lichen.g, lichen.b, params->lichen);
  view_cull_backs(&frame->view, true);
  for (int level = 0; level < ROCK_DETAIL_LEVELS; level++) {
    for (int kind = 0; kind < ROCK_KINDS; kind++) {
      const PieceInstances *batch = &kept->batches[level][kind];
      Geometry *mesh = &kept->rocks[level][kind];
      if (batch->count && !mesh->array)
        rock_mesh_create(mesh, kind, level, params->angularity, INSTANCE_VECTORS);
      geometry_draw(mesh, batch->count, (const float *)batch->items);
    }
  }
  view_cull_backs(&frame->view, false);
}

static void draw_footings(Frame *frame, Drawing *drawing) {
  ScatterDrawing *kept = drawing->state;
  if (!frame_plain_program(frame, FOOTING)) return;
  gather(frame, drawing, true);
  geometry_fit_grid(&kept->quad, 1, 1, INSTANCE_VECTORS);
  geometry_draw(&kept->quad, kept->batches[0][0].count, (const float *)kept->batches[0][0].items);
}

static void draw_copies(Frame *frame, Drawing *drawing) {
  const PieceInstances *all = &((ScatterDrawing *)drawing->state)->batches[0][0];
  if (frame->pass != PASS_PREPARE) gather(frame, drawing, true);
  look_draw_crowd(
      frame, drawing->object, &((const ScatterParams *)drawing->object->params)->appearance,
      (Crowd){COPY_VERTEX, (const float *)all->items, all->count, INSTANCE_VECTORS, {0}});
}

static void draw(Frame *frame, Drawing *drawing) {
  bool solid = frame->pass == PASS_OPAQUE || frame->pass == PASS_SHADOW;
  if (!is_rock(drawing->object) && (solid || frame->pass == PASS_PREPARE))
    draw_copies(frame, drawing);
  if (is_rock(drawing->object) && solid) draw_rocks(frame, drawing);
  if (is_rock(drawing->object) && frame->pass == PASS_GLOW) draw_footings(frame, drawing);
}

const DrawType scatter_draw_type = {.type = &scatter_type,
                                    .state_size = sizeof(ScatterDrawing),
                                    .clear = clear,
                                    .features = features,
                                    .warm = warm,
                                    .draw = draw};
