// For fragment shaders: what a pixel of the scene holds.
//
// The first attachment is its light. In the picture's own view, alpha says that the light has been
// dimmed by water already, so that a surface in front does not dim it again; in a second view it says
// that something is there. The second attachment is for ambient occlusion, and with LAYERS a third has
// the normal for a compositor.
#include "frame.glsl"
#include "math.glsl"

layout(location = 0) out vec4 o_color;
#ifdef HAS_NORMAL_OUTPUT
layout(location = 1) out vec4 o_normal; // Alpha is the share of the light that occlusion may take.
#endif

#ifdef LAYERS
layout(location = 2) out vec4 o_facing;

// What is lit at its vertices gives UP as its normal, and gets that of its triangle.
vec3 facing(vec3 normal) {
  vec3 position = screen_ray(2.0 * gl_FragCoord.xy / frame.size - 1.0) / gl_FragCoord.w;
  vec3 area = cross(dFdx(position), dFdy(position));
  return normal == UP ? area * inversesqrt(dot(area, area) + 1e-36) : normal;
}
#endif

// Half floats end at 65504, and bloom would spread an infinity over the whole picture.
vec3 within_range(vec3 light) { return clamp(light, 0.0, 1000.0); }

void write_pixel(vec3 light, bool is_wet, vec3 normal, float occludable) {
  o_color = vec4(within_range(light), max(float(is_wet), frame.is_second));
#ifdef HAS_NORMAL_OUTPUT
  o_normal = vec4(0.5 + 0.5 * normal, occludable);
#endif
#ifdef LAYERS
  o_facing = vec4(facing(normal), 1);
#endif
}

// For what can be seen from far away. Without clip control, a device rounds the depth to 24 bits on
// its way through the range from -1 to 1. Writing it here keeps it whole, and costs the early test.
void write_far_depth() {
#ifndef HAS_CLIP_CONTROL
  gl_FragDepth = frame.is_second > 0.0 ? gl_FragCoord.z : frame.near_plane * gl_FragCoord.w;
#endif
}

// From 0 to 1, and different for each pixel and each sample of a frame.
float pixel_noise() { return fract(dither(gl_FragCoord.xy) + frame.grain); }
