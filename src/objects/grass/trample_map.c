#include "objects/grass/trample_map.h"

#include "base/random.h"

#define TILE_SIZE (TRAMPLE_SIDE * TRAMPLE_CELL)

static void upload(const TrampleMap *map, const TrampleTile *tile, int column, int row) {
  float texels[TRAMPLE_SIDE][TRAMPLE_SIDE][3] = {{{0}}};
  for (int z = 0; tile && z < TRAMPLE_SIDE; z++)
    for (int x = 0; x < TRAMPLE_SIDE; x++)
      put_vec3(texels[z][x],
               (Vec3){fmax(tile->upright_at[z][x] + tile->base - map->epoch, 0),
                      tile->direction[z][x][0] / 127.0, tile->direction[z][x][1] / 127.0});
  texture_write(&map->texture, column * TRAMPLE_SIDE, row * TRAMPLE_SIDE, 0, TRAMPLE_SIDE,
                TRAMPLE_SIDE, 3, GL_FLOAT, texels);
}

void trample_map_update(TrampleMap *map, const Trample *trample, Vec3 eye) {
  /* Grass that nothing has ever stepped on needs only one blank tile. */
  int window =
          trample->tiles.count > 0 || map->texture.shape.width > TRAMPLE_SIDE ? TRAMPLE_WINDOW : 1,
      side = window * TRAMPLE_SIDE;
  bool is_new = texture_fit(
      &map->texture,
      (TextureShape){.width = side, .height = side, .format = GL_RGBA16F, .repeats = true});
  map->epoch = floor(trample->recovered);
  int64_t first_x = (int64_t)round(eye.x / TILE_SIZE) - window / 2,
          first_z = (int64_t)round(eye.z / TILE_SIZE) - window / 2;
  for (int64_t z = first_z; z < first_z + window; z++) {
    for (int64_t x = first_x; x < first_x + window; x++) {
      const TrampleTile *tile = trample_find(trample, x, z);
      int column = (int)(x & (window - 1)), row = (int)(z & (window - 1));
      uint64_t shows = tile ? hash_number(tile->hash, map->epoch) : 0;
      if (is_new || shows != map->shown[row][column]) upload(map, tile, column, row);
      map->shown[row][column] = shows;
    }
  }
}

void trample_map_bind(const TrampleMap *map, const Trample *trample, Vec3 eye,
                      const Program *program) {
  double extent = TRAMPLE_WINDOW * TILE_SIZE;
  program_texture(program, "u_trample", &map->texture);
  program_vec4(program, "u_trample_place", wrap((eye.x + TRAMPLE_CELL / 2) / extent, 1),
               wrap((eye.z + TRAMPLE_CELL / 2) / extent, 1), 1 / extent,
               trample->recovered - map->epoch);
}
