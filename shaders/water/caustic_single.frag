// "single": one root for each texel. It is right until the depth where rays start to cross.
#include "refraction.glsl"

in vec2 v_place;
out vec4 o_color;

void main() {
  vec2 point = (v_place * 2.0 - 1.0) * u_map.x;
  // The root lies back along the way that the ray from straight above misses.
  vec2 miss = land(point).at - point + vec2(1e-9, 0);
  float reach = min(3.0 * length(miss), u_map.z) + 1e-3;
  vec2 along = miss / length(miss);
  Landing root = solve(point, point - along * (0.5 * reach), along * (0.75 * reach), along);
  o_color = light_of(root.flux, determinant(root.jacobian));
#ifdef RESIDUAL
  // From 0 at 0.01 mm to 1 at 10 cm.
  o_color = u_channel * clamp(log(distance(root.at, point) / 1e-5 + 1e-9) / log(1e4), 0.0, 1.0);
#endif
}
