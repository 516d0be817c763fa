// One piece of a scatter: PieceInstance in src/objects/scatter/scatter_draw.c.
#include "lib/frame.glsl"

// Its own x, y and z, with the ground's slope in x, height, and slope in z; its center and a random number.
#ifdef WITHOUT_MESH
layout(location = 0) in vec4 a_piece[4];
#else
layout(location = 2) in vec4 a_piece[4];
#endif

mat3 piece_axes() { return mat3(a_piece[0].xyz, a_piece[1].xyz, a_piece[2].xyz); }
