// A firefly as a glowing dot or, with GLOW_PASS, the pool of light under it.
#include "lib/medium.glsl"

layout(location = 0) in vec4 a_place; // w is the phase of its pulse.
layout(location = 2) in vec4 a_own;   // Two random numbers, its speed, and its height over the ground.

uniform vec4 u_shine; // Color and brightness.

out vec2 v_corner;
out vec3 v_light;
out float v_core; // The size of the bright part, as a share of the quad.

const float REACH = 2.5; // m

// A quick rise, a slower fall, and an ember in between.
float pulse(float phase) { return 0.035 + smoothstep(0.0, 0.1, phase) * square(1.0 - smoothstep(0.12, 0.62, phase)); }

void main() {
  v_corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
  // The eye adapts to daylight, and then a firefly hardly shows.
  float daylight = luminance(open_daylight());
  v_light = u_shine.rgb * (u_shine.w * pulse(a_place.w) * mix(0.6, 1.2, a_own.y) / (1.0 + 60.0 * square(square(daylight))));
#ifdef GLOW_PASS
  const float BLADE_TIPS = 0.5; // m
  v_core = (abs(a_own.w - BLADE_TIPS) + 0.22) / REACH;
  v_light *= 0.3 / square(v_core * REACH);
  gl_Position = vec4(((a_place.xz + v_corner * REACH) * frame.glow_scale + frame.glow_offset) * 2.0 - 1.0, 0, 1);
#else
  const float BODY = 0.011; // m
  float core = max(BODY, 0.9 * frame.pixel * length(a_place.xyz));
  v_core = 0.1;
  Immersion point = immersion_at(a_place.xyz);
  v_light *= 26.0 * pow(BODY / core, 1.5) * medium_to(a_place.xyz, point).clear;
  if (frame.layer == LAYER_BEHIND_WATER && !is_behind_water(a_place.xyz, point)) core = 0.0;
  gl_Position = project(a_place.xyz + (v_corner.x * normalize(frame.right) + v_corner.y * normalize(frame.up)) * (core / v_core));
#endif
}
