// The cycloid sea of src/sim/waves.h, relative to an origin that the CPU chose.
// A generated sea always has WAVES of them. Written ones may come and go, so their count is a uniform.
const int MOST_WAVES = 256;

struct Wave {
#include "blocks/wave.glsl"
};

layout(std140) uniform WavesBlock {
  vec4 wave_count;
  Wave waves[MOST_WAVES];
};

#ifndef WAVES
#define WAVES int(wave_count.x)
#endif

// A point of the surface, and its derivatives by the particle's rest position (u, v).
struct Patch {
  vec3 at;
  vec3 du;
  vec3 dv;
  vec3 duu;
  vec3 duv;
  vec3 dvv;
  float lost; // The variance of the slopes that were too fine to keep.
  float ripple; // The slope of the ripples alone.
  float wake;   // The foam along hulls' tracks, from 0 to 1.
};

#include "ripples.glsl"

// `cell` is the spacing of the samples. A wave fades out between 8 and 4 of them to its length, and
// what is lost can be shown as roughness instead (Bruneton, Neyret and Holzschuch 2010).
Patch waves_at(vec2 rest, float cell) {
  Patch sea = Patch(vec3(rest.x, 0, rest.y), vec3(1, 0, 0), vec3(0, 0, 1), vec3(0), vec3(0), vec3(0), 0.0, 0.0, 0.0);
  for (int i = 0; i < WAVES; i++) {
    Wave wave = waves[i];
    float kept = clamp(2.0 - 8.0 * cell * wave.per_meter, 0.0, 1.0);
    float phase = dot(wave.k, rest) + wave.phase;
    float sine = sin(phase) * kept;
    float cosine = cos(phase) * kept;
    vec3 offset = vec3(-wave.sideways.x * sine, wave.amplitude * cosine, -wave.sideways.y * sine);
    vec3 rate = vec3(-wave.sideways.x * cosine, -wave.amplitude * sine, -wave.sideways.y * cosine);
    sea.at += offset;
    sea.du += rate * wave.k.x;
    sea.dv += rate * wave.k.y;
    sea.duu -= offset * (wave.k.x * wave.k.x);
    sea.duv -= offset * (wave.k.x * wave.k.y);
    sea.dvv -= offset * (wave.k.y * wave.k.y);
    sea.lost += 0.5 * wave.slope * wave.slope * (1.0 - kept * kept);
  }
  return sea;
}

Patch sea_at(vec2 rest, float cell) { return with_ripples(waves_at(rest, cell), cell); }
