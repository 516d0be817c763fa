#include "objects/wind/wind.h"

#include "base/random.h"
#include "sim/noise.h"
#include "world/bake.h"
#include "world/methods.h"

static const Param PARAMS[] = {
    PARAM(WindParams, speed, .initial = "4", .min = 0, .max = 200, .slider_max = 20, .unit = "m/s",
          .doc = "The mean speed, which is also how fast gusts travel."),
    PARAM(WindParams, direction, .handle = HANDLE_HEADING, .initial = "30", ANY_ANGLE,
          .doc = "The direction that it blows toward."),
    PARAM(WindParams, gustiness, .initial = "0.8", FRACTION,
          .doc = "How far gusts and lulls depart from the mean speed."),
    PARAM(WindParams, gust_size, .initial = "9", .min = 0.1, .max = 1e4, .slider_max = 50,
          .unit = "m", .doc = "The distance from a gust to the next lull."),
};

static Vec3 mean_velocity(const WindParams *params) {
  return vec3_scale(vec3_toward(params->direction, 0), params->speed);
}

static void sync(Object *object, World *world) {
  drift_sync(object->state, world, mean_velocity(object->params));
}

static void step(Object *object, World *world) {
  drift_step(object->state, world, mean_velocity(object->params));
}

double wind_tile(const Object *wind) {
  return PATTERN_FEATURES * ((const WindParams *)wind->params)->gust_size;
}

Vec2 wind_pattern_place(const Object *wind, Vec3 point, Drifted drifted) {
  Vec3 place = vec3_scale(vec3_sub(point, drifted.travel), 1 / wind_tile(wind));
  return (Vec2){wrap(place.x + (double)(wind->seed & 0xFFFF) / 0x10000, 1),
                wrap(place.z + (double)(wind->seed >> 48) / 0x10000, 1)};
}

static double noise_at(const Object *wind, Vec3 point, Drifted drifted) {
  Vec2 place = wind_pattern_place(wind, point, drifted);
  return noise_pattern(0, place.x, place.y).value;
}

/* The speed at a point, over the mean. gust_at in shaders/lib/sway.glsl is the same function. */
static double wind_gust(const Object *wind, Vec3 point, Drifted drifted) {
  const WindParams *params = wind->params;
  double noise = noise_at(wind, point, drifted);
  if (drifted.share > 0) {
    Vec2 weights = drifted_weights(drifted, params->gust_size);
    noise = weights.x * noise + weights.y * noise_at(wind, vec3_add(point, drifted.echo), drifted);
  }
  return 1 + params->gustiness * (2 * smoothstep(-0.6, 0.6, noise) - 1);
}

/* Only with a period is its past known. */
static Vec3 velocity(const Object *object, Vec3 point, double time) {
  const Drift *drift = object->state;
  double ticks_ago = drift->period > 0 ? (drift->time - time) * TICKS_PER_SECOND : 0;
  return vec3_scale(mean_velocity(object->params),
                    wind_gust(object, point, drift_before(drift, ticks_ago)));
}

static uint64_t hash(const void *state, uint64_t seed) {
  return hash_bytes(seed, state, offsetof(Drift, period));
}

static const Method WIND_METHODS[] = {VELOCITY_METHOD};

static bool plan_gusts(Bake *bake) {
  const WindParams *params = bake->object->params;
  bake->side = wind_tile(bake->object), bake->tiles = true;
  bake->high = params->speed * (1 + params->gustiness);
  return true;
}

static void gust_at(const Bake *bake, Vec2 point, float *texel) {
  const Object *wind = bake->object;
  *texel = (float)(((const WindParams *)wind->params)->speed *
                   wind_gust(wind, (Vec3){point.x, 0, point.y},
                             drift_before(wind->state, 1 - bake->blend)));
}

static void fill_gusts(Bake *bake) { bake_each(bake, gust_at); }

static const BakeMap WIND_MAPS[] = {
    {"gusts", "The wind's speed, over a tile that is 8 times `gust_size` across.", "m/s", 1,
     .plan = plan_gusts, .fill = fill_gusts},
};

const ObjectType wind_type = {
    .name = "wind",
    .doc = "A wind with gusts that travel across the ground.",
    .params = PARAM_TABLE(WindParams, PARAMS),
    .icon = ICON_BREEZE,
    METHODS(WIND_METHODS),
    MAPS(WIND_MAPS),
    .state_size = sizeof(Drift),
    .sync = sync,
    .step = step,
    .hash = hash,
    .flow = {velocity},
};
