/* Draws the ground as a quadtree of chunks, each the same grid. Toward the edge of its level a
 * chunk's vertices slide onto those of the next, so there are no cracks or pops (Strugar 2009). */
#include "objects/terrain/terrain_stream.h"
#include "render/frame.h"
#include "render/sharing.h"

static const int CELLS[QUALITY_LEVELS] = {8, 16, 32, 32};
enum { LIT, SHADOW };

typedef struct GroundBlock {
#include "shaders/blocks/ground.glsl"
} GroundBlock;

typedef struct ChunkInstance {
  float x, z, cell, distance;
} ChunkInstance;

typedef struct TerrainDrawing {
  TerrainStream stream;
  GroundLevels levels;
  Block block;
  Geometry grids[2]; /* With all its cells, and with half. */
  ARRAY(ChunkInstance) chunks;
} TerrainDrawing;

static void clear(void *state) {
  TerrainDrawing *kept = state;
  terrain_stream_free(&kept->stream);
  block_free(&kept->block);
  for (int i = 0; i < COUNT_OF(kept->grids); i++) geometry_free(&kept->grids[i]);
  ARRAY_FREE(&kept->chunks);
}

static void programs(Frame *frame, const Object *object, Programs *list) {
  char defines[32];
  snprintf(defines, sizeof defines, "COVERS=%d%s", frame_defined(frame, object, "COVERS"),
           frame_defined(frame, object, "WASHED") ? " WASHED" : "");
  frame_want_lit(frame, list, LIT,
                 (ProgramName){"terrain/terrain.vert", "terrain/terrain.frag", .defines = defines});
  if (frame->quality > QUALITY_LOW)
    frame_want_shadow(frame, list, SHADOW, (ProgramName){.vertex = "terrain/terrain.vert"});
}

/* The higher the eye, the further the ground reaches. */
static double rim_of(const Frame *frame, const Terrain *terrain) {
  const double surveyed = 1000, usual_height = 150; /* m */
  Vec3 eye = frame->view.eye;
  double height = eye.y - relief_range(&terrain->relief, eye.x, eye.z, surveyed).x;
  return GROUND_REACH * clamp(ground_chunk_size(GROUND_USUAL_LEVELS - 1) * height / usual_height,
                              ground_chunk_size(GROUND_USUAL_LEVELS - 1),
                              ground_chunk_size(GROUND_LEVELS - 1));
}

/* From high up, nothing under the eye needs detail. The levels then gather round what it looks at,
 * and those whose cells would be under a pixel or two are left out. */
static GroundLevels choose_levels(const Frame *frame, const Terrain *terrain, double rim) {
  const double high = 50, very_high = 200; /* m over all the ground about. */
  const View *view = &frame->view;
  double height = view->eye.y - relief_at(&terrain->relief, view->eye.x, view->eye.z).height,
         down = -asin(clamp(view->axes.x.y, -1, 1)), lowest = down + atan(view->spread.y);
  double ahead = fmin(height *
                          fmin(1 / tan(fmax(down, 1e-6)), 1 + 1 / tan(clamp(lowest, 1e-6, PI / 2))),
                      rim / 4),
         clearance =
             height < high
                 ? 0
                 : view->eye.y -
                       relief_range(&terrain->relief, view->eye.x, view->eye.z, ahead + height).y;
  GroundLevels levels = {vec3_step(view->eye, vec3_toward(vec3_heading(view->axes.x), 0),
                                   ahead * smoothstep(high, very_high, clearance)),
                         .coarsest = (int)ceil(log2(rim / (GROUND_REACH * GROUND_CHUNK)))};
  double cell = GROUND_CHUNK / CELLS[frame->quality];
  if (clearance > very_high)
    levels.finest = (int)clamp(log2(2 * clearance * view->pixel / cell), 0, levels.coarsest - 4);
  return levels;
}

static void prepare(Frame *frame, Drawing *drawing) {
  TerrainDrawing *kept = drawing->state;
  TerrainStream *stream = &kept->stream;
  double rim = rim_of(frame, drawing->object->state);
  kept->levels = choose_levels(frame, drawing->object->state, rim);
  stream->is_unfiltered = !device_capabilities()->filters_floats;
  terrain_stream_update(stream, drawing->object->state, kept->levels, CELLS[frame->quality],
                        frame->shot.patient);
  Vec3 center = frame_relative(frame, kept->levels.center);
  GroundBlock block = {.center = {(float)center.x, (float)center.z},
                       .chunk = GROUND_CHUNK,
                       .window = GROUND_WINDOW,
                       .reach = GROUND_REACH,
                       .finest = (float)stream->finest,
                       .coarsest = (float)kept->levels.coarsest,
                       .rim = (float)rim};
  for (int level = 0; level < GROUND_LEVELS; level++) {
    double extent = GROUND_WINDOW * ground_chunk_size(level),
           half_texel = 0.5 / stream->texture.shape.width;
    block.offsets[level][0] = (float)(remainder(frame->view.eye.x / extent, 1) + half_texel);
    block.offsets[level][1] = (float)(remainder(frame->view.eye.z / extent, 1) + half_texel);
  }
  frame_publish_block(frame, drawing->object, "GroundBlock", &kept->block, &block, sizeof block);
  frame_publish_texture(frame, drawing->object, "u_ground", &stream->texture);
}

/* From the origin to the nearest point of a square, along whichever axis is further. */
static double distance_to(Vec3 corner, double size) {
  return fmax(fmax(corner.x, -corner.x - size), fmax(corner.z, -corner.z - size));
}

