// The clouds along a ray, with alpha premultiplied: for the picture, or with ALL_ROUND for the map that
// clouds_toward reads. Heaps are marched through (Schneider and Vos 2015), under a flat veil of wisps.
// Both layers curve down to the horizon, and keep their height over the eye. Lengths are in kilometres.
#include "lib/sky.glsl"

uniform sampler2DArray u_billows; // Red is a slice of src/sim/billows.h, and green the next.
uniform float u_risen;            // How far the billows have risen, in metres.
uniform vec3 u_gloom;             // The mean radiance of a closed sky.
uniform vec3 u_skylight;          // The ambient light of a clear one.
uniform vec4 u_flash;             // Where lightning leaves the clouds, in metres from the eye, and its brightness.

in vec2 v_place;
out vec4 o_color;

const float TILE = CLOUD_TILE / 1000.0;
const float PLANET = 2200.0; // Smaller than life, to bring the horizon in.
const float BASE = 1.3, THICKNESS = 1.7, WISP_HEIGHT = 7.0;
const float HAZE_DISTANCE = 26.0;
const float MOONRISE = -0.06; // As in src/sim/atmosphere.c.

// How far along a ray it has climbed to a height.
float reach_to(float height, float up) { return 2.0 * height / (up + sqrt(up * up + 2.0 * height / PLANET)); }

// From 0 by day to 1 with the sun or the moon on the horizon.
float lowness() { return 1.0 - smoothstep(0.0, 0.18, abs(the_sky.sun.y)); }

float billows_alone(vec3 point, float repeats) {
  const float SLICES = 64.0;
  vec3 place = (point - UP * (u_risen / 1000.0)) * (repeats / TILE);
  float slice = fract(place.y) * SLICES;
  vec2 pair = textureLod(u_billows, vec3(place.xz, floor(slice)), 0.0).xy;
  return mix(pair.x, pair.y, fract(slice)) - 0.5;
}

// From about -0.5 to 0.5. `repeats` is a whole number of times to a tile.
float billows(vec3 point, float repeats) {
  const float LUMPS = 4.0; // Across the texture.
  return ECHOED(billows_alone(point, repeats), billows_alone(point + the_sky.cloud_echo.xyz / 1000.0, repeats), cloud_weights(CLOUD_TILE / (repeats * LUMPS)));
}

// Small lumps, and on clouds that are near enough to show them, the strands between smaller ones.
float fraying(vec3 point, float away) {
  float lumps = billows(point, 89.0);
  return lumps - 0.6 * billows(point + 0.07 * lumps, 251.0) / (1.0 + square(away / 9.0));
}

// Above 0 there is cloud over a place, and the more the taller it is.
float weather_at(vec2 place, float cover) { return cloud_pattern(place * (3.0 / TILE), mat2(3)).x + cover; }

// Above 0 inside a heap. It changes by about 1 in a kilometre, so it also says how far off one is.
// A point's y is its height over the clouds' base.
float heap_at(vec3 point, float weather, float lumps) {
  const float TAPER = 0.62, LUMPINESS = 0.46, FLATNESS = 2.2;
  float height = max(point.y, 0.0) / THICKNESS;
  float body = min(weather, 0.3 + 0.3 * weather) - TAPER * height * (0.95 + 0.3 * height) + LUMPINESS * lumps * min(0.55 + 2.5 * height, 1.0);
  float sag = mix(0.08 + 0.16 * lowness(), 0.42, the_sky.overcast);
  return min(body, FLATNESS * (point.y + sag * (lumps - 0.45)));
}

// The optical depth toward the light, from a few taps that are further and further apart.
float depth_toward(vec3 light, vec3 point, float cover, float inside) {
  const float FURTHEST = 0.75, GROWTH = 3.2, EXTINCTION = 15.0;
  float reach = FURTHEST / pow(GROWTH, 0.5 + 0.75 * float(CLOUD_LIGHT_TAPS - 1)), depth = 0.0;
  for (int i = 0; i < CLOUD_LIGHT_TAPS && inside > 0.0; i++) {
    vec3 tap = point + light * reach;
    depth += reach * saturate(5.0 * heap_at(tap, weather_at(tap.xz, cover), billows(tap, 22.0)) + 0.1);
    reach *= GROWTH;
  }
  return EXTINCTION * depth;
}

// Henyey and Greenstein's phase function, over that of even scattering.
float lobe(float cosine, float onward) { return (1.0 - onward * onward) * cube(inversesqrt(1.0 + onward * onward - 2.0 * onward * cosine)); }

// The glow of lightning in the clouds round it.
vec3 flash_at(vec3 from_eye) {
  const vec3 HUE = vec3(0.8, 0.85, 1.25);
  vec2 away = from_eye.xz - u_flash.xz / 1000.0;
  return HUE * (u_flash.w * 1.3 / (1.0 + 2.5 * dot(away, away)));
}

