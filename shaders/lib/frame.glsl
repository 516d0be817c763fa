// What every shader knows about the view. Positions are relative to the eye.
#include "quality.glsl"

layout(std140) uniform Frame {
#include "blocks/view.glsl"
} frame;

const float PI = 3.14159265;
const float TAU = 6.28318531;
const float LAYER_SOLID = 0.0, LAYER_BEHIND_WATER = 1.0, LAYER_IDS = 3.0; // Layer, in src/render/view.h.
const vec3 UP = vec3(0, 1, 0);

// The nearest rate at which a whole number of cycles fill the clock's period. That may be none.
float whole_hertz(float hertz) { return round(hertz * frame.period) / frame.period; }

// Rises from 0 to 1 about `hertz` times a second, with no jump where the clock wraps.
float cycle(float hertz) { return fract(frame.clock * whole_hertz(hertz)); }

const float WATER_INDEX = 1.333;

// Where a point in the air appears, through level water that is `depth` over the eye. A ray with a
// tangent of t from the vertical in the air covers depth · t / √(n² + (n² - 1) t²) in the water and
// height · t above it. That is concave in t, so Newton's method from below cannot overshoot.
vec3 through_window(vec3 position, float depth) {
  const float N2 = WATER_INDEX * WATER_INDEX;
  float away = length(position.xz) + 1e-6;
  float height = max(position.y - depth, 0.01);
  float t = max(away / (depth / WATER_INDEX + height), (away - depth / sqrt(N2 - 1.0)) / height);
  for (int i = 0; i < 2; i++) {
    float bend = inversesqrt(N2 + (N2 - 1.0) * t * t);
    t += (away - (depth * bend + height) * t) / (depth * N2 * bend * bend * bend + height);
  }
  vec2 across = position.xz * (t * inversesqrt(N2 + (N2 - 1.0) * t * t) / away);
  return normalize(vec3(across.x, 1, across.y)) * length(position);
}

// Takes a point whose z runs from w at the near plane to 0 at infinity, and suits it to the device.
vec4 to_device(vec4 clip) {
#if defined(SHADOW_PASS) && !defined(HAS_DEPTH_CLAMP)
  clip.z = min(clip.z, clip.w);
#endif
#ifndef HAS_CLIP_CONTROL
  clip.z = 2.0 * clip.z - clip.w;
#endif
  return clip;
}

vec4 project(vec3 position) {
#ifdef WATER
  if (frame.window_depth > 0.0) {
    // The surface takes the place of the near plane, which clips away what is under it.
    vec4 clip = frame.view_projection * vec4(through_window(position, frame.window_depth), 1);
    return to_device(vec4(clip.xy, clip.w - 0.25 * (position.y - frame.window_depth), clip.w));
  }
#endif
  return to_device(frame.view_projection * vec4(position, 1));
}

// The ray through a point of the screen, from -1 to 1, reaching 1 m ahead.
vec3 screen_ray(vec2 point) { return frame.forward + point.x * frame.right + point.y * frame.up; }

// How far ahead a value of the depth buffer is.
float distance_ahead(float depth) { return frame.near_plane / max(depth, 1e-12); }
