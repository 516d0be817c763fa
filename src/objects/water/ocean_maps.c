#include "objects/water/ocean_maps.h"

#include "base/random.h"
#include "objects/water/lace.h"
#include "render/sharing.h"

#define LANES 4
#define LANES_TARGET
#include "sim/lanes.h"

enum { SIDE = CASCADE_SIDE, WRAP = CASCADE_SIDE - 1 };

static void write_layer(const OceanMaps *maps, int layer, const void *texels) {
  texture_write(&maps->layers, (TexelBox){0, 0, layer, SIDE, SIDE}, texels);
}

typedef struct OceanRoom {
  float shapes[SIDE][SIDE][4], slopes[SIDE][SIDE][4];
  float heights[SIDE][SIDE + 4]; /* With two more columns at each side. */
} OceanRoom;

/* Four texels, from four of each of their channels. */
LANES_INLINE void put_texels(float (*texels)[4], Lanes channels[4]) {
  lanes_transpose(channels);
  memcpy(texels, channels, 4 * sizeof(Lanes));
}

LANES_INLINE Lanes between(const float *from, const float *to, float share) {
  return lanes_load(from) * (1 - share) + lanes_load(to) * share;
}

/* A tile's rows hold pairs. */
static void write_shapes(OceanRoom *room, Moment now) {
  for (size_t z = 0; z < SIDE; z++) {
    float *heights = room->heights[z];
    for (size_t x = 0; x < SIDE; x += 2) {
      Lanes rise = between(&now.from->rise[z][2 * x], &now.to->rise[z][2 * x], now.share),
            shift = between(&now.from->shift[z][2 * x], &now.to->shift[z][2 * x], now.share);
      lanes_store(room->shapes[z][x], __builtin_shufflevector(rise, shift, 0, 4, 5, 1));
      lanes_store(room->shapes[z][x + 1], __builtin_shufflevector(rise, shift, 2, 6, 7, 3));
      heights[x + 2] = rise[0], heights[x + 3] = rise[2];
    }
    memcpy(heights, heights + SIDE, 2 * sizeof(float));
    memcpy(heights + SIDE + 2, heights + 2, 2 * sizeof(float));
  }
}

/* Slopes are differences of the fourth order, which lose 4% of the shortest wave's. */
static void write_slopes(OceanRoom *room, const Ocean *ocean, const Cascade *cascade) {
  const float near = (float)(SIDE / cascade->tile * 2 / 3), far = near / 8;
  const Trail trail = ocean_trail(ocean);
  for (int z = 0; z < SIDE; z++) {
    for (int x = 0; x < SIDE; x += LANES) {
      Lanes across[5], along[5];
#pragma GCC unroll 5
      for (int i = 0; i < 5; i++) {
        across[i] = lanes_load(&room->heights[z][x + i]);
        along[i] = lanes_load(&room->heights[(z + i - 2) & WRAP][x + 2]);
      }
      float(*shapes)[4] = &room->shapes[z][x];
      put_texels(
          &room->slopes[z][x],
          (Lanes[]){(across[3] - across[1]) * near - (across[4] - across[0]) * far,
                    (along[3] - along[1]) * near - (along[4] - along[0]) * far,
                    {shapes[0][3], shapes[1][3], shapes[2][3], shapes[3][3]},
                    lanes_max(lanes_load(&cascade->room->held[z][x]) - trail.from, lanes_of(0)) *
                        trail.gain});
    }
  }
}

static void write_layers(OceanMaps *maps, const Ocean *ocean, int widest, double time) {
  if (!maps->room) maps->room = NEW(OceanRoom, 1);
  OceanRoom *room = maps->room;
  if (texture_fit(&maps->layers, (TextureShape){SIDE, SIDE, 2 * widest + 2, TEXELS_RGBA16F,
                                                .repeats = true, .mipmaps = true})) {
    lace_fill(SIDE, (float *)room->shapes);
    write_layer(maps, 0, room->shapes);
  }
  for (int rank = 0; ocean && rank <= widest; rank++) {
    const Cascade *cascade = &ocean->cascades[rank];
    if (cascade_has_waves(cascade)) {
      write_shapes(room, cascade_at(cascade, time));
      write_slopes(room, ocean, cascade);
    } else {
      memset(room, 0, sizeof *room);
    }
    if (rank > 0) write_layer(maps, 2 * rank, room->shapes);
    write_layer(maps, 2 * rank + 1, room->slopes);
  }
  texture_make_mipmaps(&maps->layers);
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
  free(maps->room);
}