// `light` is the way to the sun or the moon.
vec4 heaps(vec3 ray, vec3 light, vec3 air) {
  const float EXTINCTION = 38.0, STRIDE = 0.9, FRAYING = 0.23, OPAQUE = 0.02;
  vec2 eye = the_sky.cloud_offset / 1000.0;
  float along = reach_to(BASE, ray.y), end = reach_to(BASE + THICKNESS, ray.y);
  float cosine = dot(ray, light), overcast = the_sky.overcast;

  // Heaps come in crowds, and part round the sun, as its light on the land says that they must.
  float crowd = cloud_pattern((eye + ray.xz * mix(along, end, 0.25)) / TILE, mat2(1)).y;
  float parting = 0.4 * exp(mix(70.0, 130.0, lowness()) * (cosine - 1.0)) * smoothstep(0.0, 0.05, abs(the_sky.sun.y - MOONRISE));
  float cover = mix(-0.72, 0.42, the_sky.cloud_cover) + 0.5 * overcast * overcast - 0.6 * (1.0 - smoothstep(0.0, 0.16, the_sky.cloud_cover)) +
                (1.0 - overcast) * (0.25 * crowd - parting);
  // A sun that is setting shines in under them.
  float low = lowness();
  vec3 lighting = normalize(vec3(light.x, light.y - 0.13 * low, light.z));
  float silver = 0.36 + 0.13 * lobe(cosine, 0.7);
  vec3 sunlight = the_sky.cloud_light * (1.0 - overcast * overcast * 0.97);

  vec3 skylight = mix(u_skylight, vec3(luminance(u_skylight)), 0.45 - 0.45 * low) * (1.0 - 0.62 * low) + sunlight * (0.05 * max(light.y, 0.0));

  float finest = (end - along) / float(CLOUD_STEPS) * 0.45;
  float jitter = fract(dither(gl_FragCoord.xy) + frame.grain);
  along += finest * jitter * DETAIL_OR(0.5, 1.0);
  vec3 glow = vec3(0);
  float clear = 1.0, mean_along = 0.0;
  for (int i = 0; i < CLOUD_STEPS && along < end && clear > OPAQUE; i++) {
    vec3 point = vec3(eye.x, along * along / (2.0 * PLANET) - BASE, eye.y) + ray * along;
    float weather = weather_at(point.xz, cover), lumps = billows(point, 22.0);
    float bulk = heap_at(point, weather, lumps);
    float fray = DETAIL_OR(0.0, fraying(point, along));
    float inside = bulk + FRAYING * fray;
    float stride = max(-STRIDE * (bulk + 0.08), max(finest, 0.5 * (end - along) / float(CLOUD_STEPS - i)));
    // A scrap of cloud is thin, and a heap is dense right to its edge.
    float density = saturate(inside * DETAIL_OR(4.0, 11.0)) * mix(0.12, 1.0, smoothstep(-0.05, 0.35, weather));
    float stopped = clear * (1.0 - exp(-EXTINCTION * density * stride));

    // Light that is scattered many times goes deeper than the beam does (Wrenninge and others 2013).
    float depth = depth_toward(lighting, point, cover, inside) * (1.0 - 0.8 * fray);
    // With the sun behind the eye, the creases between lumps are all that has any shade.
    float crease = mix(1.0, smoothstep(-0.55, 0.4, lumps + 0.7 * fray), 0.55 - 0.35 * cosine);
    float sunlit = (silver * exp(-depth) + (0.22 - 0.1 * low) * exp(-0.25 * depth)) * crease;
    float overhead = max(weather + 0.55 * lumps + 0.2 * fray - 0.55 * point.y, 0.0);
    vec3 fair = skylight * (0.5 + 0.7 * exp(-4.0 * overhead)) * (1.0 - 0.45 * lumps - 0.3 * fray);
    float passed = 0.3 + 3.0 * exp(-2.1 * overhead - 1.1 * lumps);
    glow += stopped * (sunlight * sunlit + mix(fair, u_gloom * passed, overcast) + flash_at(ray * along) * square(passed));
    mean_along += stopped * along;
    clear -= stopped;
    along += stride;
  }
  float opacity = 1.0 - clear;
  float unhazed = exp(-mean_along / (opacity + 1e-6) / HAZE_DISTANCE);
  // The furthest let a setting sun through.
  float veiling = mix(smoothstep(0.02, 0.45, unhazed), 1.0, overcast);
  return vec4(mix(air, glow / (opacity + 1e-6), unhazed), 1) * (saturate(opacity / (1.0 - OPAQUE)) * veiling);
}

// Streaks of ice, combed out one way and bent.
vec4 wisps(vec3 ray, vec3 light, vec3 air) {
  float along = reach_to(WISP_HEIGHT, ray.y);
  vec2 place = (the_sky.cloud_offset / 1000.0 + ray.xz * along) / TILE;
  const mat2 COMB = mat2(1, 4, 1, -3);
  vec4 broad = cloud_pattern(place, mat2(1));
  vec2 combed = COMB * place + vec2(0.02, 0.035) * cloud_pattern(place + 0.37, mat2(1)).y;
  float streaks = cloud_pattern(combed, COMB).x + DETAIL_OR(0.0, 0.45 * cloud_pattern(combed * vec2(3, 4), mat2(3, 0, 0, 4) * COMB).y);
  float amount = smoothstep(-0.1, 1.2, broad.y + 0.45 * streaks);
  float opacity = 0.5 * amount * smoothstep(0.0, 0.1, the_sky.cloud_cover) * exp(-along / (3.0 * HAZE_DISTANCE));
  vec3 glow = mix(u_skylight, air, lowness()) + the_sky.cloud_light * (0.45 + 0.04 * lobe(dot(ray, light), 0.7));
  return vec4(mix(glow, air, the_sky.overcast), 1) * opacity;
}

void main() {
#ifdef ALL_ROUND
  float up = square(v_place.y);
  vec3 ray = vec3(unit_circle(TAU * v_place.x) * sqrt(1.0 - up * up), up).xzy;
#elif defined(WHOLE_SKY)
  vec3 ray = whole_sky_ray(v_place);
  if (ray.y <= 0.0) discard;
#else
  vec3 ray = normalize(screen_ray(v_place * 2.0 - 1.0));
#endif
  vec3 light = the_sky.sun * the_sky.key_sign, air = air_light(ray);
  vec4 near = heaps(ray, light, air);
  o_color = min(near + wisps(ray, light, air) * (1.0 - near.a), 1000.0) * smoothstep(0.0, 0.02, ray.y);
}
