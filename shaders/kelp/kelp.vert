// A stem along the strand's joints, with ruffled leaves that trail in the flow.
#include "leaf.glsl"

layout(location = 0) in vec4 a_vertex; // Up the strand; along and across a leaf; the leaf, or -1 for the stem.
layout(location = 1) in vec4 a_root;   // w is the index of its first joint.
layout(location = 2) in vec4 a_flow;   // w is a random whole number.

uniform sampler2D u_joints;
uniform vec3 u_shape; // Links, and a leaf's length and width.

out vec3 v_position;
out vec3 v_normal;
out vec4 v_leaf;
out vec4 v_seen; // The light that reaches the eye, and the depth under water.

const float STEM_RADIUS = 0.014;

vec3 joint(float index) {
  int at = int(a_root.w) + int(clamp(index, 0.0, u_shape.x));
  return LIST_ITEM(u_joints, at).xyz;
}

// A quadratic B-spline rounds off the corners between links.
vec3 stem_at(float height, out vec3 tangent) {
  float nearest = round(height * u_shape.x);
  float t = height * u_shape.x - nearest + 0.5;
  vec3 middle = joint(nearest);
  vec3 before = nearest < 0.5 ? -joint(1.0) : joint(nearest - 1.0);
  vec3 after = joint(nearest + 1.0);
  tangent = unit(mix(middle - before, after - middle, t));
  // A slow twist keeps a calm strand from looking ruled.
  vec3 twist = 0.2 * u_shape.y * height * vec3(sin(height * 6.0 + a_flow.w), 0, cos(height * 4.5 + 2.0 * a_flow.w));
  return a_root.xyz + twist + mix(mix(before, middle, 0.5 + 0.5 * t), mix(middle, after, 0.5 * t), t);
}

void place_leaf(vec3 base, vec3 tangent, vec4 own) {
  float along = a_vertex.y;
  float across = a_vertex.z;
  vec2 around = unit_circle(a_vertex.w * 2.4 + own.x * 1.5 + a_flow.w);
  vec3 outward = vec3(around.x, 0, around.y);
  float size = mix(0.65, 1.2, own.y) * mix(0.55, 1.0, smoothstep(0.0, 0.25, a_vertex.x));

  // It leaves the stem upward and outward, then streams with the water and droops.
  vec3 start = unit(tangent * 0.9 + outward);
  vec3 end = unit(outward * 0.55 + a_flow.xyz * 3.5 + UP * (own.z * 1.1 - 0.55));
  vec3 heading = unit(mix(start, end, along));
  vec3 side = unit(cross(heading, UP + outward.zyx * vec3(1, 1, -1) * (own.w * 3.0 - 1.5)));
  vec3 normal = cross(side, heading);

  float wave = TAU * (along * 1.3 - cycle(0.3 + 0.15 * own.x) + own.w);
  float ruffle = along * 17.0 + own.y * 9.0 + across;
  float outline = three_quarters_power(max(sin(PI * pow(along, 0.72)), 0.0));
  // A far leaf is kept from wasting away between pixels.
  float width = max(u_shape.z * 0.5 * size, min(1.3 * frame.pixel * length(base), u_shape.z)) * outline;
  v_position = base + mix(start, end, 0.5 * along) * (along * u_shape.y * size) + side * (across * width) +
               normal * (sin(wave) * along * u_shape.y * 0.055 + across * across * sin(ruffle) * width * 0.4);
  v_normal = normal - heading * (0.5 * along * cos(wave) + 0.45 * across * across * cos(ruffle)) + side * (0.3 * across);
  v_leaf = vec4(along, across, saturate(a_vertex.x * 0.85 + own.z * 0.45 - 0.15), 1);
}

void main() {
  vec3 tangent;
  vec3 base = stem_at(a_vertex.x, tangent);
  if (a_vertex.w >= 0.0) {
    place_leaf(base, tangent, random4(uint(a_flow.w) * 512u + uint(a_vertex.w)));
  } else {
    vec3 side = unit(cross(tangent, base));
    v_position = base + side * (a_vertex.z * max(STEM_RADIUS * (1.3 - 0.7 * a_vertex.x), 0.4 * frame.pixel * length(base)));
    v_normal = side * a_vertex.z + cross(side, tangent) * 0.7;
    v_leaf = vec4(0, 0, a_vertex.x * 0.5, 0);
  }
  // What reaches the surface lies along it.
  const float FLOATING_DEPTH = 0.12; // m
  Immersion point = immersion_at(a_root.xyz);
  if (point.depth > 0.3) {
    point.depth = depth_under(water_body(point.water), v_position);
    float sunk = 0.96 * max(FLOATING_DEPTH - point.depth, 0.0);
    v_position.y -= sunk;
    point.depth += sunk;
  } else {
    point.depth -= v_position.y - a_root.y;
  }
  // Where nothing casts shadows in a grove, depth in it stands in for them.
  vec3 own = shade_leaf(v_leaf, 0.9, v_position, unit(v_normal), light_at(v_position, point), vec3(0.25 + 0.75 * v_leaf.z));
  v_seen = vec4(seen_through(medium_to(v_position, point), own), point.depth);
  gl_Position = project(v_position);
}
