// Small helpers with no other home.

// An item of a texture from texture_write_list in src/gpu/texture.h.
#define LIST_ITEM(list, index) texelFetch(list, ivec2((index) & 1023, (index) >> 10), 0)

float saturate(float x) { return clamp(x, 0.0, 1.0); }
float square(float x) { return x * x; }
float cube(float x) { return x * x * x; }
float fifth_power(float x) { return square(square(x)) * x; }
float three_quarters_power(float x) { return sqrt(x * sqrt(x)); }
float luminance(vec3 color) { return dot(color, vec3(0.2126, 0.7152, 0.0722)); }
vec2 unit_circle(float angle) { return vec2(cos(angle), sin(angle)); }

// Like normalize, but 0 rather than NaN for a vector of no length.
vec3 unit(vec3 v) { return v * inversesqrt(dot(v, v) + 1e-20); }

// The cofactor matrix turns normals rightly under any scale, even 0 along one axis.
vec3 turn_normal(mat3 axes, vec3 normal) { return mat3(cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])) * normal; }

vec3 to_srgb(vec3 linear) {
  return mix(linear * 12.92, 1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, linear));
}

uint scramble(uint bits) {
  bits = (bits ^ (bits >> 16)) * 0x7FEB352Du;
  bits = (bits ^ (bits >> 15)) * 0x846CA68Bu;
  return bits ^ (bits >> 16);
}

// Four numbers from 0 to 1, of eight bits each.
vec4 bytes_of(uint bits) { return vec4((uvec4(bits) >> uvec4(0, 8, 16, 24)) & 255u) / 255.0; }
vec4 random4(uint seed) { return bytes_of(scramble(seed)); }

// Two numbers from 0 to 1, of sixteen bits each.
vec2 random2(uint seed) { return vec2((uvec2(scramble(seed)) >> uvec2(0, 16)) & 65535u) / 65536.0; }

// Interleaved gradient noise (Jimenez 2014): from 0 to 1, and nearly even over any 3 × 3 pixels.
float dither(vec2 pixel) { return fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715)))); }

// Each of 16 values from 0 to 1 comes once in every 4 × 4 pixels (Bayer 1973).
float ordered_dither(ivec2 pixel) {
  ivec2 bits = ivec2(pixel.x ^ pixel.y, pixel.y);
  return (float((bits.x & 1) * 8 + (bits.y & 1) * 4 + (bits.x & 2) + (bits.y & 2) / 2) + 0.5) / 16.0;
}

// The i-th of n points that fill the unit disc evenly (Vogel 1979).
vec2 disc_point(int i, int n) { return sqrt((float(i) + 0.5) / float(n)) * unit_circle(float(i) * 2.39996323); }