static bool is_visible(const Frame *frame, const Terrain *terrain, const ChunkSlot *slot,
                       Vec3 corner, double size) {
  Vec3 middle = vec3_add(frame->view.eye, vec3_add(corner, (Vec3){size / 2, 0, size / 2}));
  Vec2 range = relief_range(&terrain->relief, middle.x, middle.z, size / 2);
  double low = range.x, high = range.y;
  /* Its own heights are a closer bound, with room for its far edge and for finer levels. */
  if (slot) low = fmax(low, slot->low - size / 4), high = fmin(high, slot->high + size / 4);
  return view_sees_box(&frame->view, (Vec3){corner.x, low - frame->view.eye.y, corner.z},
                       (Vec3){corner.x + size, high - frame->view.eye.y, corner.z + size});
}

/* A shadow, and what is seen in a water, take every other vertex. */
static int cells_of(const Frame *frame) {
  bool is_rough = (frame->view.texel > 0 || frame->view.is_second) && frame->quality > QUALITY_LOW;
  return CELLS[frame->quality] / (is_rough ? 2 : 1);
}

static void select_chunks(const Frame *frame, Drawing *drawing, int level, int64_t x, int64_t z) {
  TerrainDrawing *kept = drawing->state;
  double size = ground_chunk_size(level);
  Vec3 corner = frame_relative(frame, (Vec3){(double)x * size, 0, (double)z * size});
  double distance = distance_to(vec3_sub(corner, frame_relative(frame, kept->levels.center)), size),
         from_eye = distance_to(corner, size);
  /* Only chunks within reach are sure to be there, and so the same in every run. */
  const ChunkSlot *slot =
      distance < GROUND_REACH * size ? terrain_stream_find(&kept->stream, level, x, z) : NULL;
  if (from_eye > frame->sight || !is_visible(frame, drawing->object->state, slot, corner, size))
    return;
  if (level > kept->stream.finest && distance < GROUND_REACH * size / 2) {
    for (int child = 0; child < 4; child++)
      select_chunks(frame, drawing, level - 1, 2 * x + (child & 1), 2 * z + (child >> 1));
    return;
  }
  /* Corners are whole numbers from an origin near the eye, so neighbours meet to the last bit. */
  Vec3 origin = vec3_sub(frame->view.eye, (Vec3){remainder(frame->view.eye.x, PATTERN_PERIOD), 0,
                                                 remainder(frame->view.eye.z, PATTERN_PERIOD)});
  ARRAY_PUSH(&kept->chunks, (ChunkInstance){(float)((double)x * size - round(origin.x)),
                                            (float)((double)z * size - round(origin.z)),
                                            (float)(size / cells_of(frame)), (float)from_eye});
}

static int compare_distance(const void *a, const void *b) {
  float first = ((const ChunkInstance *)a)->distance, second = ((const ChunkInstance *)b)->distance;
  return (first > second) - (first < second);
}

/* `program` is in use. */
static void draw_chunks(Frame *frame, Drawing *drawing, const Program *program, DrawState state) {
  TerrainDrawing *kept = drawing->state;
  double size = ground_chunk_size(kept->levels.coarsest), x = kept->levels.center.x / size,
         z = kept->levels.center.z / size;
  kept->chunks.count = 0;
  for (int64_t row = (int64_t)floor(z - GROUND_REACH); row <= (int64_t)floor(z + GROUND_REACH);
       row++)
    for (int64_t column = (int64_t)floor(x - GROUND_REACH);
         column <= (int64_t)floor(x + GROUND_REACH); column++)
      select_chunks(frame, drawing, kept->levels.coarsest, column, row);
  if (kept->chunks.count == 0) return;
  qsort(kept->chunks.items, (size_t)kept->chunks.count, sizeof(ChunkInstance), compare_distance);

  frame_borrow(frame, program, drawing->object);
  int cells = cells_of(frame);
  Geometry *grid = &kept->grids[cells < CELLS[frame->quality]];
  program_number(program, "u_cells", cells);
  geometry_fit_grid(grid, cells, cells, 1);
  /* A software renderer holds all the triangles of a draw in memory. */
  const int cells_in_draw = 24 * 1024, most = cells_in_draw / (cells * cells);
  for (int first = 0; first < kept->chunks.count; first += most) {
    if (first) frame_share_work(frame);
    geometry_draw(grid, state, clamp_int(kept->chunks.count - first, 0, most),
                  &kept->chunks.items[first].x);
  }
}

static void draw_shadow(Frame *frame, Drawing *drawing) {
  const Program *program = frame_use(frame, &drawing->programs, SHADOW);
  if (!program) return;
  program_vec3(program, "u_toward_light", frame->key.at_eye);
  draw_chunks(frame, drawing, program, frame->state);
}

static void draw(Frame *frame, Drawing *drawing) {
  const TerrainParams *params = drawing->object->params;
  const Program *program = frame_use(frame, &drawing->programs, LIT);
  if (!program) return;
  program_color(program, "u_color", params->color);
  program_color(program, "u_rock_color", params->rock_color);
  program_number(program, "u_ripples", params->ripples);
  /* From under the ground, its underside is what shows. */
  Vec3 eye = frame->view.eye;
  DrawState state = frame->state;
  state.cull = eye.y > ground_height(drawing->object, eye.x, eye.z, 0) ? CULL_BACK : CULL_NONE;
  draw_chunks(frame, drawing, program, state);
}

const DrawType terrain_draw_type = {
    .type = &terrain_type,
    .state_size = sizeof(TerrainDrawing),
    .clear = clear,
    .programs = programs,
    .phases = {[PHASE_PREPARE] = prepare, [PHASE_SHADOW] = draw_shadow, [PHASE_OPAQUE] = draw}};
