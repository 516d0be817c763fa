// Places the mesh of src/objects/flock/fish_mesh.c, and sends a wave down it from nose to tail.
#include "lib/frame.glsl"
#include "lib/math.glsl"

layout(location = 0) in vec4 a_vertex;  // Along the body from the nose, up, sideways, and the part.
layout(location = 1) in vec4 a_normal;  // w is the way from belly to back, or out along a fin.
layout(location = 2) in vec4 a_place;   // w is the tail's phase.
layout(location = 3) in vec4 a_heading; // w is the rate of turn.
layout(location = 4) in vec4 a_own;     // Two random numbers, and its speed over the greatest.

uniform vec2 u_size; // Length and height.

out vec3 v_position;
out vec3 v_normal;
out vec4 v_skin; // Along, up, the way from belly to back, and 1 on a fin.
flat out float v_quirk;

const float PIVOT = 0.35;         // The point along the body that follows the path.
const float WAVE_LENGTH = 0.95;   // In body lengths.
const float PADDLE = 2.0;

// The spine's sideways offset, in body lengths. It also curls into a turn.
float spine(float along) {
  float swing = (0.012 + 0.1 * along * along) * (0.65 + 0.7 * a_own.z);
  return swing * sin(TAU * (along / WAVE_LENGTH - a_place.w)) + clamp(a_heading.w * 0.09, -0.4, 0.4) * square(along - PIVOT);
}

void main() {
  vec3 forward = a_heading.xyz;
  vec3 level_right = unit(cross(forward, UP) + vec3(0, 0, 1e-4));
  vec2 bank = unit_circle(clamp(a_heading.w * 0.25, -0.5, 0.5) + 0.25 * (a_own.y - 0.5));
  vec3 up = cross(level_right, forward) * bank.x + level_right * bank.y;
  vec3 right = cross(forward, up);

  float along = a_vertex.x;
  float offset = spine(along);
  float turn = (spine(along + 0.02) - offset) / 0.02;
  float paddling = a_vertex.w == PADDLE ? a_normal.w * 0.3 * sin(TAU * a_place.w) : 0.0;
  vec3 local = vec3((PIVOT - along) * u_size.x, a_vertex.y * u_size.y, a_vertex.z * (1.0 + paddling) * u_size.y + offset * u_size.x);
  vec3 normal = vec3(a_normal.x * u_size.y / u_size.x + a_normal.z * turn, a_normal.yz);

  // A far fish is drawn a little stouter, or it would fall between pixels.
  local.yz *= clamp(3.0 * frame.pixel * length(a_place.xyz) / u_size.y, 1.0, 1.5);
  mat3 body = mat3(forward, up, right);
  v_position = a_place.xyz + body * local * mix(0.8, 1.2, a_own.x);
  v_normal = body * normal;
  v_skin = vec4(along, a_vertex.y, a_normal.w, min(a_vertex.w, 1.0));
  v_quirk = a_own.y;
  gl_Position = project(v_position);
}
