// A LayerTexel of src/render/renderer.h.
#include "lib/frame.glsl"
#include "lib/ids.glsl"

uniform sampler2D u_depth;
uniform sampler2D u_facing;

out vec4 o_color;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float depth = texelFetch(u_depth, pixel, 0).r;
  vec3 normal = texelFetch(u_facing, pixel, 0).xyz;
  normal /= dot(abs(normal), vec3(1)) + 1e-20;
  vec2 folded = (1.0 - abs(normal.zx)) * (2.0 * step(0.0, normal.xz) - 1.0);
  o_color = vec4(normal.y < 0.0 ? folded : normal.xz, depth > 0.0 ? distance_ahead(depth) : 0.0, id_at(pixel));
}
