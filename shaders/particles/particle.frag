// A particle's shape. Each function gives what multiplies its light, and how much of a pixel it covers.
#include "lib/frame.glsl"
#include "lib/math.glsl"
#include "lib/pattern.glsl"

#ifndef LOOK
#define LOOK 0
#endif
#ifndef LANDING
#define LANDING 1
#endif

uniform sampler2D u_image;
uniform sampler2D u_depth;

in vec2 v_corner;
in vec4 v_lit;
in vec3 v_emitted;
in vec3 v_haze;
in vec2 v_contact;
flat in vec4 v_own; // w runs from 0 to 1 through a splash, and is -1 for the mist of a spray.
out vec4 o_color;

const float FAINTEST_CLICKED = 0.1;

vec4 dot_at(vec2 at) { return vec4(1, 1, 1, 1.0 - smoothstep(0.15, 1.0, dot(at, at))); }

// A clump of crystals.
vec4 flake_at(vec2 at) {
  vec2 lumps = pattern(0.9 * at + 8.0 * v_own.xy, 1.0).xy;
  return vec4(vec3(1.0 + 0.15 * lumps.y), (1.0 - smoothstep(0.3, 0.95, length(at) + 0.5 * lumps.x)) * saturate(4.0 - 4.0 * length(at)));
}

vec4 puff_at(vec2 at) {
  vec2 billows = pattern(0.8 * at + 8.0 * v_own.xy, 1.0).xy;
  float body = saturate(1.0 - dot(at, at));
  return vec4(vec3(1.0 + 0.25 * billows.y + 0.15 * at.y), saturate(body * body * (0.9 + 1.3 * billows.x)));
}

// Clear in the middle. Its rim mirrors the water round it, and its top and bottom the bright surface.
vec4 bubble_at(vec2 at, float pixel) {
  at.y *= 1.0 + 0.3 * v_own.x;
  float away = length(at), rim = smoothstep(0.55, 0.92, away);
  float spark = 1.0 - smoothstep(0.08, 0.24 + pixel, length((at - vec2(-0.2, 0.55)) * vec2(0.7, 1)));
  float light = 0.55 + 2.2 * square(saturate(at.y)) + 0.9 * square(saturate(-at.y)) + 4.0 * spark;
  return vec4(vec3(light), max(0.1 + 0.75 * rim, spark) * saturate((1.0 - away) / pixel));
}

// A pointed blade on a stalk, folded along its midrib.
vec4 leaf_at(vec2 at, float pixel) {
  const float STALK = 0.16;
  float along = (0.5 + 0.5 * at.y - STALK) / (1.0 - STALK), aside = at.x - (v_own.x - 0.5) * 0.5 * square(at.y);
  float width = mix(0.42, 0.66, v_own.y) * sin(PI * pow(saturate(along), 0.72)) * (1.0 - 0.07 * fract(9.0 * along));
  float vein = abs(fract(5.0 * along - 2.2 * abs(aside)) - 0.5);
  vec3 color = vec3(aside > 0.0 ? 1.08 : 0.82) * mix(vec3(1.05, 1.15, 1), vec3(0.85, 0.62, 0.6), square(saturate(abs(aside) / (width + 1e-3))));
  color *= 1.0 - 0.3 * max(1.0 - smoothstep(0.0, 0.05 + pixel, abs(aside)), 0.6 * smoothstep(0.4, 0.5, vein));
  return vec4(color, saturate((max(width, 0.025 * step(along, 0.5)) - abs(aside)) / pixel + 0.5 * step(along, 0.97)));
}

// Droplets that fly up and out from the bottom of the quad.
vec4 splash_at(vec2 at, float pixel) {
  const int DROPLETS = 5;
  float cover = 0.0, time = v_own.w, radius = max(0.07, pixel);
  for (int i = 0; i < DROPLETS; i++) {
    vec2 own = fract(v_own.xy + float(i) * vec2(0.21, 0.618));
    vec2 droplet = vec2((1.8 * own.x - 0.9) * time, (1.2 + 2.0 * own.y) * time * (1.0 - 0.55 * time) - 0.8);
    cover += saturate(1.5 - 1.5 * distance(at, droplet) / radius) * 0.07 / radius;
  }
  return vec4(1, 1, 1, saturate(1.5 * cover));
}

vec4 shape_at(vec2 at, float pixel) {
  // A shape that is too small to show becomes a dot with about as much in it.
  vec4 speck = dot_at(at);
#if defined(IMAGE)
  return texture(u_image, vec2(0.5, -0.5) * at + 0.5);
#elif LOOK == 1
  return mix(flake_at(at), speck * vec4(1, 1, 1, 0.8), v_own.z);
#elif LOOK == 2
  return mix(bubble_at(at, pixel), speck * vec4(1.7, 1.7, 1.7, 0.7), v_own.z);
#elif LOOK == 3
  return mix(leaf_at(at, pixel), speck * vec4(0.9, 0.85, 0.85, 0.75), v_own.z);
#elif LOOK == 4
  return puff_at(at);
#elif LOOK == 5
  return mix(speck, puff_at(at), float(v_own.w < 0.0));
#else
  return speck;
#endif
}

void main() {
  float pixel = max(length(dFdx(v_corner)), length(dFdy(v_corner))) + 1e-6;
  vec4 shape = shape_at(v_corner, pixel);
#if LANDING == 2
  if (v_own.w > 0.0) shape = splash_at(v_corner, pixel);
#endif
  if (v_contact.y > 0.0) shape.a *= smoothstep(0.0, v_contact.y, distance_ahead(texelFetch(u_depth, ivec2(gl_FragCoord.xy), 0).r) - v_contact.x);
  o_color = vec4(clamp((v_lit.rgb + v_emitted) * shape.rgb + v_haze, 0.0, 1000.0), saturate(v_lit.a)) * shape.a;
  if (frame.layer == LAYER_IDS && max(o_color.a, luminance(v_emitted) * shape.a) < FAINTEST_CLICKED) discard;
}
