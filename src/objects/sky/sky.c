#include "objects/sky/sky.h"

static const Param PARAMS[] = {
    PARAM(SkyParams, sun_elevation, .initial = "38", .min = -1e15, .max = 1e15, .slider_min = -30,
          .slider_max = 90, .unit = "°",
          .doc = "The sun's height over the horizon. Below about -4 the moon, opposite the sun, "
                 "takes over."),
    PARAM(SkyParams, sun_azimuth, .initial = "50", ANY_ANGLE,
          .doc = "The direction toward the sun."),
    PARAM(SkyParams, haze, .initial = "1", .min = 0, .max = 30, .slider_max = 8,
          .doc = "Dust in the air, which whitens the sky and reddens a low sun. 1 is a clear day."),
    PARAM(SkyParams, fog_distance, .initial = "1500", .min = 0.1, .max = 1e9, .slider_min = 10,
          .slider_max = 5000, .unit = "m",
          .doc = "How far one looks through the air before two thirds of the view is fog."),
    PARAM(SkyParams, clouds, .initial = "0.4", FRACTION,
          .doc = "How much of the sky the clouds cover."),
    PARAM(SkyParams, cloud_speed, .initial = "12", .min = 0, .max = 1000, .slider_max = 100,
          .unit = "m/s", .doc = "How fast the clouds drift."),
    PARAM(SkyParams, cloud_direction, .initial = "20", ANY_ANGLE,
          .doc = "The direction that the clouds drift in."),
    PARAM(SkyParams, stars, .initial = "1", .min = 0, .max = 100, .slider_max = 4,
          .doc = "The brightness of the stars."),
};

static void step(Object *object, World *world) {
  (void)world;
  const SkyParams *params = object->params;
  Sky *sky = object->state;
  sky->drift_step =
      vec3_scale(vec3_toward(params->cloud_direction, 0), params->cloud_speed * TICK_SECONDS);
  sky->drift = vec3_add(sky->drift, sky->drift_step);
}

const ObjectType sky_type = {
    .name = "sky",
    .doc = "The sun, the moon, the clouds and the air, which light everything else.",
    .params = PARAM_TABLE(SkyParams, PARAMS),
    .state_size = sizeof(Sky),
    .is_sky = true,
    .step = step,
};
