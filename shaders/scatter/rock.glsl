// As piece.glsl, but with no mesh before its attributes.
#include "lib/frame.glsl"

layout(location = 0) in vec4 a_x;
layout(location = 1) in vec4 a_y;
layout(location = 2) in vec4 a_z;
layout(location = 3) in vec4 a_center;
