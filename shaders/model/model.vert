#include "mesh.glsl"

uniform vec3 u_position;

void main() { emit_vertex(u_position + u_axes * a_position.xyz, turn_normal(u_axes, a_normal.xyz)); }
