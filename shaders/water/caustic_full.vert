// "full": a mesh of the surface, drawn where its rays land. Each triangle over a texel brackets one
// root, so adding the triangles up finds them all.
#include "refraction.glsl"

uniform vec4 u_mesh; // Its corner, the size of a cell, and the cells across one instance.

out vec2 v_rest;
out vec2 v_point;
out float v_flux;
out float v_det;
flat out float v_corner_det;

void main() {
  int strip = int(u_mesh.w);
  v_rest = u_mesh.xy + vec2(gl_InstanceID * strip + gl_VertexID % (strip + 1), gl_VertexID / (strip + 1)) * u_mesh.z;
  Landing landing = land(v_rest);
  v_point = landing.at;
  v_flux = landing.flux;
  v_det = v_corner_det = determinant(landing.jacobian);
  gl_Position = vec4(landing.at / u_map.x, 0, 1);
}
