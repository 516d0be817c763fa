// What every shader knows about the frame. FrameBlock in src/render/frame.h has the same fields.
// Positions are relative to the eye. Light is linear, and a white surface in the open is about 1.

#ifndef QUALITY
#define QUALITY 2 // From 0, low, to 3, ultra.
#endif
// For software renderers, which pay for every texture read of every pixel, and for both sides of a branch.
#if QUALITY == 0
#define LEAN
#endif

struct Lamp {
  vec3 position;  float range;
  vec3 color;     float outer; // The cosines of a cone's outer and inner angles.
  vec3 direction; float inner;
};

layout(std140) uniform Frame {
  mat4 view_projection;
  vec3 forward;        float pixel;          // A pixel's size at 1 m.
  vec3 right;          float near;           // `right` and `up` reach the picture's edge at 1 m.
  vec3 up;             float clock;          // Scene time, modulo CLOCK_PERIOD.
  vec3 pattern_origin; float fog;            // The eye in the world, with x and z wrapped; 1/m.
  vec2 size;           vec2 cloud_offset;

  vec3 sun;            float night;          // `night` runs from 0 to 1.
  vec3 key;            float cloud_cover;    // Toward the sun, or by night the moon.
  vec3 key_color;      float stars;
  vec3 cloud_light;    float key_sign;       // 1 for the sun, -1 for the moon.
  vec3 ambient;        float unused_1;

  vec3 water_key;      float water_level;    // Toward the key light from under water.
  vec3 absorption;     float turbidity;      // 1/m.
  vec3 water_gain;     float eye_under;      // The eye's adaptation; 1, 0, or 0.5 at a waterline.
  vec3 water_color;    float caustic_slices;
  vec3 water_deep;     float caustic_depth;
  vec2 caustic_offset; float caustic_scale;  float caustic_edge; // 1 if the map does not tile.

  vec4 water_bounds;                         // Their centre and half size.
  vec3 lens_water;     float water_round;    // The surface across the lens: its height and slopes,
  vec3 lens_curve;     float window_depth;   // and its terms in x², z² and xz; see project().

  vec4 shadow_axes[3]; // Into the light's space; the first w is a texel over a cascade's radius.
  vec4 cascades[3];    // Each one's centre there, and 1 / its radius.
  vec2 glow_offset;    float glow_scale;     float lamp_count;
  Lamp lamps[8];
} frame;

const float PI = 3.14159265;
const float TAU = 6.28318531;
const float CLOCK_PERIOD = 1024.0;
const vec3 UP = vec3(0, 1, 0);

// Rises from 0 to 1 about `hertz` times a second, with no jump where the clock wraps.
float cycle(float hertz) { return fract(frame.clock * round(hertz * CLOCK_PERIOD) / CLOCK_PERIOD); }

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

vec4 project(vec3 position) {
#ifdef WATER
  if (frame.window_depth > 0.0) {
    // The surface takes the place of the near plane, which clips away what is under it.
    vec4 clip = frame.view_projection * vec4(through_window(position, frame.window_depth), 1);
    return vec4(clip.xy, 0.5 * (position.y - frame.window_depth) - clip.w, clip.w);
  }
#endif
  return frame.view_projection * vec4(position, 1);
}

// The ray through a point of the screen, from -1 to 1, reaching 1 m ahead.
vec3 screen_ray(vec2 point) { return frame.forward + point.x * frame.right + point.y * frame.up; }

// How far ahead a value of the depth buffer is.
float distance_ahead(float depth) { return frame.near / max(1.0 - depth, 1e-7); }
