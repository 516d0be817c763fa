#include "objects/terrain/terrain_stream.h"

#include "platform/thread.h"

#include <string.h>

enum { UPLOADS_PER_FRAME = 6, COARSEST_STAND_IN = 3 /* levels */ };
/* In chunks from the center. The first has a margin for filtering; the second must fit the window.
 */
static const double NEEDED = GROUND_REACH + 0.2, AHEAD = GROUND_WINDOW / 2.0 - 0.6;

static void fill_chunk(void *context) {
  ChunkTask *task = context;
  double size = ground_chunk_size(task->level);
  for (int row = 0; row < task->cells; row++) {
    for (int column = 0; column < task->cells; column++) {
      GroundPoint point =
          relief_at(task->relief, ((double)task->key.x + (double)column / task->cells) * size,
                    ((double)task->key.z + (double)row / task->cells) * size);
      float *texel = task->texels[row * task->cells + column];
      texel[0] = (float)point.height, texel[1] = (float)point.slope_x,
      texel[2] = (float)point.slope_z;
    }
  }
}

static int wrapped(int64_t chunk) {
  return (int)((chunk % GROUND_WINDOW + GROUND_WINDOW) % GROUND_WINDOW);
}
static bool same_key(ChunkKey a, ChunkKey b) {
  return a.x == b.x && a.z == b.z && a.shape == b.shape;
}

const ChunkSlot *terrain_stream_find(const TerrainStream *stream, int level, int64_t x, int64_t z) {
  const ChunkSlot *slot = &stream->slots[level][wrapped(z)][wrapped(x)];
  return same_key(slot->held, (ChunkKey){x, z, stream->shape}) ? slot : NULL;
}

static bool receive(TerrainStream *stream, bool wait) {
  ChunkTask *task = workers_collect(stream->workers, wait);
  if (!task) return false;
  task->busy = false;
  int column = wrapped(task->key.x), row = wrapped(task->key.z), cells = task->cells;
  ChunkSlot *slot = &stream->slots[task->level][row][column];
  if (!same_key(slot->asked, task->key)) return true; /* The camera has moved on. */
  texture_write(&stream->texture,
                (TexelBox){column * cells, row * cells, task->level, cells, cells}, task->texels);
  *slot = (ChunkSlot){task->key, task->key, INFINITY, -INFINITY};
  for (int i = 0; i < cells * cells; i++) {
    slot->low = task->texels[i][0] < slot->low ? task->texels[i][0] : slot->low;
    slot->high = task->texels[i][0] > slot->high ? task->texels[i][0] : slot->high;
  }
  return true;
}

static void ask(TerrainStream *stream, int level, ChunkKey key) {
  ChunkSlot *slot = &stream->slots[level][wrapped(key.z)][wrapped(key.x)];
  if (same_key(slot->held, key)) slot->asked = key;
  for (ChunkTask *task = stream->tasks;
       !same_key(slot->asked, key) && task < stream->tasks + GROUND_TASKS; task++) {
    if (task->busy) continue;
    task->relief = &stream->relief, task->key = slot->asked = key, task->level = level;
    task->cells = stream->texture.shape.width / GROUND_WINDOW;
    task->busy = true;
    workers_submit(stream->workers, task);
  }
}

/* Asks for the chunks within `reach`, coarse ones first, and returns the finest level that is
 * whole. */
static int ask_within(TerrainStream *stream, GroundLevels wanted, double reach) {
  int finest = wanted.finest;
  for (int level = wanted.coarsest; level >= wanted.finest; level--) {
    double x = wanted.center.x / ground_chunk_size(level),
           z = wanted.center.z / ground_chunk_size(level);
    for (int64_t row = (int64_t)floor(z - reach); row <= (int64_t)floor(z + reach); row++) {
      for (int64_t column = (int64_t)floor(x - reach); column <= (int64_t)floor(x + reach);
           column++) {
        ask(stream, level, (ChunkKey){column, row, stream->shape});
        if (finest == wanted.finest && !terrain_stream_find(stream, level, column, row))
          finest = level + 1;
      }
    }
  }
  return finest;
}

static void free_relief(Relief *relief) {
  free((void *)relief->landforms);
  free((void *)relief->map.samples);
}

static void take_shape(TerrainStream *stream, const Terrain *terrain) {
  while (receive(stream, true)) continue;
  free_relief(&stream->relief);
  Relief *relief = &stream->relief;
  *relief = terrain->relief;
  relief->landforms =
      memory_copy(relief->landforms, (size_t)relief->landform_count * sizeof(Landform));
  if (relief->map.samples)
    relief->map.samples =
        memory_copy(relief->map.samples,
                    (size_t)relief->map.columns * (size_t)relief->map.rows * sizeof(float));
  stream->shape = terrain->hash;
}

static void make_layers(TerrainStream *stream, int cells, int layers) {
  int side = cells * GROUND_WINDOW;
  while (receive(stream, true)) continue;
  memset(stream->slots, 0, sizeof stream->slots);
  texture_fit(&stream->texture, (TextureShape){side, side, layers, TEXELS_RGBA32F, .repeats = true,
                                               .nearest = stream->is_unfiltered});
  /* Filtering gives a texel that is never filled a weight of 0, which would not tame a NaN. */
  float *zeros = NEW(float, 4 * side * side);
  for (int level = 0; level < layers; level++)
    texture_write(&stream->texture, (TexelBox){0, 0, level, side, side}, zeros);
  free(zeros);
}

void terrain_stream_update(TerrainStream *stream, const Terrain *terrain, GroundLevels wanted,
                           int cells, bool patient) {
  if (!stream->workers) {
    stream->tasks = NEW(ChunkTask, GROUND_TASKS);
    stream->workers =
        workers_create(clamp_int(thread_processor_count() / 2, 1, 4), GROUND_TASKS, fill_chunk);
  }
  if (wanted.coarsest >= stream->texture.shape.layers)
    make_layers(stream, cells,
                wanted.coarsest < GROUND_USUAL_LEVELS ? GROUND_USUAL_LEVELS : GROUND_LEVELS);
  int tolerated =
      wanted.finest + (patient || stream->shape != terrain->hash ? 0 : COARSEST_STAND_IN);
  if (stream->shape != terrain->hash) take_shape(stream, terrain);
  for (int uploads = 0; uploads < UPLOADS_PER_FRAME && receive(stream, false);) uploads++;
  while ((stream->finest = ask_within(stream, wanted, NEEDED)) > tolerated)
    for (int received = 0; received < GROUND_TASKS / 2 && receive(stream, true);) received++;
  if (stream->finest == wanted.finest) ask_within(stream, wanted, AHEAD);
}

void terrain_stream_free(TerrainStream *stream) {
  workers_destroy(stream->workers);
  free(stream->tasks);
  free_relief(&stream->relief);
  texture_free(&stream->texture);
}
