#include "lib/frame.glsl"

in vec2 v_corner;
in vec3 v_light;
in float v_core;
out vec4 o_color;

const float CLICKED_SHARE = 0.1; // Of the halo's area.

void main() {
  // The inverse square law on a plane, faded to nothing at the quad's edge.
  float off = dot(v_corner, v_corner);
  if (frame.layer == LAYER_IDS && off > CLICKED_SHARE) discard;
  float edge = max(1.0 - off, 0.0);
  o_color = vec4(v_light * pow(1.0 + off / (v_core * v_core), -1.5) * edge * edge, 0);
}
