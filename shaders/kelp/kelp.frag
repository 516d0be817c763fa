#include "lib/lit.glsl"

uniform vec3 u_color;
uniform vec3 u_tip_color;

in vec3 v_position;
in vec3 v_normal;
in vec4 v_leaf;
out vec4 o_color;

void main() {
  vec3 normal = unit(v_normal);
  normal = faceforward(normal, v_position, normal);
  // Fine wrinkles run out from the midrib.
  float wrinkle = v_leaf.x * 70.0 - abs(v_leaf.y) * 7.0;
  float grain = 1.0 + 0.13 * sin(wrinkle) * saturate(1.5 - fwidth(wrinkle));
  vec3 color = mix(u_color, u_tip_color, v_leaf.z) * grain * mix(0.62, 1.0, smoothstep(0.0, 0.35, abs(v_leaf.y)));

  Light light = light_at(v_position);
  // Leaves let light through, so the shadows in a grove are never black.
  vec3 key = light.key * mix(key_share(v_position + light.toward * 0.06, vec3(0)), vec3(1), 0.2);
  float facing = dot(normal, light.toward);
  float backlit = saturate(dot(unit(v_position), light.toward));
  vec3 amber = color * vec3(1.5, 1.1, 0.45) * v_leaf.w;
  vec3 seen = color * (key * saturate(facing * 0.8 + 0.15) + ambient_on(light, normal) + lamps_on(v_position, vec3(0))) +
              amber * (key * (0.55 * saturate(-facing) + 0.1 + 0.7 * backlit * backlit) + ambient_on(light, -normal) * 0.5);
  o_color = finish(seen_through(medium_to(v_position), seen));
}
