#include "objects/water/ocean_maps.h"

#include "base/random.h"
#include "objects/water/lace.h"
#include "render/sharing.h"

enum { SIDE = CASCADE_SIDE, WRAP = CASCADE_SIDE - 1 };
typedef float Texel __attribute__((vector_size(16), aligned(4)));

static void write_layer(const OceanMaps *maps, int layer, const void *texels) {
  texture_write(&maps->layers, (TexelBox){0, 0, layer, SIDE, SIDE}, texels);
}

static Texel texel_of(const CascadeTile *tile, size_t x, size_t z) {
  return (Texel){tile->rise[z][2 * x], tile->shift[z][2 * x], tile->shift[z][2 * x + 1],
                 tile->rise[z][2 * x + 1]};
}

/* Slopes are differences of the fourth order, which lose 4% of the shortest wave's. */
static void write_cascade(const Ocean *ocean, int rank, double time, Texel (*shapes)[SIDE],
                          Texel (*slopes)[SIDE]) {
  const Cascade *cascade = &ocean->cascades[rank];
  Moment now = cascade_at(cascade, time);
  for (size_t z = 0; z < SIDE; z++)
    for (size_t x = 0; x < SIDE; x++)
      shapes[z][x] =
          texel_of(now.from, x, z) * (1 - now.share) + texel_of(now.to, x, z) * now.share;
  const float near = (float)(SIDE / cascade->tile * 2 / 3), far = near / 8;
  for (int z = 0; z < SIDE; z++) {
    const Texel *row = shapes[z], *rows[4] = {shapes[(z - 2) & WRAP], shapes[(z - 1) & WRAP],
                                              shapes[(z + 1) & WRAP], shapes[(z + 2) & WRAP]};
    for (int x = 0; x < SIDE; x++)
      slopes[z][x] =
          (Texel){(row[(x + 1) & WRAP][0] - row[(x - 1) & WRAP][0]) * near -
                      (row[(x + 2) & WRAP][0] - row[(x - 2) & WRAP][0]) * far,
                  (rows[2][x][0] - rows[1][x][0]) * near - (rows[3][x][0] - rows[0][x][0]) * far,
                  row[x][3], ocean_trail(ocean, cascade->room->held[z][x])};
  }
}

static void write_layers(OceanMaps *maps, const Ocean *ocean, int widest, double time) {
  Texel(*texels)[SIDE][SIDE] = memory_new(2, sizeof *texels);
  if (texture_fit(&maps->layers, (TextureShape){SIDE, SIDE, 2 * widest + 2, TEXELS_RGBA16F,
                                                .repeats = true, .mipmaps = true})) {
    lace_fill(SIDE, (float *)texels);
    write_layer(maps, 0, texels);
  }
  for (int rank = 0; ocean && rank <= widest; rank++) {
    if (cascade_has_waves(&ocean->cascades[rank]))
      write_cascade(ocean, rank, time, texels[0], texels[1]);
    else
      memset(texels, 0, 2 * sizeof *texels);
    if (rank > 0) write_layer(maps, 2 * rank, texels[0]);
    write_layer(maps, 2 * rank + 1, texels[1]);
  }
  texture_make_mipmaps(&maps->layers);
  free(texels);
}

static void place_cascade(OceanBlock *block, const Ocean *ocean, int rank, Vec3 eye) {
  const Cascade *cascade = &ocean->cascades[rank];
  Vec2 tiles = {eye.x / cascade->tile, eye.z / cascade->tile};
  double ramp = STRIPES.ramp.x * tiles.x + STRIPES.ramp.y * tiles.y, stripe = floor(ramp),
         sharpness = ocean->sharpness[rank], turns[2];
  for (int i = 0; i < 2; i++)
    turns[i] = wrap(STRIPES.winds[i].x * tiles.x + STRIPES.winds[i].y * tiles.y, 1);
  put_vec4(block->places[rank],
           (Vec3){wrap(tiles.x + stripe * STRIPES.step.x + 0.5 / SIDE, 1),
                  wrap(tiles.y + stripe * STRIPES.step.y + 0.5 / SIDE, 1), 1 / cascade->tile},
           SIDE / cascade->tile);
  put_vec4(block->stripes[rank], (Vec3){ramp - stripe, turns[0], turns[1]}, cascade->variance);
  put_vec4(
      block->waves[rank],
      (Vec3){sharpness, sharpness * cascade->mean_k * cascade->variance, cascade->slope_variance},
      ocean_depth_scale(cascade));
}

/* A pattern that turned with the wind would race past an eye that is far from the origin, so two
 * that lie still blend instead. */
static void place_streaks(OceanBlock *block, Vec2 wind, Vec3 eye) {
  const double apart = 15; /* Degrees. */
  double steps = degrees(atan2(wind.y, wind.x)) / apart;
  block->streak_share = (float)wrap(steps, 1);
  for (int i = 0; i < 2; i++) {
    Vec3 way = vec3_toward((floor(steps) + i) * apart, 0);
    put_vec4(block->streaks[i],
             (Vec3){way.x, way.z, wrap(way.x * eye.x + way.z * eye.z, PATTERN_PERIOD)},
             wrap(way.x * eye.z - way.z * eye.x, PATTERN_PERIOD));
  }
}

static OceanBlock block_of(const Ocean *ocean, int widest, Vec3 eye) {
  const WaveSystem *wind = &ocean->spectrum.systems[WIND_SEA];
  OceanBlock block = {.stripe_ramp = {(float)STRIPES.ramp.x, (float)STRIPES.ramp.y},
                      .stripe_reaches = {(float)STRIPES.reaches[0], (float)STRIPES.reaches[1]},
                      .stripe_step = {(float)STRIPES.step.x, (float)STRIPES.step.y},
                      .widest = (float)widest,
                      .chop_depth = (float)ocean_chop_depth(ocean),
                      .wind_way = {(float)wind->way.x, (float)wind->way.y},
                      .squeeze = (float)ocean->squeeze,
                      .whitecaps = (float)ocean->spectrum.whitecaps,
                      .breaks_at = (float)ocean->breaks_at,
                      .deviation = (float)ocean->deviation,
                      .reach = (float)ocean->reach};
  put_vec4(block.stripe_winds, (Vec3){STRIPES.winds[0].x, STRIPES.winds[0].y, STRIPES.winds[1].x},
           STRIPES.winds[1].y);
  for (int rank = 0; rank < CASCADES; rank++) place_cascade(&block, ocean, rank, eye);
  place_streaks(&block, wind->way, eye);
  return block;
}

void ocean_maps_publish(OceanMaps *maps, const Frame *frame, const Object *water,
                        const Ocean *ocean) {
  int widest = 0;
  uint64_t stamp = 1;
  for (int rank = 0; ocean && rank < CASCADES; rank++) {
    const Cascade *cascade = &ocean->cascades[rank];
    if (cascade_has_waves(cascade)) widest = rank;
    stamp = hash_number(hash_add(hash_add(stamp, cascade->band.hash), cascade->seed), frame->time);
  }
  if (stamp != maps->stamp) write_layers(maps, ocean, widest, frame->time);
  maps->stamp = stamp;
  frame_publish_texture(frame, water, "u_ocean", &maps->layers);
  if (!ocean) return;
  OceanBlock block = block_of(ocean, widest, frame->view.eye);
  frame_publish_block(frame, water, "OceanBlock", &maps->block, &block, sizeof block);
}

void ocean_maps_free(OceanMaps *maps) {
  texture_free(&maps->layers);
  block_free(&maps->block);
}
