// How wind or water bends a plant. Built with SWAY_WIND, SWAY_WATER or neither.
#include "math.glsl"
#include "pattern.glsl"

layout(std140) uniform FlowBlock {
#include "blocks/flow.glsl"
} the_flow;

#ifdef SWAY_WATER
uniform sampler2D u_surge; // See src/objects/water/sway.c.
#endif

// A wind's speed at a place in its pattern of gusts, in m/s. `echo` is as in blocks/flow.glsl.
float gust_at(vec2 place, vec4 echo, float speed, float gustiness) {
  float gust = ECHOED(pattern_texel(place).x, pattern_texel(place + echo.xy).x, echo.zw);
  return speed * (1.0 + gustiness * (2.0 * smoothstep(-0.6, 0.6, gust) - 1.0));
}

const float WIND_BEND = 2.1; // Radians, in a gale.

// From 0 in a calm to 1 in a gale.
float wind_press(float speed) { return speed * speed / (speed * speed + 45.0); }

// How far blades that are bent by this many radians show their pale backs, from 0 to 1.
float bowing(float bend) { return smoothstep(0.25, 1.1, bend); }

// The bend at the point `along` a blade, from 0 to 1, as a level vector in radians. `quirk`, from 0
// to 1, keeps neighbours out of step.
vec2 sway_at(vec3 root, float along, float quirk) {
#if defined(SWAY_WIND)
  float press = wind_press(gust_at(the_flow.gust_place + root.xz * the_flow.gust_scale, the_flow.gust_echo, the_flow.speed, the_flow.gustiness));
  float flutter = sin(TAU * (cycle(1.3 + quirk) + 7.0 * quirk) - 2.0 * along);
  return the_flow.direction * press * (WIND_BEND + 0.3 * flutter) + vec2(-the_flow.direction.y, the_flow.direction.x) * (0.2 * flutter * (quirk - 0.5) * sqrt(press) * 2.0);
#elif defined(SWAY_WATER)
  const float RADIANS_PER_SPEED = 6.0;
  const float TIP_LAG = 0.9; // Radians of the wave's phase.
  vec2 mapped = the_flow.gust_place + root.xz * the_flow.gust_scale;
  vec4 surge = textureLod(u_surge, mapped, 0.0) * (1.0 - smoothstep(0.35, 0.45, length(mapped - 0.5)));
  vec2 lag = unit_circle(TIP_LAG * along + quirk), flow = the_flow.current + surge.xy * lag.x + surge.zw * lag.y;
  for (int i = 0; i < 4; i++) {
    vec4 wave = the_flow.surges[i];
    float k = length(wave.xy) + 1e-9;
    float speed = wave.w * exp(k * min(root.y - the_flow.level, 0.0));
    flow += wave.xy / k * speed * cos(dot(wave.xy, root.xz) + wave.z + TIP_LAG * along + quirk);
  }
  vec2 ripple = vec2(-flow.y, flow.x) * 0.3 * sin(TAU * (cycle(0.45) + quirk) - 5.0 * along);
  return (flow + ripple) * RADIANS_PER_SPEED;
#else
  return vec2(0);
#endif
}

// The same push on something that is `size` metres across and too heavy to follow small eddies: a
// level vector, from 0 long in a calm to about 1 in a gale.
vec2 push_at(vec3 position, float size) {
#if defined(SWAY_WIND)
  float texels = size * the_flow.gust_scale * float(textureSize(u_pattern, 0).x);
  float blur = clamp(log2(texels), 1.0, 4.0);
  vec2 place = the_flow.gust_place + position.xz * the_flow.gust_scale;
  float gust = ECHOED(textureLod(u_pattern, place, blur).x * 2.0 - 1.0, textureLod(u_pattern, place + the_flow.gust_echo.xy, blur).x * 2.0 - 1.0, the_flow.gust_echo.zw);
  return the_flow.direction * wind_press(the_flow.speed * (1.0 + the_flow.gustiness * (2.0 * smoothstep(-0.6, 0.6, gust) - 1.0)));
#else
  vec2 bend = sway_at(position, 0.0, 0.0);
  return bend / (1.0 + length(bend));
#endif
}
