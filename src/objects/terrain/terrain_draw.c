/* Draws the ground as a quadtree of chunks, each the same grid. Toward the edge of its level a
 * chunk's vertices slide onto those of the next, so there are no cracks or pops (Strugar 2009). */
#include "objects/terrain/terrain_stream.h"
#include "render/frame.h"

static const int CELLS[QUALITY_LEVELS] = {8, 16, 32, 32};
enum { MOST_COVERS = 3 };

typedef struct ChunkInstance {
  float x, z, cell, distance;
} ChunkInstance;

typedef struct TerrainDrawing {
  TerrainStream stream;
  Geometry grid;
  ARRAY(ChunkInstance) chunks;
} TerrainDrawing;

static void clear(void *state) {
  TerrainDrawing *kept = state;
  terrain_stream_free(&kept->stream);
  geometry_free(&kept->grid);
  ARRAY_FREE(&kept->chunks);
}

static int find_covers(const Frame *frame, const Object *ground,
                       const Object *covers[MOST_COVERS]) {
  int count = 0;
  ARRAY_EACH (object, &frame->world->objects) {
    const DrawType *type = frame_draw_type(frame, *object);
    if (count < MOST_COVERS && type && type->covers && type->covers(*object, ground))
      covers[count++] = *object;
  }
  return count;
}

static const Program *ground_program(Frame *frame, Pass pass, int covers) {
  char defines[32] = "";
  if (covers && pass != PASS_SHADOW) snprintf(defines, sizeof defines, "COVERS=%d", covers);
  return frame_pass_program(frame, pass,
                            (ProgramName){.vertex = "terrain/terrain.vert",
                                          .fragment = "terrain/terrain.frag",
                                          .defines = defines});
}

static void warm(Frame *frame, const Object *object) {
  const Object *covers[MOST_COVERS];
  ground_program(frame, PASS_SHADOW, 0);
  ground_program(frame, PASS_OPAQUE, find_covers(frame, object, covers));
}

static void bind_ground(Frame *frame, Drawing *drawing, const Program *program) {
  const TerrainStream *stream = &((const TerrainDrawing *)drawing->state)->stream;
  float offsets[GROUND_LEVELS][2];
  for (int level = 0; level < GROUND_LEVELS; level++) {
    double extent = GROUND_WINDOW * ground_chunk_size(level),
           half_texel = 0.5 / stream->texture.shape.width;
    offsets[level][0] = (float)(remainder(frame->view.eye.x / extent, 1) + half_texel);
    offsets[level][1] = (float)(remainder(frame->view.eye.z / extent, 1) + half_texel);
  }
  program_texture(program, "u_ground", &stream->texture);
  program_floats(program, "u_ground_offsets", GROUND_LEVELS * 2, offsets[0]);
  program_vec4(program, "u_ground_layout", GROUND_CHUNK, GROUND_WINDOW, GROUND_REACH,
               stream->finest);
}

/* From the eye to the nearest point of a square, along whichever axis is further. */
static double distance_to(Vec3 corner, double size) {
  return fmax(fmax(corner.x, -corner.x - size), fmax(corner.z, -corner.z - size));
}

static bool is_visible(const Frame *frame, const Terrain *terrain, const ChunkSlot *slot,
                       Vec3 corner, double size) {
  Vec3 middle = vec3_add(frame->view.eye, vec3_add(corner, (Vec3){size / 2, 0, size / 2}));
  Vec2 range = relief_range(&terrain->relief, middle.x, middle.z, size / 2);
  double low = range.x, high = range.y;
  /* Its own heights are a closer bound, with room for its far edge and for what finer levels add.
   */
  if (slot) low = fmax(low, slot->low - size / 4), high = fmin(high, slot->high + size / 4);
  return view_sees_box(&frame->view, (Vec3){corner.x, low - frame->view.eye.y, corner.z},
                       (Vec3){corner.x + size, high - frame->view.eye.y, corner.z + size});
}

