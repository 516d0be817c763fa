// A far tree: one quad that faces the viewer, and the four frames that are nearest to the view.
#include "foliage.glsl"
#include "impostor.glsl"
#include "lib/ground.glsl"
#include "tree.glsl"

out vec2 v_place;         // In a frame, from 0 to 1.
out vec3 v_position;
flat out vec4 v_frames;   // Corners: of the two sides at the lower rise.
flat out vec4 v_blend;    // Toward the second side and the higher rise; the mipmap; the mesh's share.
flat out vec4 v_toward;   // The viewer, and how deep a frame is.
flat out vec4 v_next_rise; // The same two frames at the higher rise.
flat out vec3 v_dark_color;
flat out vec3 v_pale_color;

void main() {
  Tree tree = find_tree(gl_VertexID / 4);
  v_place = vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1);
  float fading = 0.0;
  vec3 ground = vec3(0);
#ifndef LEVEL_GROUND
  // Far off, the ground is drawn coarser than it is, and ends in the haze.
  ground = ground_at(tree.root.xz);
  tree.root.y = mix(tree.root.y, ground.x, smoothstep(1.0, 2.0, u_handover.x / tree.pixels));
  fading = ground_rim(tree.root.xz);
#endif
  vec3 toward = toward_viewer(tree);
  float heading = atan(toward.z, toward.x + 1e-9), rise = asin(clamp(toward.y, 0.0, 1.0));
  float side = mod((heading - atan(tree.turn.y, tree.turn.x)) / TAU, 1.0) * float(SIDES);
  float row = min(rise / RISE_STEP, float(RISES - 1));
  row = floor(row) + smoothstep(0.38, 0.62, fract(row));
  v_frames = vec4(frame_corner(tree.variant, int(side), int(row)), frame_corner(tree.variant, int(side) + 1, int(row)));
  v_next_rise = vec4(frame_corner(tree.variant, int(side), int(row) + 1), frame_corner(tree.variant, int(side) + 1, int(row) + 1));

  // One that stands for several grows wider. Where the ground is seen at a glancing angle, as on the
  // skyline, the rest would be hidden behind it, so it needs less.
  float dwindling = min(tree.widening, 1.0), widening = max(tree.widening, 1.0), steep = sin(rise);
  float exposed = saturate(2.5 * dot(toward, slope_normal(ground.yz)));
  vec2 scale = dwindling * step(fading, 0.999) * vec2(length(tree.turn) * pow(widening, mix(0.55, 0.85, exposed)), pow(widening, mix(0.15, 0.55, exposed)));
  mat3 axes = viewer_axes(heading, rise);
  vec2 offset = (v_place * 2.0 - 1.0) * u_half_frame * scale;
  vec3 at = MIDDLE * dwindling + axes[0] * offset.x + axes[1] * offset.y;
  at += axes[1] * (max(0.5 * (scale.y - dwindling), 0.0) * cos(rise));
  at.xz += (tree.lean + trunk_sway(tree)) * mix(at.y, 0.6, steep);
  v_position = tree.root + at * tree.height;
  gl_Position = project(v_position);

#ifdef SHADOW_PASS
  float pixels = tree.pixels;
#else
  float pixels = tree.height / (length(tree.root) * frame.pixel * (1.0 + frame.is_second));
  v_toward = vec4(axes[2], 2.0 * max(u_half_frame.x, u_half_frame.y) * tree.height);
  v_dark_color = leaf_color(tree, 0.0);
  v_pale_color = leaf_color(tree, 1.0);
  emit_foliage_light(v_position, v_place.y, fading);
#endif
  float texels = u_impostor_side / (2.0 * u_half_frame.y * pixels);
  v_blend = vec4(smoothstep(0.3, 0.7, fract(side)), fract(row), clamp(log2(texels), 0.0, log2(u_impostor_side / 8.0)), mesh_share(tree));
}
