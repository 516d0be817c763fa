/* The streamed ground, while its threads race a camera that leaps and a shape that changes. The
 * texture is kept in memory, by the three functions here that stand in for OpenGL's. */
#include "objects/terrain/terrain_stream.h"
#include "unit.h"

enum { CELLS = 4, SIDE = CELLS * GROUND_WINDOW };

typedef struct Rig {
  TerrainStream stream; /* First, and the texture is first in it. */
  float heights[GROUND_LEVELS][SIDE][SIDE];
} Rig;

_Static_assert(offsetof(Rig, stream.texture) == 0, "a texture's address is that of its rig");

bool texture_fit(Texture *texture, TextureShape shape) {
  texture->shape = shape;
  return true;
}

void texture_write(const Texture *texture, TexelBox box, const void *texels) {
  for (int i = 0; i < box.width * box.height; i++)
    ((Rig *)texture)->heights[box.layer][box.y + i / box.width][box.x + i % box.width] =
        ((const float *)texels)[4 * (size_t)i];
}

void texture_free(Texture *texture) { *texture = (Texture){0}; }

static void check_chunk(const Rig *rig, const Terrain *terrain, int level, double x, double z) {
  double size = ground_chunk_size(level), column = floor(x / size), row = floor(z / size);
  CHECK(terrain_stream_find(&rig->stream, level, (int64_t)column, (int64_t)row),
        "level %d lacks the chunk at (%g, %g)", level, x, z);
  for (int j = 0; j < CELLS; j++)
    for (int i = 0; i < CELLS; i++)
      CHECK_NEAR(rig->heights[level][(int)wrap(row, GROUND_WINDOW) * CELLS + j]
                             [(int)wrap(column, GROUND_WINDOW) * CELLS + i],
                 relief_at(&terrain->relief, (column + (double)i / CELLS) * size,
                           (row + (double)j / CELLS) * size)
                     .height,
                 1e-4);
}

TEST(every_level_that_is_called_whole_holds_the_present_ground) {
  Rig *rig = NEW(Rig, 1);
  Landform hill = {.kind = LANDFORM_HILL, .radius = 300, .core = NAN};
  Terrain terrain = {
      .relief = {
          .amplitude = 3, .noise = {1, 20, 0.5, 3}, .landforms = &hill, .landform_count = 1}};
  Random random = {7};
  Vec3 eye = {0};
  for (int frame = 0; frame < 300; frame++) {
    /* The threads are at work on the old shape meanwhile. */
    if (frame % 37 == 0) hill.height = random_between(&random, 1, 50), terrain.hash++;
    eye = frame % 23 == 0 ? random_point(&random, 500) : vec3_add(eye, (Vec3){3, 0, -2});
    bool patient = frame % 10 == 0;
    /* It climbs, so that more levels are wanted, and then fewer of the finest. */
    GroundLevels wanted = {eye, frame / 200 * 2, GROUND_USUAL_LEVELS - 1 + frame / 100 * 3};
    terrain_stream_update(&rig->stream, &terrain, wanted, CELLS, patient);
    assert_in_range(rig->stream.finest, wanted.finest, wanted.finest + (patient ? 0 : 4));
    for (int level = rig->stream.finest; level <= wanted.coarsest; level++) {
      Vec3 at = vec3_add(eye, random_point(&random, GROUND_REACH * ground_chunk_size(level)));
      check_chunk(rig, &terrain, level, at.x, at.z);
    }
  }
  terrain_stream_free(&rig->stream); /* With tasks still out. */
  free(rig);
}

RUN_TESTS(CASE(every_level_that_is_called_whole_holds_the_present_ground))
