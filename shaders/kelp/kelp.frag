#include "leaf.glsl"
#include "lib/lit.glsl"

in vec3 v_position;
in vec3 v_normal;
in vec4 v_leaf;
in vec4 v_seen;

const float OCCLUDABLE = 0.45; // Light comes through leaves, too.

void write_leaf() {
  // Fine wrinkles run out from the midrib.
  float wrinkle = v_leaf.x * 70.0 - abs(v_leaf.y) * 7.0;
  float shade = (1.0 + 0.13 * sin(wrinkle) * saturate(1.5 - fwidth(wrinkle))) * mix(0.62, 1.0, smoothstep(0.0, 0.35, abs(v_leaf.y)));
  Light light = light_at(v_position);
  vec3 normal = unit(v_normal);
  vec3 own = shade_leaf(v_leaf, shade, v_position, normal, light, key_share(v_position + light.toward * 0.06, light.point, vec3(0)));
  write_seen(own, medium_to(v_position, light.point), light.point, faceforward(normal, v_position, normal), OCCLUDABLE);
}

void main() { VERTEX_OR(write_pixel(v_seen.rgb, v_seen.w > 0.0, UP, 0.0), write_leaf()); }
