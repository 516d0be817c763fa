// A line round all that has an id, and a faint wash over it. The line thins out where the shape is
// full of gaps, as grass is, which it would otherwise fill.
#include "lib/ids.glsl"

uniform float u_width; // In pixels.

out vec4 o_color;

const vec3 ORANGE = vec3(1, 0.62, 0.15);
const float WASH = 0.07;
const float FAINTEST_LINE = 0.15;

float is_marked(ivec2 pixel) { return min(id_at(pixel), 1.0); }

// How many of the eight pixels at this distance are marked.
float count_round(ivec2 pixel, int distance) {
  ivec2 slant = ivec2(max(distance * 3 / 4, 1));
  return is_marked(pixel + ivec2(distance, 0)) + is_marked(pixel - ivec2(distance, 0)) +
         is_marked(pixel + ivec2(0, distance)) + is_marked(pixel - ivec2(0, distance)) +
         is_marked(pixel + slant) + is_marked(pixel - slant) +
         is_marked(pixel + slant * ivec2(1, -1)) + is_marked(pixel - slant * ivec2(1, -1));
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float near = count_round(pixel, int(u_width));
  float line = min(near, 1.0) * mix(1.0, FAINTEST_LINE, smoothstep(3.5, 6.0, near));
  o_color = vec4(ORANGE, 1) * mix(line, WASH, is_marked(pixel));
}
