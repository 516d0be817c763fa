// A corner of one of a tree's quads. src/objects/trees/tree_mesh.h says how they come and go.
#include "lib/math.glsl"

const float FULL_LEAF_PIXELS = 480.0, LEAST_LEAF_PIXELS = 140.0;

uniform sampler2D u_corners;
uniform vec2 u_quads; // The first of this draw, and how many a variant has.

struct Corner {
  vec3 position;
  vec3 normal;
  vec2 uv;
  vec3 anchor;
  float give;
  float open;
  float tint;
  float flutter;
};

// `viewer` is the way to it, in the tree's own axes.
Corner find_corner(int variant, float pixels, bool is_leaf, vec3 viewer) {
  const float GROWN = 0.8; // A quad has its full size once `from` is this share of the tree's pixels.
  int first = 4 * (4 * (variant * int(u_quads.y) + int(u_quads.x)) + gl_VertexID);
  vec4 position = LIST_ITEM(u_corners, first), normal = LIST_ITEM(u_corners, first + 1);
  vec4 anchor = LIST_ITEM(u_corners, first + 2), rest = LIST_ITEM(u_corners, first + 3);
  pixels = max(pixels, LEAST_LEAF_PIXELS);
  float size = saturate((1.0 - anchor.w / pixels) / (1.0 - GROWN));
  if (is_leaf && anchor.w > 0.0) size *= sqrt(max(FULL_LEAF_PIXELS / pixels, 1.0));
  if (!is_leaf && rest.z != 0.0) {
    // A ribbon. Where it is lit, it stands at the front of the tube that might be shading it.
    vec3 side = unit(cross(viewer, normal.xyz)), front = cross(normal.xyz, side);
    position.xyz += side * rest.z;
#ifndef SHADOW_PASS
    anchor.xyz += front * (abs(rest.z) * size);
    position.xyz += front * (abs(rest.z) * size);
#endif
    normal.xyz = 0.85 * sign(rest.z) * side + 0.53 * front;
  }
  return Corner(mix(anchor.xyz, position.xyz, size), normal.xyz, vec2(position.w, normal.w), anchor.xyz, rest.x, rest.y, rest.z, rest.w);
}
