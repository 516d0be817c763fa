#include "lib/ambience.glsl"
#include "rock.glsl"
#ifdef AUTHORED_VERTEX
#include "model/moved.glsl"
#endif

uniform sampler2D u_rock_vertices; // RockVertex, of src/objects/scatter/rock_mesh.c.
uniform float u_rock_vertex_count;

out vec3 v_position;
out vec3 v_normal;
out vec3 v_rock; // How hollow it is here, the height over the ground in its own sizes, and a random number.

void main() {
  // Its kind is added to its random number.
  int first = 2 * (int(a_center.w) * int(u_rock_vertex_count) + gl_VertexID);
  vec4 point = LIST_ITEM(u_rock_vertices, first), normal = LIST_ITEM(u_rock_vertices, first + 1);
  float quirk = fract(a_center.w);
  mat3 axes = mat3(a_x.xyz, a_y.xyz, a_z.xyz);
  vec3 offset = axes * point.xyz;
  v_position = a_center.xyz + offset;
  v_normal = unit(turn_normal(axes, normal.xyz));
#ifdef AUTHORED_VERTEX
  move_vertex(v_position, v_normal, point.xyz, vec2(0), MeshCopy(a_center.xyz, axes, quirk, 0.0, 0.0));
  v_normal = unit(v_normal);
#endif
  float over = v_position.y - a_y.w - dot(offset.xz, vec2(a_x.w, a_z.w));
  v_rock = vec3(point.w, over / (length(a_x.xyz) + 1e-9), quirk);
  emit_ambience(v_position);
  gl_Position = project(v_position);
}
