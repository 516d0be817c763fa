#include "objects/sky/sky.h"

#include "base/random.h"
#include "objects/sky/panorama.h"
#include "world/bake.h"

static const Param PARAMS[] = {
    PARAM(SkyParams, sun_elevation, .handle = HANDLE_PITCH, .initial = "38", .min = -1e15,
          .max = 1e15, .slider_min = -30, .slider_max = 90, .unit = "°", .group = "Sun",
          .when = "!image",
          .doc = "The sun's height over the horizon. Below about -4 the moon, opposite the sun, "
                 "takes over."),
    PARAM(SkyParams, sun_azimuth, .handle = HANDLE_HEADING, .initial = "50", ANY_ANGLE,
          .when = "!image", .doc = "The direction toward the sun."),
    PARAM(SkyParams, sun_strength, .initial = "1", .min = 0, .max = 100, .slider_max = 3,
          .is_added = true,
          .doc = "Scales the sun's light on the land, the clouds and the mist. The blue of the sky "
                 "and the moon stay as they are."),
    PARAM(SkyParams, sun_color, .initial = "\"#ffffff\"", .is_added = true,
          .doc = "Tints the same light, on top of the color that the hour gives it."),
    PARAM(SkyParams, haze, .initial = "1", .min = 0, .max = 30, .slider_max = 8, .group = "Air",
          .when = "!image",
          .doc = "Dust in the air, which whitens the sky and reddens a low sun. 1 is a clear day."),
    PARAM(SkyParams, fog_distance, .initial = "1500", .min = 0.1, .max = 1e9, .slider_min = 10,
          .slider_max = 5000, .unit = "m",
          .doc = "How far one looks through the air before two thirds of the view is fog."),
    PARAM(SkyParams, clouds, .initial = "0.4", FRACTION, .group = "Clouds and stars",
          .group_when = "!image",
          .doc =
              "How much of the sky the clouds cover: 0.1 is wisps, 0.4 a fair day, 0.85 a gray one "
              "and 1 a storm. Over 0.6 they dim the sun and soften its shadows."),
    PARAM(SkyParams, cloud_speed, .initial = "12", .min = 0, .max = 1000, .slider_max = 100,
          .unit = "m/s", .when = "clouds", .doc = "How fast the clouds drift."),
    PARAM(SkyParams, cloud_direction, .initial = "20", ANY_ANGLE, .when = "clouds",
          .doc = "The direction that the clouds drift in."),
    PARAM(SkyParams, stars, .initial = "1", .min = 0, .max = 100, .slider_max = 4,
          .doc = "The brightness of the stars."),
    PARAM(SkyParams, mist, .initial = "0", .min = 0, .max = 100, .slider_max = 2, .is_added = true,
          .group = "Mist",
          .doc = "How thick the mist is where it lies. At 1 it hides two thirds of what is 50 m "
                 "away."),
    PARAM(SkyParams, mist_level, .initial = "0", .min = -1e6, .max = 1e6, .slider_min = -30,
          .slider_max = 30, .unit = "m", .is_added = true, .when = "mist",
          .doc = "The height up to which the mist has its whole thickness."),
    PARAM(SkyParams, mist_height, .initial = "6", .min = 0.05, .max = 1e4, .slider_max = 40,
          .unit = "m", .is_added = true, .when = "mist",
          .doc = "Above its level, the mist thins by two thirds with each rise of this much."),
    PARAM(SkyParams, mist_color, .initial = "\"#ffffff\"", .is_added = true, .when = "mist",
          .doc = "Tints the light that the mist scatters."),
    PARAM(SkyParams, shafts, .initial = "1", .min = 0, .max = 10, .slider_max = 3, .is_added = true,
          .when = "mist",
          .doc = "The strength of sunlight in the mist, which shadows cut into shafts."),
    PARAM(SkyParams, image, .initial = "null", .loads = true, .is_added = true, .group = "Panorama",
          .doc =
              "An equirectangular panorama that is the sky and lights the scene, in place of the "
              "sun's place, the haze, the clouds and the stars. Its brightest spot is the sun."),
    PARAM(SkyParams, image_azimuth, .initial = "0", ANY_ANGLE, .is_added = true, .when = "image",
          .doc = "The direction in which the middle of the image lies."),
    PARAM(SkyParams, image_strength, .initial = "1", .min = 0, .max = 1000, .slider_max = 4,
          .is_added = true, .when = "image", .doc = "Scales the image's light."),
};

static void unload(void *assets) {
  Panorama *panorama = assets;
  if (panorama->image) assets_release(panorama->cache, panorama->image);
  panorama_free(panorama);
  free(panorama);
}

static void *load(Object *object, World *world, Report *report) {
  const char *name = ((const SkyParams *)object->params)->image.name;
  if (!name) return NEW(Panorama, 1);
  const char *path =
      sources_require(&world->host->sources, object_place(object, "image"), name, report);
  const Image *image = path ? assets_opaque_image(world->host->assets, path, report) : NULL;
  if (!image) return NULL;
  Panorama *panorama = NEW(Panorama, 1);
  panorama_study(panorama, image);
  panorama->cache = world->host->assets;
  return panorama;
}

static Vec3 cloud_velocity(const SkyParams *params) {
  const double updraft = 0.2; /* As a share of the speed. */
  return vec3_scale(vec3_step(vec3_toward(params->cloud_direction, 0), VEC3_UP, updraft),
                    params->cloud_speed);
}

static void sync(Object *object, World *world) {
  drift_sync(&((Sky *)object->state)->drift, world, cloud_velocity(object->params));
}

static void step(Object *object, World *world) {
  drift_step(&((Sky *)object->state)->drift, world, cloud_velocity(object->params));
}

static uint64_t hash(const void *state, uint64_t seed) {
  const Sky *sky = state;
  for (const Strike *strike = sky->strikes; strike < sky->strikes + sky_strikes_kept(sky); strike++)
    seed = hash_bytes(seed, strike, sizeof *strike);
  return seed;
}

static bool call_lightning(MethodCall *call) {
  Sky *sky = call->object->state;
  sky->strikes[sky->strike_count % MOST_STRIKES] =
      (Strike){{call->arguments[0], call->arguments[1], call->arguments[2]},
               call->world->time,
               hash_add(call->object->seed, sky->strike_count)};
  sky->strike_count++;
  return true;
}

static const Method SKY_METHODS[] = {
    {"lightning",
     "Strikes this point with a bolt from the clouds, whose flash lights the scene for under a "
     "second. The latest 8 are shown.",
     call_lightning, .arguments = {COORDINATE("x"), COORDINATE("y"), COORDINATE("z")},
     .acts = true},
};

static bool plan_panorama(Bake *bake) {
  const double brightest_cloud = 4;
  bake->high = brightest_cloud;
  return true;
}

static const BakeMap SKY_MAPS[] = {
    {"panorama", "The sky's linear light all round the camera, laid out as `image` takes it.",
     .channels = 3, .is_panorama = true, .plan = plan_panorama},
};

const ObjectType sky_type = {
    .name = "sky",
    .doc = "The sun, the moon, the clouds, the mist and the air, which light everything else.",
    .params = PARAM_TABLE(SkyParams, PARAMS),
    .icon = ICON_SUN,
    METHODS(SKY_METHODS),
    MAPS(SKY_MAPS),
    .state_size = sizeof(Sky),
    .is_sky = true,
    .load = load,
    .unload = unload,
    .sync = sync,
    .step = step,
    .hash = hash,
};
