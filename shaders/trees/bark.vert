#include "lib/ambience.glsl"
#include "motion.glsl"

out vec3 v_position;
out vec4 v_normal; // w is its share of the sky.
out vec4 v_grain;  // Round the limb, from 0 to 1; along it and its radius, in metres; the height over the foot.
out vec2 v_tree;   // The mesh's share of the tree, and a random number.

void main() {
  Tree tree = find_tree(0);
  vec3 viewer = toward_viewer(tree);
  viewer.xz = viewer.xz * mat2(tree.turn, -tree.turn.y, tree.turn.x);
  Corner corner = find_corner(tree.variant, tree.pixels, false, viewer);
  v_position = moved_corner(tree, corner);
  v_normal = vec4(turned(tree, corner.normal), corner.open);
  v_grain = vec4(corner.uv.x, vec3(corner.uv.y, distance(corner.position, corner.anchor), corner.position.y) * tree.height);
  v_tree = vec2(mesh_share(tree), tree.own.y);
  emit_ambience(v_position);
  gl_Position = project(v_position);
}
