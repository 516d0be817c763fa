// From the scene's linear light to dithered sRGB. A software renderer pays for both sides of a branch,
// so each part that is often not needed is under a name. With LINEAR, the light goes only through the
// lens. With JAGGED, alpha is the luminance that smooth_edges.frag goes by. With NO_SKY, alpha is
// the share that is covered, and the color is premultiplied by it.
#include "lib/daylight.glsl"
#include "lib/math.glsl"
#include "lib/water.glsl"

uniform sampler2D u_light;
uniform sampler2D u_bloom;
uniform sampler2D u_volume;
uniform vec4 u_lens; // Exposure, bloom, vignette, and 1 if there is light in the volume.
uniform vec4 u_grade; // Contrast, saturation, and 1 to dither.
uniform vec3 u_tint;

in vec2 v_place;
out vec4 o_color;

// An S-curve on each channel. Letting a little of each into the others first makes a bright color
// burn toward white, as film does, rather than toward a pure primary.
vec3 film(vec3 light) {
  const float CROSSTALK = 0.045;
  const float CONTRAST = 1.32;
  const float HALF_WHITE = 0.42;
  light = pow(mix(light, vec3(dot(light, vec3(1.0 / 3.0))), CROSSTALK), vec3(CONTRAST));
  return light / (light + HALF_WHITE);
}

// In dim light the eye loses color and sees blue; whatever is bright keeps its own.
vec3 night_vision(vec3 light) {
  float level = luminance(light);
  return mix(light, level * vec3(0.62, 0.95, 1.55), the_sky.night * 0.62 * (1.0 - smoothstep(0.03, 0.16, level)));
}

// Water climbs the lens a little: a dark line, which hides the stepped edge, with a bright one over it.
float meniscus(float depth) { return 1.0 - 0.78 * exp(-square(depth / max(0.0035, 1.2 * frame.pixel))) + 0.7 * exp(-square((depth + 0.011) / max(0.003, frame.pixel))); }

vec3 grade(vec3 light) {
  const float MIDDLE_GRAY = 0.18;
  light = max(mix(vec3(luminance(light)), light, u_grade.y) * u_tint, 1e-9);
  if (u_grade.x != 1.0) light = clamp(MIDDLE_GRAY * pow(light / MIDDLE_GRAY, vec3(u_grade.x)), 1e-9, 1e9);
  return light;
}

void main() {
  vec4 scene = textureLod(u_light, v_place, 0.0);
#ifdef NO_SKY
  float covered = saturate(scene.a);
#else
  const float covered = 1.0;
#endif
  vec3 light = mix(scene.rgb, texture(u_bloom, v_place).rgb * covered, u_lens.y);
  vec2 off_center = v_place * 2.0 - 1.0;
#ifdef VOLUME
  if (u_lens.w > 0.0) light = max(light + texture(u_volume, v_place).rgb * covered, light * 0.5);
#endif
#ifdef WATERLINE
  if (is_at_waterline()) light *= meniscus(lens_depth(normalize(screen_ray(off_center))));
#endif
  light *= u_lens.x * (1.0 - u_lens.z * smoothstep(0.3, 2.0, dot(off_center, off_center)));
#ifdef LINEAR
  o_color = vec4(max(light, 0.0), covered);
#elif defined(NO_SKY)
  // A PNG cannot add light without covering, so a glow covers as much as it is bright.
  covered = max(covered, saturate(max(light.r, max(light.g, light.b))));
  o_color = vec4(to_srgb(film(grade(night_vision(light / max(covered, 1e-4))))) + u_grade.z * (dither(gl_FragCoord.xy) - 0.5) / 255.0, 1) * covered;
#else
  o_color = vec4(to_srgb(film(grade(night_vision(light)))) + u_grade.z * (dither(gl_FragCoord.xy) - 0.5) / 255.0, 1);
#endif
#if defined(JAGGED) && !defined(NO_SKY)
  o_color.a = luminance(o_color.rgb);
#endif
}
