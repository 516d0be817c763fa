// Lights a mesh's material. Its triangles can be large, so it is always lit pixel by pixel.
#include "material.glsl"

uniform float u_mesh_is_tinting; // Colored glass is drawn twice, and first multiplies what is behind it.

// A band above the water is wet: darker, and glossier.
void wet_by_water(inout Surface material, float depth) {
  const float DARKENING = 0.45, POLISH = 0.5;
  float wet = smoothstep(-0.09, -0.03, depth) * (1.0 - smoothstep(0.1, 0.6, depth));
  material.color *= 1.0 - DARKENING * wet * (1.0 - material.metallic);
  material.roughness *= 1.0 - POLISH * wet;
}

// A face that shows is lit, whichever way it was wound.
vec3 normal_toward_eye() {
#ifdef MESH_FACELESS
  return unit(v_normal);
#else
  vec3 face = cross(dFdx(v_position), dFdy(v_position)) * frame.handedness;
  return unit(v_normal) * (dot(v_normal, face) < 0.0 ? -1.0 : 1.0);
#endif
}

const float SOLID_ALPHA = 0.999;

// Solid parts and clear ones are drawn in turn.
bool is_in_layer(float alpha) { return alpha > 0.0 && (alpha > SOLID_ALPHA) == (frame.layer == LAYER_SOLID); }

// The faces of a closed shape together hide as much as its alpha says.
float optical_depth(float alpha) { return -log(1.0 - min(alpha, SOLID_ALPHA)) / u_transparency.y; }

#ifdef SHADOW_PASS
void main() {
  Surface material = material_here(normal_toward_eye());
  float alpha = material.alpha;
#ifdef MESH_GLASS
  alpha *= 1.0 - luminance(mesh_take_passed_light(material, 1.0));
#endif
  o_color = vec4(1, saturate(gl_FragCoord.z) - 0.5, 0, 0) * optical_depth(alpha); // See src/render/shadows.h.
  if (!is_in_layer(alpha)) discard;
}
#else
void main() {
  vec3 normal = normal_toward_eye();
  Surface material = material_here(normal);
#ifdef MESH_GLASS
  vec3 passed = mesh_take_passed_light(material, dot(material.normal, -unit(v_position)));
  float most_passed = max(passed.r, max(passed.g, passed.b));
#endif
  Light light = light_at(v_position, immersion_at(v_position, normal));
#ifdef MESH_UNLIT
  vec3 own = material.color + material.emission;
  float occludable = 0.0;
#else
  wet_by_water(material, light.point.depth);
  vec3 key = light.key * key_share(v_position, light.point, normal);
  vec3 own = shade(material, v_position, light, key);
  float reflected = 1.0 - saturate(luminance(material.emission) / (luminance(own) + 1e-9));
  float occludable = occludable_share(light, key, normal) * reflected;
#endif
  Medium medium = medium_to(v_position, light.point);
#ifdef MESH_GLASS
  // It hides little, yet all that it reflects is seen.
  vec3 behind = 1.0 - material.alpha * (1.0 - passed);
  own /= 1.0 - most_passed;
  material.alpha *= 1.0 - most_passed;
#endif
  write_seen(own, medium, light.point, normal, occludable);
  write_far_depth();
#if defined(TRANSPARENT)
  if (!is_in_layer(material.alpha) || (frame.layer == LAYER_BEHIND_WATER && !is_behind_water(v_position, light.point))) discard;
  if (frame.layer != LAYER_SOLID) o_color = vec4(o_color.rgb, 1) * (1.0 - exp(-optical_depth(material.alpha)));
#elif defined(CUT_OUT)
  if (material.alpha == 0.0) discard;
#endif
#ifdef MESH_GLASS
  if (u_mesh_is_tinting > 0.0) o_color = vec4(mix(vec3(1), behind / max(1.0 - material.alpha, 1e-6), medium.clear), 1);
#endif
}
#endif
