// The water that is being drawn.
#include "lib/water.glsl"

uniform float u_water;

WaterBody this_water() { return water_body(int(u_water)); }
