#include "objects/wind/wind.h"

#include "base/random.h"
#include "sim/noise.h"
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

static void step(Object *object, World *world) {
  (void)world;
  Wind *wind = object->state;
  wind->travel_step = vec3_scale(mean_velocity(object->params), TICK_SECONDS);
  wind->travel = vec3_add(wind->travel, wind->travel_step);
}

Vec2 wind_pattern_place(const Object *wind, Vec3 point, double ticks_ago) {
  const Wind *state = wind->state;
  double tile = PATTERN_FEATURES * ((const WindParams *)wind->params)->gust_size;
  Vec3 place = vec3_scale(vec3_sub(point, vec3_step(state->travel, state->travel_step, -ticks_ago)),
                          1 / tile);
  return (Vec2){wrap(place.x + (double)(wind->seed & 0xFFFF) / 0x10000, 1),
                wrap(place.z + (double)(wind->seed >> 48) / 0x10000, 1)};
}

/* gust_at in shaders/lib/sway.glsl is the same function. */
static Vec3 velocity(const Object *object, Vec3 point, double time) {
  (void)time;
  const WindParams *params = object->params;
  Vec2 place = wind_pattern_place(object, point, 0);
  return vec3_scale(
      mean_velocity(params),
      1 + params->gustiness *
              (2 * smoothstep(-0.6, 0.6, noise_pattern(0, place.x, place.y).value) - 1));
}

static uint64_t hash(const void *state, uint64_t seed) {
  return hash_bytes(seed, state, sizeof(Wind));
}

static const Method WIND_METHODS[] = {VELOCITY_METHOD};

const ObjectType wind_type = {
    .name = "wind",
    .doc = "A wind with Perlin gusts that travel across the ground.",
    .params = PARAM_TABLE(WindParams, PARAMS),
    .icon = ICON_BREEZE,
    METHODS(WIND_METHODS),
    .state_size = sizeof(Wind),
    .step = step,
    .hash = hash,
    .flow = {velocity},
};
