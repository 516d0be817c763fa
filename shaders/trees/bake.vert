// Each instance draws one frame of the atlas.
#include "corner.glsl"
#include "impostor.glsl"

out vec3 v_normal; // To the viewer.
out vec2 v_uv;
out vec3 v_rest;   // Its share of the sky, its tint and its depth.

void main() {
#ifdef LEAVES
  const bool IS_LEAF = true;
#else
  const bool IS_LEAF = false;
#endif
  int side = gl_InstanceID % SIDES, rise = gl_InstanceID / SIDES % RISES, variant = gl_InstanceID / (SIDES * RISES);
  mat3 axes = viewer_axes(TAU * float(side) / float(SIDES), RISE_STEP * float(rise));
  Corner corner = find_corner(variant, 0.0, IS_LEAF, axes[2]);
  vec3 seen = (vec3(corner.position.x, max(corner.position.y, -0.01), corner.position.z) - MIDDLE) * axes;
  float depth = 0.5 + 0.5 * seen.z / max(u_half_frame.x, u_half_frame.y);
  v_normal = corner.normal * axes;
  v_uv = corner.uv;
  v_rest = vec3(corner.open, IS_LEAF ? corner.tint : 0.0, depth);
  vec2 place = (frame_corner(variant, side, rise) + 0.5 + 0.5 * seen.xy / u_half_frame) / vec2(ATLAS);
  gl_Position = to_device(vec4(place * 2.0 - 1.0, 0.25 + 0.5 * depth, 1));
}
