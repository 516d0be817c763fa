// One tree of a wood: where it stands, how it bends, and its color.
#include "lib/sway.glsl"

uniform sampler2D u_trees; // SeenTree, of src/objects/trees/tree_tiles.h.
uniform vec2 u_batch;      // The first tree, and how many are in an instance.
uniform vec4 u_motion;     // How far the trunk, the limbs and the leaves move in a gale; the trunk's beat.
uniform vec2 u_handover;   // The heights in pixels between which an impostor gives way to a mesh.
uniform vec4 u_viewer;     // The way to the key light, and the height of the eye's image in a mirror.
uniform vec3 u_leaf_color;
uniform vec4 u_autumn;     // Its color, and how far it has come.

struct Tree {
  vec3 root;
  float height;
  vec2 turn;
  vec2 lean;
  int variant;
  vec4 own; // Random numbers, from 0 to 1.
  float pixels;
  float widening;
};

// `index` counts within the instance.
Tree find_tree(int index) {
  int first = 3 * (int(u_batch.x) + gl_InstanceID * int(u_batch.y) + index);
  vec4 place = LIST_ITEM(u_trees, first), pose = LIST_ITEM(u_trees, first + 1), rest = LIST_ITEM(u_trees, first + 2);
  return Tree(place.xyz, place.w, pose.xy, pose.zw, int(rest.x), random4(uint(rest.y)), rest.z, rest.w);
}

vec3 toward_viewer(Tree tree) {
#ifdef SHADOW_PASS
  return u_viewer.xyz;
#else
  return unit(UP * (u_viewer.w - 0.5 * tree.height) - tree.root);
#endif
}

vec3 turned(Tree tree, vec3 v) { return vec3(tree.turn.x * v.x - tree.turn.y * v.z, v.y, tree.turn.y * v.x + tree.turn.x * v.z); }

// From its foot, in its own heights.
vec3 placed(Tree tree, vec3 at) { return turned(tree, at) + vec3(tree.lean.x, 0, tree.lean.y) * at.y; }

// How far the top of the trunk has moved, in heights. It leans with the gust, and rocks at its own beat.
vec2 trunk_sway(Tree tree) {
  vec2 push = push_at(tree.root, 0.4 * tree.height);
  float beat = u_motion.w * (0.8 + 0.4 * tree.own.x);
  float rocking = sin(TAU * (cycle(beat) + tree.own.y)), weaving = sin(TAU * (cycle(0.77 * beat) + tree.own.z));
  return u_motion.x * (push * (1.0 + 0.35 * rocking) + vec2(-push.y, push.x) * (0.25 * weaving));
}

// From 0 where the impostor has the tree to 1 where the mesh has.
float mesh_share(Tree tree) { return saturate((tree.pixels - u_handover.x) / (u_handover.y - u_handover.x)); }

// `tint` is a bough's own number, from 0 to 1.
vec3 leaf_color(Tree tree, float tint) {
  const vec3 DARKEST = vec3(0.62, 0.76, 0.95), PALEST = vec3(1.45, 1.24, 0.9), REDDEST = vec3(0.9, 0.42, 0.5);
  vec2 stand = pattern_sharp(on_map(tree.root), 64.0).xy;
  vec3 green = u_leaf_color * mix(DARKEST, PALEST, saturate(0.6 * tree.own.w + 0.4 * tint + 0.35 * stand.x));
  float turned_share = smoothstep(0.0, 0.45, 1.45 * u_autumn.w - saturate(0.65 * tree.own.x + 0.35 * tint + 0.3 * stand.y));
  return mix(green, u_autumn.rgb * mix(REDDEST, vec3(1), saturate(1.2 * tree.own.z + 0.4 * tint)), turned_share);
}
