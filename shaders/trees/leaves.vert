#include "foliage.glsl"
#include "motion.glsl"

centroid out vec3 v_position;
centroid out vec4 v_normal; // w is its share of the sky.
centroid out vec4 v_color;  // w is the mesh's share of the tree.
out vec2 v_uv;

void main() {
  const vec3 DEAD = vec3(0.2, 0.125, 0.045);
  Tree tree = find_tree(0);
  Corner corner = find_corner(tree.variant, tree.pixels, true, UP);
  v_position = moved_corner(tree, corner);
  v_uv = corner.uv;
  gl_Position = project(v_position);
#ifndef SHADOW_PASS
  v_normal = vec4(turned(tree, corner.normal), corner.open);
  v_color = vec4(corner.tint < 0.0 ? DEAD : leaf_color(tree, corner.tint), mesh_share(tree));
  emit_foliage_light(v_position, corner.position.y, 0.0);
#endif
}
