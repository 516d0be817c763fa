// A model's material. With AUTHORED, the author's file follows this one and defines surface().
#include "lib/lit.glsl"

uniform vec3 u_color;
uniform vec3 u_emission;
uniform vec2 u_finish; // Roughness and metalness.
uniform vec4 u_eye_and_time;
uniform float u_view_handedness; // -1 in a mirror, and otherwise 1.
uniform sampler2D u_color_map;
uniform sampler2D u_normal_map;
uniform sampler2D u_roughness_map;
uniform sampler2D u_metallic_map;

in vec3 v_position;
in vec3 v_local;
in vec3 v_normal;
in vec2 v_uv;
out vec4 o_color;

struct Point {
  vec3 position; // In the world.
  vec3 local;    // In the mesh's own space.
  vec3 to_eye;
  vec2 uv;
  float time;
};

#ifdef AUTHORED
void surface(inout Surface s, Point p);
#endif

// The tangent frame comes from how position and uv change across the screen (Schüler 2006).
vec3 mapped_normal(vec3 normal) {
  vec3 across = cross(dFdy(v_position), normal);
  vec3 along = cross(normal, dFdx(v_position));
  float handedness = sign(dot(dFdx(v_position), across));
  vec3 right = unit((across * dFdx(v_uv.x) + along * dFdy(v_uv.x)) * 1e6) * handedness;
  vec3 down = unit((across * dFdx(v_uv.y) + along * dFdy(v_uv.y)) * 1e6) * handedness;
  vec3 tilt = texture(u_normal_map, v_uv).xyz * 2.0 - 1.0;
  return unit(right * tilt.x - down * tilt.y + normal * tilt.z);
}

void main() {
  // Both sides of a face are lit, whichever way it was wound.
  vec3 face = cross(dFdx(v_position), dFdy(v_position)) * u_view_handedness;
  vec3 normal = unit(v_normal) * (dot(v_normal, face) < 0.0 ? -1.0 : 1.0);
  Surface material = Surface(u_color, normal, u_finish.x, u_finish.y, 1.0, u_emission);
#ifdef NORMAL_MAP
  material.normal = mapped_normal(normal);
#endif
#ifdef ROUGHNESS_MAP
  material.roughness *= texture(u_roughness_map, v_uv).g;
#endif
#ifdef METALLIC_MAP
  material.metallic *= texture(u_metallic_map, v_uv).b;
#endif
  float opacity = 1.0;
#ifdef COLOR_MAP
  vec4 texel = texture(u_color_map, v_uv);
  material.color *= texel.rgb;
  opacity = texel.a;
#endif
#ifdef AUTHORED
  surface(material, Point(v_position + u_eye_and_time.xyz, v_local, -unit(v_position), v_uv, u_eye_and_time.w));
  material.normal = unit(material.normal);
  material.roughness = saturate(material.roughness);
  material.metallic = saturate(material.metallic);
#endif
  // A band above the water is wet: darker, and glossier.
  float wet = smoothstep(-0.09, -0.03, depth_at(v_position)) * (1.0 - smoothstep(0.1, 0.6, depth_at(v_position)));
  material.color *= 1.0 - 0.45 * wet * (1.0 - material.metallic);
  material.roughness *= 1.0 - 0.5 * wet;
  o_color = light_surface(material, v_position, normal);
  if (opacity < 0.5) discard;
}
