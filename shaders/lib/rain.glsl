// What rain does to the things that it falls on. A scene with none has none of this.
#include "frame.glsl"
#include "math.glsl"

#ifdef RAIN
const int MOST_SHOWERS = 4;

layout(std140) uniform RainBlock {
#include "blocks/rain.glsl"
} the_rain;

// How hard it rains at a position, where 1 is a shower, and how wet things are there, up to 1.
vec2 rain_at(vec3 position) {
  vec2 rain = vec2(0);
  for (int i = 0; i < int(the_rain.count); i++) {
    vec2 off = abs(position.xz - the_rain.areas[i].xy) / the_rain.areas[i].zw;
    rain = max(rain, the_rain.amounts[i].xy * (1.0 - smoothstep(0.8, 1.2, mix(max(off.x, off.y), length(off), the_rain.amounts[i].z))));
  }
  return rain;
}

// The slope of the rings on water at a place on the map, and how white the drops make it. Each
// cell of each layer has one ring at a time. `pixel` is a pixel's size there.
vec3 rain_rings(vec2 place, float heaviness, float pixel) {
  const float WIDEST = 0.32, WAVELENGTH = 0.075; // In cells.
  const float STEEPNESS = 0.5;
  vec3 sum = vec3(0);
  for (int layer = 0; layer < DETAIL_OR(3, 6); layer++) {
    float cells = layer % 3 == 0 ? 1.0 : 2.0, hertz = max(whole_hertz(0.375 + 0.5 * cells), 1.0 / frame.period); // Whole numbers of both fit the wraps.
    vec2 at = place * cells + float(layer) * vec2(0.382, 0.755);
    uvec2 cell = uvec2(ivec2(floor(at)) + 16384) % uint(4096.0 * cells);
    uint seed = scramble(cell.x + (cell.y << 13) + (uint(layer) << 26));
    float turns = frame.clock * hertz + float(seed & 1023u) / 1024.0, age = fract(turns);
    vec4 own = random4(seed + uint(turns) % uint(round(frame.period * hertz)));
    vec2 off = fract(at) - mix(vec2(WIDEST), vec2(1.0 - WIDEST), own.xy);
    float away = length(off) + 1e-5, blur = pixel * cells;
    float behind = (WIDEST * mix(0.6, 1.0, own.z) * three_quarters_power(age) - away) / WAVELENGTH;
    float falls = saturate((heaviness - own.w) * 8.0);
    float train = smoothstep(0.0, 0.3, behind) * (1.0 - smoothstep(0.3, 2.4, behind));
    sum.xy += off / away * (sin(TAU * behind) * train * (1.0 - age) * falls * STEEPNESS * (1.0 - smoothstep(0.3, 1.2, blur / WAVELENGTH)));
    float fleck = 0.02 + 0.7 * blur;
    sum.z += falls * saturate(1.0 - away / fleck) * saturate(1.0 - 6.0 * age) * 0.03 / fleck * saturate(2.0 - 6.0 * blur);
  }
  return sum;
}

// From 0 to 1. What faces down stays dry, and what is under water is no wetter.
float rain_wetness(vec3 position, vec3 normal, float depth) { return rain_at(position).y * smoothstep(-0.6, 0.3, normal.y) * float(depth <= 0.0); }

// Water in its pores makes a color darker and deeper.
vec3 rain_darkened(vec3 color, float wetness) { return color * mix(vec3(1), 0.42 + 0.4 * min(color, 1.0), wetness); }
#endif
