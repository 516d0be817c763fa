// With AUTHORED_VERTEX, the author's file comes last in a vertex shader too, and defines vertex().
#include "lib/math.glsl"
#include "lib/pattern.glsl"
#include "lib/sway.glsl"

uniform vec4 u_eye_and_time;
uniform vec4 u_moved_wind[2];  // The rows of blocks/flow.glsl, for a wind
uniform vec4 u_moved_water[7]; // and for a water.
uniform vec4 u_moved_echo;     // The wind's gust_echo.
uniform vec2 u_moved_mesh;     // Its whole size in its own space, and a random number.

struct Vertex {
  vec3 position; // In the mesh's own space, at rest.
  vec3 normal;
  vec3 offset;   // In the world.
  vec3 color;
  vec4 data;     // For surface().
};

struct Place {
  vec3 position; // In the world.
  vec3 origin;   // Of this copy of the mesh.
  mat3 axes;     // From the mesh's directions to the world's.
  vec2 uv;
  float time;
  float random;  // From 0 to 1, for each copy.
  float number;  // An instance's place in its list.
  float beat;    // From 0 to 1 through a stroke of a flock's member.
  vec3 wind;     // At the origin, in m/s.
  vec3 flow;     // The water's, likewise.
};

// Which copy of its mesh is being drawn.
struct MeshCopy {
  vec3 origin; // From the eye.
  mat3 axes;
  float random;
  float number;
  float beat;
};

void vertex(inout Vertex v, Place p);

vec3 wind_near_eye(vec3 position) { return vec3(u_moved_wind[0].x, 0, u_moved_wind[0].y) * gust_at(u_moved_wind[1].xy + position.xz * u_moved_wind[1].z, u_moved_echo, u_moved_wind[0].z, u_moved_wind[0].w); }

vec3 flow_near_eye(vec3 position) {
  vec3 flow = vec3(u_moved_water[6].x, 0, u_moved_water[6].y);
  for (int i = 0; i < 4; i++) {
    vec4 wave = u_moved_water[2 + i];
    float k = length(wave.xy) + 1e-9;
    vec2 turn = unit_circle(dot(wave.xy, position.xz) + wave.z);
    flow += vec3(wave.x / k * turn.x, turn.y, wave.y / k * turn.x) * (wave.w * exp(k * min(position.y - u_moved_water[1].w, 0.0)));
  }
  return flow;
}

// The air's velocity at a position in the world, in m/s.
vec3 wind_at(vec3 position) { return wind_near_eye(position - u_eye_and_time.xyz); }
// The water's, likewise.
vec3 flow_at(vec3 position) { return flow_near_eye(position - u_eye_and_time.xyz); }

// Where vertex() takes a point that is `aside` from the vertex, from where the vertex was.
vec3 moved_neighbor(Vertex v, Place p, vec3 aside) {
  vec3 rest = v.position;
  v.position += aside;
  p.position += p.axes * aside;
  vertex(v, p);
  return p.axes * (v.position - rest) + v.offset;
}

// `position` and `normal` are as the player has placed them, and `local` is at rest.
Vertex move_vertex(inout vec3 position, inout vec3 normal, vec3 local, vec2 uv, MeshCopy copy) {
  const float NEIGHBOR = 0.004; // Of the mesh's size.
  Vertex given = Vertex(local, unit(unit(normal) * copy.axes), vec3(0), vec3(1), vec4(0)), moved = given;
  Place place = Place(position + u_eye_and_time.xyz, copy.origin + u_eye_and_time.xyz, copy.axes, uv, u_eye_and_time.w,
                      copy.random, copy.number, copy.beat, wind_near_eye(copy.origin), flow_near_eye(copy.origin));
  vertex(moved, place);
  vec3 shift = copy.axes * (moved.position - local) + moved.offset;
  position += shift;
#ifndef SHADOW_PASS
  // A normal that the author leaves alone follows the surface through two neighbors.
  float apart = NEIGHBOR * u_moved_mesh.x + 1e-12;
  vec3 across = unit(cross(given.normal, abs(given.normal.y) < 0.9 ? UP : vec3(1, 0, 0))) * apart, along = cross(given.normal, across);
  vec3 followed = cross((moved_neighbor(given, place, across) - shift) / apart, (moved_neighbor(given, place, along) - shift) / apart);
  if (moved.normal != given.normal) normal = turn_normal(copy.axes, moved.normal);
  else if (dot(followed, followed) > 0.0) normal = followed;
#endif
  return moved;
}
