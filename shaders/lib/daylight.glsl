// The sun or the moon, and the sky's own light.

layout(std140) uniform SkyBlock {
#include "blocks/sky.glsl"
} the_sky;

// All that falls on level ground in the open.
vec3 open_daylight() { return the_sky.key_color * the_sky.key.y + the_sky.ambient; }
