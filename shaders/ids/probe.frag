// The id and the distance ahead for a box of pixels, in rows from the top. Nothing is at distance 0.
#include "lib/ids.glsl"

uniform sampler2D u_depth;
uniform vec3 u_corner; // The box's top left pixel, and the near plane.

out vec4 o_color;

void main() {
  ivec2 pixel = clamp(ivec2(u_corner.xy) + ivec2(gl_FragCoord.xy) * ivec2(1, -1), ivec2(0), textureSize(u_depth, 0) - 1);
  float depth = texelFetch(u_depth, pixel, 0).r;
  o_color = vec4(id_at(pixel), depth > 0.0 ? u_corner.z / depth : 0.0, 0, 0);
}
