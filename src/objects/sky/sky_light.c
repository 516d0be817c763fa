#include "objects/sky/sky_light.h"

static const double LOWEST_KEY = 0.015; /* The sine of its elevation. */
static const double MIST_SIGHT = 50;    /* m, at a `mist` of 1. */

static Vec3 vec3_of(Color color) { return (Vec3){color.r, color.g, color.b}; }
static Vec3 raised(Vec3 toward) {
  return vec3_unit((Vec3){toward.x, fmax(toward.y, LOWEST_KEY), toward.z}, VEC3_UP);
}

Vec3 sky_key(const SkyParams *params, const Panorama *panorama) {
  if (panorama && panorama->image)
    return raised(
        axes_apply(pose_axes((Pose){.heading = params->image_azimuth}), panorama->toward_sun));
  Vec3 sun = vec3_toward(params->sun_azimuth, params->sun_elevation);
  return raised(vec3_scale(sun, atmosphere_key_sign(sun.y)));
}

static Vec3 as_styled(Vec3 sunlight, const SkyParams *params) {
  return vec3_scale(sky_tinted(sunlight, params->sun_color), params->sun_strength);
}

/* A closed sky lets through a share of all the light, from every side and nearly without color. */
static void close_sky(SkyLight *light, double cover) {
  const Vec3 slate = {0.85, 1.01, 1.24};
  const double hue_kept = 0.15, land_gain = 1.9; /* An eye that looks down adapts to the land. */
  Vec3 all = vec3_step(light->ambient, light->key, fmax(light->toward.y, 0.2));
  double passed = mix(0.34, 0.135, smoothstep(0.78, 1, cover));
  light->overcast = smoothstep(0.6, 0.95, cover);
  light->gloom = vec3_scale(vec3_mix(vec3_scale(slate, brightness(all)), all, hue_kept), passed);
  light->ambient = vec3_mix(light->ambient, vec3_scale(light->gloom, land_gain), light->overcast);
  light->key = vec3_scale(light->key, 1 - light->overcast);
}

/* What the mist over the eye scatters out of the sun's beam still arrives, as ambient light. Most
 * of it is turned only a little, and is left in the beam. */
static void add_mist(SkyLight *light, const SkyParams *params, Vec3 eye) {
  const double turned = 0.25, lowest_slant = 0.25, arriving = 0.6, deepest = -1000;
  light->mist = params->mist / MIST_SIGHT;
  light->mist_eye = fmax((eye.y - params->mist_level) / params->mist_height, deepest);
  double overhead = light->mist * params->mist_height *
                    (light->mist_eye > 0 ? exp(-light->mist_eye) : 1 - light->mist_eye),
         kept = exp(-turned * overhead / fmax(light->toward.y, lowest_slant));
  light->ambient = vec3_step(light->ambient, light->key, arriving * (1 - kept) * light->toward.y);
  light->key = vec3_scale(light->key, kept);
}

/* There is one set of shadow maps, so the weaker of the bolt and the sun becomes ambient light. */
static void add_lightning(SkyLight *light, const Sky *sky, Vec3 eye, double time) {
  const Vec3 hue = {0.85, 0.92, 1.25};
  const double half_distance = 3000, direct = 3, from_clouds = 0.4, scattered = 0.13;
  double sum = 0, most = 0;
  Vec3 toward = VEC3_UP;
  for (int i = 0; i < sky_strikes_kept(sky); i++) {
    const Strike *strike = &sky->strikes[i];
    Vec3 foot = vec3_sub(strike->point, eye), source = lightning_source(strike);
    double flash = lightning_flash(strike, time), away = vec3_length(foot) / half_distance,
           here = flash / (1 + away * away);
    sum += here;
    if (here <= most) continue;
    most = here;
    toward = raised(vec3_unit(vec3_step(foot, source, 0.6), VEC3_UP));
    light->flash_place = vec3_add(foot, source);
    light->flash_level = flash;
  }
  Vec3 bolt = vec3_scale(hue, direct * most);
  light->flash = vec3_scale(hue, scattered * sum);
  if (brightness(bolt) > brightness(light->key)) {
    light->ambient = vec3_step(light->ambient, light->key, light->toward.y);
    light->key = bolt, light->toward = toward;
  } else {
    light->ambient = vec3_step(light->ambient, bolt, toward.y);
  }
  light->ambient = vec3_step(light->ambient, hue, from_clouds * sum);
}

SkyLight sky_light(const Object *object, const Daylight *clear, Vec3 eye, double time) {
  const SkyParams *params = object->params;
  const Panorama *panorama = object->assets;
  SkyLight light = {.toward = sky_key(params, panorama)};
  if (panorama->image) {
    light.key = vec3_scale(as_styled(panorama->sun, params), params->image_strength);
    light.ambient = vec3_scale(panorama_ambient(panorama, VEC3_UP), params->image_strength);
  } else {
    light.key = vec3_of(clear->key), light.on_clouds = vec3_of(clear->cloud_key);
    light.ambient = vec3_of(clear->ambient);
    if (clear->key_sign > 0) {
      light.key = as_styled(light.key, params);
      light.on_clouds = as_styled(light.on_clouds, params);
    }
    close_sky(&light, params->clouds);
  }
  light.disc = light.key;
  add_mist(&light, params, eye);
  add_lightning(&light, object->state, eye, time);
  return light;
}

/* Under a closed sky the horizon is the brightest part. */
Vec3 sky_light_of_air(const SkyLight *light, Vec3 clear, double up) {
  Vec3 gloom = vec3_scale(light->gloom, mix(1.3, 1, smoothstep(0, 0.3, up))),
       air = vec3_add(vec3_mix(clear, gloom, light->overcast), light->flash);
  return (Vec3){lesser(air.x, BRIGHTEST_COLOR), lesser(air.y, BRIGHTEST_COLOR),
                lesser(air.z, BRIGHTEST_COLOR)};
}
