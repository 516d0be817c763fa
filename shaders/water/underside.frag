// The surface from below. Overhead is Snell's window, which holds the whole sky and whatever stands
// above the water; round it the surface mirrors the depths, or with MIRROR the scene.
#include "facet.glsl"
#include "foam.glsl"

uniform sampler2D u_window;
uniform sampler2D u_reflection;

vec2 on_screen(vec3 direction) {
  vec4 clip = frame.view_projection * vec4(direction, 1);
  return clip.xy / max(clip.w, 1e-3) * 0.5 + 0.5;
}

vec3 window_light(Facet facet, vec3 to_sky) {
  float off_sun = square(distance(to_sky, the_sky.key));
  float glitter = 0.0006 / square(off_sun + 0.006 + facet.roughness * 0.1) + 0.05 / (off_sun + 0.12);
  vec3 sky = VERTEX_OR(v_sky, sky_light(to_sky)) + the_sky.key_color * glitter;
  // An eye adapted to the deep sees the window as the water's own color, burning to white round the sun.
  vec3 dazzle = luminance(sky) * mix(vec3(0.3, 1.5, 1.8), vec3(3.0, 4.0, 3.6), square(1.0 / (1.0 + 3.5 * off_sun))) * (0.9 + 0.7 * to_sky.y);
  sky = mix(sky, dazzle, 0.85 * smoothstep(1.0, 5.5, this_water().level));
  // The picture of the bank was drawn for level water, which would show this part of the sky here.
  vec2 across = to_sky.xz / WATER_INDEX;
  vec3 if_level = vec3(across.x, sqrt(1.0 - dot(across, across)), across.y);
  vec4 bank = textureLod(u_window, on_screen(mix(facet.ray, if_level, 0.8)), 0.0);
  // Crossing into water gathers light by the square of the index.
  return (bank.rgb + sky * (1.0 - bank.a)) * square(WATER_INDEX) * sqrt(this_water().gain);
}

vec3 mirrored_light(Facet facet, vec3 mirrored) {
  vec3 depths = water_glow(this_water(), mirrored) + this_water().color * 0.5 * smoothstep(0.05, 0.75, -mirrored.y);
#ifdef MIRROR
  vec4 scene = textureLod(u_reflection, on_screen(mix(facet.ray, mirrored * vec3(1, -1, 1), 0.45)), 0.0);
  // That picture lacks the water between the surface and the bed.
  return mix(depths, scene.rgb + depths * (1.0 - scene.a), mix(0.95, 0.15, saturate(this_water().level / 5.0)));
#else
  return depths;
#endif
}

void main() {
  Facet facet = facet_here(mix(0.6, 1.6, saturate(this_water().level / 5.0)));
  float in_water = max(dot(facet.ray, facet.normal), 0.02);
  float in_air_squared = 1.0 - square(WATER_INDEX) * (1.0 - in_water * in_water);
  float in_air = sqrt(max(in_air_squared, 0.0));
  vec3 to_sky = unit(WATER_INDEX * (facet.ray - facet.normal * in_water) + facet.normal * in_air);
  // Ripples too fine to draw blur the window's rim, as does the water on the way.
  float through = (1.0 - fresnel(in_air, in_water)) * smoothstep(0.0, fwidth(in_air_squared) + facet.roughness + min(0.025 * facet.path, 0.2), in_air_squared);

  vec3 light = mix(mirrored_light(facet, facet.ray - 2.0 * in_water * facet.normal), window_light(facet, to_sky), through);
  // Foam lets a little daylight through, from every side.
  Foam foam = foam_at(facet, 1.0);
  light = mix(light, open_daylight() * sqrt(this_water().gain) * (0.75 * foam.open / (1.0 + 0.5 * foam.amount)), foam.cover);
  // A pool's may be seen from the air, through its side.
  float in_the_air = max(span_in_bounds(this_water(), facet.ray).x, 0.0);
  light = seen_through(through_water(this_water(), facet.ray, max(facet.path - in_the_air, 0.0)), light);
  write_pixel(in_the_air > 0.0 ? seen_through(through_air(facet.ray, in_the_air), light) : light, true, -UP, 0.0);
  write_far_depth();
  if (is_hidden(facet, true)) discard;
}
