// A line round all that has an id, and a faint wash over it. The line thins out where the shape is
// full of gaps, as grass is, which it would otherwise fill. It leaves out what stands in front,
// which would seem to be the thing that is outlined.
#include "lib/ids.glsl"

uniform sampler2D u_depth;
uniform float u_width; // In pixels.

out vec4 o_color;

const vec3 ORANGE = vec3(1, 0.62, 0.15);
const float WASH = 0.07;
const float FAINTEST_LINE = 0.15;
const float JUST_BEHIND = 0.92; // As a share of the depth, which falls with distance.

float is_marked(ivec2 pixel) { return min(id_at(pixel), 1.0); }

float depth_at(ivec2 pixel) {
  return texelFetch(u_depth, clamp(pixel, ivec2(0), textureSize(u_depth, 0) - 1), 0).r;
}

// How many of two opposite pixels are marked, and no further than this depth.
float count_pair(ivec2 pixel, ivec2 away, float depth) {
  return is_marked(pixel + away) * step(depth, depth_at(pixel + away)) +
         is_marked(pixel - away) * step(depth, depth_at(pixel - away));
}

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  int straight = int(u_width), slant = max(straight * 3 / 4, 1);
  float depth = JUST_BEHIND * depth_at(pixel);
  float near = count_pair(pixel, ivec2(straight, 0), depth) + count_pair(pixel, ivec2(0, straight), depth) +
               count_pair(pixel, ivec2(slant), depth) + count_pair(pixel, ivec2(slant, -slant), depth);
  float line = min(near, 1.0) * mix(1.0, FAINTEST_LINE, smoothstep(3.5, 6.0, near));
  o_color = vec4(ORANGE, 1) * mix(line, WASH, is_marked(pixel));
}
