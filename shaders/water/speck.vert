// Specks adrift in a box that wraps round the eye.
#include "lib/light.glsl"

uniform vec4 u_box; // How far the eye has moved through it, from 0 to 1, and its side.
uniform float u_batch;
uniform vec3 u_drift; // With LOOPS: how far they go in a period, in boxes. Each then fades, and starts again.

out vec2 v_corner;
out vec3 v_light;

void main() {
  uint speck = uint(gl_InstanceID * int(u_batch) + gl_VertexID / 4);
  vec4 own = vec4(random2(2u * speck), random2(2u * speck + 1u));
  float presence = 1.0;
  vec3 place = own.xyz;
#ifdef LOOPS
  float age = fract(frame.clock / frame.period + 61.0 * own.w);
  place += u_drift * age;
  presence = smoothstep(0.0, 0.15, min(age, 1.0 - age));
#endif
  vec3 inside = fract(place - u_box.xyz) - 0.5;
  vec3 position = inside * u_box.w + 0.06 * sin(TAU * (cycle(0.05) + own.yzx * 17.0));
  float path = length(position);

  // A speck under a pixel wide is drawn larger and fainter, so that it does not sparkle.
  float radius = mix(0.0015, 0.005, square(square(own.w)));
  float drawn = max(radius, 1.3 * frame.pixel * path);
  Light light = light_at(position);
  float shown = square(radius / drawn) * (1.0 - smoothstep(0.3, 0.5, length(inside))) * smoothstep(0.2, 0.8, path) * smoothstep(0.0, 0.6, light.point.depth);
  shown *= presence * float(looks_through_water(position / path));
  v_light = (light.above + light.key * (0.4 + square(saturate(dot(position / path, light.toward))))) * medium_to(position, light.point).clear * (0.7 * shown);
  v_corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
  gl_Position = project(position + (v_corner.x * normalize(frame.right) + v_corner.y * normalize(frame.up)) * drawn);
}
