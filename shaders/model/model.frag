// A model's material. With AUTHORED, the author's file follows this one and defines surface().
// A model's triangles can be large, so it is always lit pixel by pixel.
#include "lib/lit.glsl"

uniform vec3 u_color;
uniform vec3 u_emission;
uniform vec2 u_finish; // Roughness and metalness.
uniform vec4 u_eye_and_time;
uniform vec2 u_transparency; // Its opacity, and how many of its faces a ray passes through.
uniform sampler2D u_color_map;
uniform sampler2D u_normal_map;
uniform sampler2D u_roughness_map;
uniform sampler2D u_metallic_map;

in vec3 v_position;
in vec3 v_local;
in vec3 v_normal;
in vec2 v_uv;
flat in float v_quirk;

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

// Close up, a cut-out ends where its alpha is one half. The alpha of a mipmap is the share of its
// texel that is left, so from afar that share of the pixels is kept, and leaves do not thin out.
float cut_out_threshold() {
  vec2 texels = v_uv * vec2(textureSize(u_color_map, 0));
  float level = log2(max(length(dFdx(texels)), length(dFdy(texels))) + 1e-9);
  return mix(0.5, mix(0.004, 0.996, fract(pixel_noise() + v_quirk)), saturate(level));
}

// Its alpha is 0 where it is cut out.
Surface material_here(vec3 normal) {
  Surface material = Surface(u_color, normal, u_finish.x, u_finish.y, 1.0, u_emission, 1.0);
#ifdef TRANSPARENT
  material.alpha = u_transparency.x;
#endif
#ifdef NORMAL_MAP
  material.normal = mapped_normal(normal);
#endif
#ifdef ROUGHNESS_MAP
  material.roughness *= texture(u_roughness_map, v_uv).g;
#endif
#ifdef METALLIC_MAP
  material.metallic *= texture(u_metallic_map, v_uv).b;
#endif
#ifdef COLOR_MAP
  material.color *= texture(u_color_map, v_uv).rgb;
#endif
#ifdef AUTHORED
  surface(material, Point(v_position + u_eye_and_time.xyz, v_local, -unit(v_position), v_uv, u_eye_and_time.w));
  material.normal = unit(material.normal);
  material.roughness = saturate(material.roughness);
  material.metallic = saturate(material.metallic);
  material.alpha = saturate(material.alpha);
#endif
#ifdef CUT_OUT
  if (texture(u_color_map, v_uv).a < cut_out_threshold()) material.alpha = 0.0;
#endif
  return material;
}

// A band above the water is wet: darker, and glossier.
void wet_by_water(inout Surface material, float depth) {
  const float DARKENING = 0.45, POLISH = 0.5;
  float wet = smoothstep(-0.09, -0.03, depth) * (1.0 - smoothstep(0.1, 0.6, depth));
  material.color *= 1.0 - DARKENING * wet * (1.0 - material.metallic);
  material.roughness *= 1.0 - POLISH * wet;
}

// Both sides of a face are lit, whichever way it was wound.
vec3 normal_toward_eye() {
  vec3 face = cross(dFdx(v_position), dFdy(v_position)) * frame.handedness;
  return unit(v_normal) * (dot(v_normal, face) < 0.0 ? -1.0 : 1.0);
}

const float SOLID_ALPHA = 0.999;

// Solid parts and clear ones are drawn in turn.
bool is_in_layer(float alpha) { return alpha > 0.0 && (alpha > SOLID_ALPHA) == (frame.layer == LAYER_SOLID); }

// The faces of a closed shape together hide as much as its alpha says.
float optical_depth(float alpha) { return -log(1.0 - min(alpha, SOLID_ALPHA)) / u_transparency.y; }

#ifdef SHADOW_PASS
void main() {
  float alpha = material_here(normal_toward_eye()).alpha;
  o_color = vec4(1, saturate(gl_FragCoord.z) - 0.5, 0, 0) * optical_depth(alpha); // See src/render/shadows.h.
  if (!is_in_layer(alpha)) discard;
}
#else
void main() {
  vec3 normal = normal_toward_eye();
  Surface material = material_here(normal);
  Light light = light_at(v_position);
  wet_by_water(material, light.point.depth);
  vec3 key = light.key * key_share(v_position, light.point, normal);
  vec3 own = shade(material, v_position, light, key);
  float reflected = 1.0 - saturate(luminance(material.emission) / (luminance(own) + 1e-9));
  write_seen(own, medium_to(v_position, light.point), light.point, normal, occludable_share(light, key, normal) * reflected);
  write_far_depth();
#if defined(TRANSPARENT)
  if (!is_in_layer(material.alpha) || (frame.layer == LAYER_BEHIND_WATER && !is_behind_water(v_position, light.point))) discard;
  if (frame.layer != LAYER_SOLID) o_color = vec4(o_color.rgb, 1) * (1.0 - exp(-optical_depth(material.alpha)));
#elif defined(CUT_OUT)
  if (material.alpha == 0.0) discard;
#endif
}
#endif
