// Ground that the surf of a generated sea has run over: a mirror at first, then dark, then dry.
#include "lib/light.glsl"
#include "water/breaker.glsl"

#ifdef WASHED
// The angles of the stronger train, and its usual swash. This changes slowly.
vec4 wash_at(vec2 place) {
  int train = stronger_train();
  Shoal shoal = shoal_at(train, place);
  return vec4(train_angles(train, shoal.phase, place), usual_swash(shoal, the_surf.incoming));
}

// How damp it is, and how much of a film it has, each from 0 to 1. It looks back over the last few
// waves for the latest that reached this high.
vec2 wetness_of(vec4 wash, float height) {
  const int WAVES_REMEMBERED = 3;
  const float REACH = 0.85, DRAINING = 0.75; // Of the swash, and of a period.
  const float FILM_LIFE = 8.0, DAMP_LIFE = 25.0; // Seconds.
  int train = stronger_train();
  vec3 rates = TAU * vec3(1, the_surf.cycles[3 * train + 1].x, the_surf.cycles[3 * train + 2].x);
  float behind = behind_of(wash.xyz), period = TAU / the_surf.trains[train].y, share = height / (REACH * wash.w + 1e-4);
  vec2 wet = vec2(0.7, 0.25) * (1.0 - smoothstep(0.7, 1.6, share));
  for (int wave = 0; wave < WAVES_REMEMBERED; wave++) {
    float ago = behind + float(wave), short_by = 1.0 - share / sets_of(wash.xyz + rates * ago);
    float since = max(ago - DRAINING * sqrt(saturate(short_by)), 0.0) * period;
    wet = max(wet, smoothstep(vec2(-0.06, 0), vec2(0.02, 0.15), vec2(short_by)) * exp(-since / vec2(DAMP_LIFE, FILM_LIFE)) * saturate(float(WAVES_REMEMBERED) - ago));
  }
  return wet;
}

// `own` is the light that would leave it with no film.
vec3 under_film(vec3 own, float film, vec3 position, vec3 normal, vec3 key) {
  vec3 ray = unit(position), bounced = reflect(ray, normal);
  float mirrored = mix(0.02, 1.0, fifth_power(1.0 - saturate(-dot(ray, normal)))) * film;
  vec3 gloss = sky_light(unit(vec3(bounced.x, abs(bounced.y) + 0.02, bounced.z))) + key * min(highlight(normal, -ray, the_sky.key, mix(0.25, 0.1, film)), 25.0);
  return mix(own, gloss, mirrored);
}
#endif
