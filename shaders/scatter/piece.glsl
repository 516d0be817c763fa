// One piece of a scatter: PieceInstance in src/objects/scatter/scatter_draw.c.
#include "lib/frame.glsl"

// Its own x, y and z, with the ground's slope in x, height, and slope in z; its center and a random number.
layout(location = 2) in vec4 a_x;
layout(location = 3) in vec4 a_y;
layout(location = 4) in vec4 a_z;
layout(location = 5) in vec4 a_center;

mat3 piece_axes() { return mat3(a_x.xyz, a_y.xyz, a_z.xyz); }
