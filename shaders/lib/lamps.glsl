// The scene's `light` objects.
#include "math.glsl"
#include "water.glsl"

// What a lamp makes of a white surface that faces it. `toward` is the way to the lamp.
vec3 lamp_light(int index, vec3 position, out vec3 toward) {
  const float BULB = 0.15; // m; it keeps the light finite close up.
  Lamp lamp = frame.lamps[index];
  float away = distance(lamp.position, position) + 1e-6;
  toward = (lamp.position - position) / away;
  float reach = square(saturate(1.0 - square(square(away / lamp.range)))) / (away * away + BULB * BULB);
  float cone = smoothstep(lamp.outer, lamp.inner, -dot(toward, lamp.direction));
  // The share of the way that is under water.
  float depth = depth_at(position);
  float lamp_depth = frame.water_level - lamp.position.y;
  float wet = depth < -100.0 ? 0.0 : saturate(max(depth, lamp_depth) / (abs(depth - lamp_depth) + 1e-4));
  return lamp.color * (reach * cone) * exp(-(frame.absorption + frame.turbidity) * (away * wet));
}

// The light on a matte surface. With a `normal` of 0, on something thin that takes it from any side.
vec3 lamps_on(vec3 position, vec3 normal) {
  vec3 sum = vec3(0);
#ifdef LAMPS
  for (int i = 0; i < int(frame.lamp_count); i++) {
    vec3 toward;
    vec3 light = lamp_light(i, position, toward);
    sum += light * (normal == vec3(0) ? 0.6 : saturate(dot(normal, toward)));
  }
#endif
  return sum;
}
