// A puff of spray or of bubbles, which frays into drops as it ages.
#include "lib/math.glsl"
#include "lib/pattern.glsl"

in vec2 v_corner;
in vec4 v_light;
in vec3 v_haze;
flat in vec3 v_own;
out vec4 o_color;

void main() {
  vec2 billows = pattern(0.9 * v_corner + 8.0 * v_own.xy, 1.0).xy;
  float drops = DETAIL_OR(billows.y, pattern(v_corner + 8.0 * v_own.yx, 0.125).x);
  float body = saturate(1.0 - dot(v_corner, v_corner));
  float cover = saturate(body * (body + 1.2 * billows.x + v_own.z * (2.2 * drops - 0.55))) * v_light.a;
  o_color = vec4(clamp(v_light.rgb * (0.9 + 0.25 * billows.y + 0.2 * v_corner.y) + v_haze, 0.0, 1000.0), 1) * cover;
}