static void select_chunks(const Frame *frame, Drawing *drawing, int level, int64_t x, int64_t z) {
  TerrainDrawing *kept = drawing->state;
  double size = ground_chunk_size(level);
  Vec3 corner = frame_relative(frame, (Vec3){(double)x * size, 0, (double)z * size});
  double distance = distance_to(corner, size);
  /* Only chunks within reach are sure to be there, and so the same in every run. */
  const ChunkSlot *slot =
      distance < GROUND_REACH * size ? terrain_stream_find(&kept->stream, level, x, z) : NULL;
  if (distance > frame->sight || !is_visible(frame, drawing->object->state, slot, corner, size))
    return;
  if (level > kept->stream.finest && distance < GROUND_REACH * size / 2) {
    for (int child = 0; child < 4; child++)
      select_chunks(frame, drawing, level - 1, 2 * x + (child & 1), 2 * z + (child >> 1));
    return;
  }
  /* Corners are whole numbers from an origin near the eye, so neighbours meet to the last bit. */
  Vec3 origin = vec3_sub(frame->view.eye, (Vec3){remainder(frame->view.eye.x, PATTERN_PERIOD), 0,
                                                 remainder(frame->view.eye.z, PATTERN_PERIOD)});
  ARRAY_PUSH(&kept->chunks,
             (ChunkInstance){(float)((double)x * size - round(origin.x)),
                             (float)((double)z * size - round(origin.z)),
                             (float)(size / CELLS[frame->quality]), (float)distance});
}

static int compare_distance(const void *a, const void *b) {
  float first = ((const ChunkInstance *)a)->distance, second = ((const ChunkInstance *)b)->distance;
  return (first > second) - (first < second);
}

static void draw_ground(Frame *frame, Drawing *drawing) {
  const TerrainParams *params = drawing->object->params;
  TerrainDrawing *kept = drawing->state;
  const Object *covers[MOST_COVERS];
  int cover_count = frame->pass == PASS_OPAQUE ? find_covers(frame, drawing->object, covers) : 0;
  const Program *program = ground_program(frame, frame->pass, cover_count);
  if (!program) return;

  double size = ground_chunk_size(GROUND_LEVELS - 1), x = frame->view.eye.x / size,
         z = frame->view.eye.z / size;
  kept->chunks.count = 0;
  for (int64_t row = (int64_t)floor(z - GROUND_REACH); row <= (int64_t)floor(z + GROUND_REACH);
       row++)
    for (int64_t column = (int64_t)floor(x - GROUND_REACH);
         column <= (int64_t)floor(x + GROUND_REACH); column++)
      select_chunks(frame, drawing, GROUND_LEVELS - 1, column, row);
  if (kept->chunks.count == 0) return;
  qsort(kept->chunks.items, (size_t)kept->chunks.count, sizeof(ChunkInstance), compare_distance);

  bind_ground(frame, drawing, program);
  for (int i = cover_count - 1; i >= 0; i--) {
    Drawing *cover = frame_drawing(frame, covers[i]);
    cover->type->bind_cover(frame, cover, program, i);
  }
  program_number(program, "u_cells", CELLS[frame->quality]);
  program_color(program, "u_color", params->color);
  program_color(program, "u_rock_color", params->rock_color);
  program_number(program, "u_ripples", params->ripples);
  geometry_fit_grid(&kept->grid, CELLS[frame->quality], CELLS[frame->quality], 1);
  /* From under the ground, its underside is what shows. */
  Vec3 eye = frame->view.eye;
  view_cull_backs(&frame->view, frame->pass != PASS_SHADOW &&
                                    eye.y > ground_height(drawing->object, eye.x, eye.z, 0));
  /* The nearest chunks have most of the pixels, and the rest most of the vertices. */
  int nearest = (kept->chunks.count + 3) / 4;
  geometry_draw(&kept->grid, nearest, &kept->chunks.items->x);
  frame_share_work(frame);
  geometry_draw(&kept->grid, kept->chunks.count - nearest,
                (const float *)(kept->chunks.items + nearest));
  view_cull_backs(&frame->view, false);
}

static void draw(Frame *frame, Drawing *drawing) {
  if (frame->pass == PASS_PREPARE)
    terrain_stream_update(&((TerrainDrawing *)drawing->state)->stream, drawing->object->state,
                          frame->view.eye, CELLS[frame->quality], frame->patient);
  if (frame->pass == PASS_OPAQUE || (frame->pass == PASS_SHADOW && frame->quality > QUALITY_LOW))
    draw_ground(frame, drawing);
}

const DrawType terrain_draw_type = {.type = &terrain_type,
                                    .state_size = sizeof(TerrainDrawing),
                                    .clear = clear,
                                    .warm = warm,
                                    .draw = draw,
                                    .bind_ground = bind_ground};
