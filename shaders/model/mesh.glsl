// For each vertex shader that goes with model.frag.
#include "lib/frame.glsl"
#include "lib/math.glsl"

layout(location = 0) in vec4 a_position; // w is the texture's u.
layout(location = 1) in vec4 a_normal;   // w is its v.

uniform vec3 u_middle; // Of the mesh's bounds,
uniform vec3 u_extent; // and their sides.
uniform float u_instance_size;
uniform float u_texture_scale;

out vec3 v_position;
out vec3 v_local;
out vec3 v_normal;
out vec2 v_uv;
flat out float v_quirk; // From 0 to 1, for each triangle.

void emit_vertex(vec3 position, vec3 normal) {
  v_normal = normal / max(length(normal), 1e-18);
  v_local = a_position.xyz;
  v_uv = vec2(a_position.w, a_normal.w) * u_texture_scale;
  v_position = position;
  v_quirk = random2(uint(gl_VertexID) + 7919u * uint(gl_InstanceID)).x;
#if defined(TRANSPARENT) && !defined(SHADOW_PASS)
  // Glass that lies flat on something is drawn just in front of it.
  position *= 1.0 - 2e-4;
#endif
  gl_Position = project(position);
}
