/* The ground round the camera, streamed into a texture for shaders/lib/ground.glsl.
 *
 * Each level of detail has chunks twice as wide as the one before, and keeps a square window of
 * them in one layer. The window wraps, so moving replaces only the chunks that have fallen out of
 * it, and memory never grows. Background threads work out chunks before they are needed. */
#pragma once

#include "gpu/texture.h"
#include "objects/terrain/terrain.h"
#include "platform/jobs.h"

enum {
  GROUND_LEVELS = 16,
  GROUND_USUAL_LEVELS = 9, /* All that is needed from near the ground. */
  GROUND_WINDOW = 10 /* chunks a side */,
  GROUND_MOST_CELLS = 32,
  GROUND_TASKS = 24
};
#define GROUND_CHUNK 8.0 /* m, at the finest level */
#define GROUND_REACH 3.0 /* A level is drawn out to this many of its chunks from the center. */

typedef struct ChunkKey {
  int64_t x, z;
  uint64_t shape; /* The hash of the shape that it was made from. */
} ChunkKey;

typedef struct ChunkTask {
  const Relief *relief;
  ChunkKey key;
  int level, cells;
  bool busy;
  float texels[GROUND_MOST_CELLS * GROUND_MOST_CELLS][4]; /* Height, and slope in x and z. */
} ChunkTask;

typedef struct ChunkSlot {
  ChunkKey held, asked;
  float low, high; /* The heights in the chunk that it holds. */
} ChunkSlot;

/* What is wanted of the ground. */
typedef struct GroundLevels {
  Vec3 center;
  int finest, coarsest;
} GroundLevels;

/* All-zero is an empty stream. */
typedef struct TerrainStream {
  Texture texture;
  bool is_unfiltered; /* For a device that cannot filter it. Set it before the first update. */
  Workers *workers;
  ChunkTask *tasks;
  ChunkSlot slots[GROUND_LEVELS][GROUND_WINDOW][GROUND_WINDOW];
  Relief relief; /* A deep copy, which the threads can read whatever becomes of the object. */
  uint64_t shape;
  int finest; /* This level and all coarser ones have every chunk that they need. */
} TerrainStream;

/* Uploads a few finished chunks and asks for more. It waits only when `patient`, when the shape is
 * new, or when even the coarse levels are missing; otherwise `finest` rises until chunks arrive. */
void terrain_stream_update(TerrainStream *stream, const Terrain *terrain, GroundLevels wanted,
                           int cells, bool patient);
/* The chunk, or NULL if it is not there. */
const ChunkSlot *terrain_stream_find(const TerrainStream *stream, int level, int64_t x, int64_t z);
void terrain_stream_free(TerrainStream *stream);

static inline double ground_chunk_size(int level) { return GROUND_CHUNK * (1 << level); }
