/* Small vectors in doubles, for positions in the world. cglm has floats only, and serves from the
 * point where positions have been made relative to the eye. */
#pragma once

#include <math.h>

#define PI 3.14159265358979323846
#define TAU (2 * PI)

/* A horizontal pair is (x, z), and is stored as (x, y). */
typedef struct Vec2 {
  double x, y;
} Vec2;

typedef struct Vec3 {
  double x, y, z;
} Vec3;

/* Linear light. */
typedef struct Color {
  double r, g, b;
} Color;

static inline double radians(double angle) { return fmod(angle, 360) * (PI / 180); }
static inline double degrees(double angle) { return angle * (180 / PI); }
static inline double clamp(double x, double low, double high) {
  return x < low ? low : x > high ? high : x;
}
/* One instruction each, where fmin and fmax are calls. Not for NaN. */
static inline double lesser(double a, double b) { return a < b ? a : b; }
static inline double greater(double a, double b) { return a > b ? a : b; }
static inline int clamp_int(int x, int low, int high) {
  return x < low ? low : x > high ? high : x;
}
static inline double mix(double a, double b, double t) { return a + (b - a) * t; }
/* From 0 up to `period`, for negative numbers too. */
static inline double wrap(double x, double period) { return x - period * floor(x / period); }

static inline double smoothstep(double low, double high, double x) {
  double t = clamp((x - low) / (high - low), 0, 1);
  return t * t * (3 - 2 * t);
}

/* How much of the way an exponential ease with time constant `lag` goes in `seconds`. */
static inline double ease_share(double seconds, double lag) {
  return lag > 0 ? 1 - exp(-seconds / lag) : 1;
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b) { return (Vec3){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Vec3 vec3_sub(Vec3 a, Vec3 b) { return (Vec3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Vec3 vec3_scale(Vec3 a, double s) { return (Vec3){a.x * s, a.y * s, a.z * s}; }
/* a + b s */
static inline Vec3 vec3_step(Vec3 a, Vec3 b, double s) { return vec3_add(a, vec3_scale(b, s)); }
static inline Vec3 vec3_mix(Vec3 a, Vec3 b, double t) { return vec3_step(a, vec3_sub(b, a), t); }
static inline double vec3_dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static inline double vec3_length(Vec3 a) { return sqrt(vec3_dot(a, a)); }
static inline double vec3_distance(Vec3 a, Vec3 b) { return vec3_length(vec3_sub(a, b)); }

static inline Vec3 vec3_cross(Vec3 a, Vec3 b) {
  return (Vec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* `fallback` stands in for a vector too short to have a direction. */
static inline Vec3 vec3_unit(Vec3 a, Vec3 fallback) {
  double length = vec3_length(a);
  return length > 1e-12 ? vec3_scale(a, 1 / length) : fallback;
}

/* The unit vector at `heading` degrees from +x toward +z, raised by `pitch` degrees. */
static inline Vec3 vec3_toward(double heading, double pitch) {
  double level = cos(radians(pitch));
  return (Vec3){level * cos(radians(heading)), sin(radians(pitch)), level * sin(radians(heading))};
}

static inline double vec3_heading(Vec3 a) { return degrees(atan2(a.z, a.x)); }
static inline double vec3_pitch(Vec3 a) { return degrees(atan2(a.y, hypot(a.x, a.z))); }

#define VEC3_UP ((Vec3){0, 1, 0})

static inline Vec3 get_vec3(const float *from) { return (Vec3){from[0], from[1], from[2]}; }
static inline void put_vec3(float *to, Vec3 from) {
  to[0] = (float)from.x, to[1] = (float)from.y, to[2] = (float)from.z;
}
static inline void put_vec4(float *to, Vec3 from, double last) {
  put_vec3(to, from), to[3] = (float)last;
}

static inline double srgb_to_linear(double x) {
  return x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4);
}
static inline double linear_to_srgb(double x) {
  return x <= 0.0031308 ? x * 12.92 : 1.055 * pow(x, 1 / 2.4) - 0.055;
}
