// An author's mesh as a piece of a scatter.
#include "model/mesh.glsl"
#include "piece.glsl"

void main() { emit_vertex(a_center.xyz + piece_axes() * (a_position.xyz - u_middle), turn_normal(piece_axes(), a_normal.xyz)); }
