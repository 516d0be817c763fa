// The cycloid sea of src/sim/waves.h, relative to an origin that the CPU chose.
#ifndef WAVES
#define WAVES 4
#endif

struct Wave {
  vec2 k;
  float phase;
  float amplitude;
  vec2 sideways; // Steepness × amplitude × direction.
  float per_meter; // 1 / wavelength.
  float slope;
};

layout(std140) uniform Waves { Wave waves[WAVES]; };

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
};

#ifdef RIPPLES
uniform sampler2D u_ripples;
uniform vec4 u_ripple_place; // The origin's place in the map, the map's scale, and the size of a cell.

// Height, and slope in x and z.
vec3 ripples_at(vec2 place, float cell) {
  return textureLod(u_ripples, u_ripple_place.xy + place * u_ripple_place.z, log2(max(cell / u_ripple_place.w, 1.0))).xyz;
}

// Ripples ride on top of the waves, and are taken to be too small to feel their stretching.
void add_ripples(inout Patch sea, float cell) {
  vec3 ripple = ripples_at(sea.at.xz, cell);
  vec2 apart = vec2(0.5 * u_ripple_place.w, 0);
  vec2 by_x = (ripples_at(sea.at.xz + apart.xy, cell).yz - ripples_at(sea.at.xz - apart.xy, cell).yz) / u_ripple_place.w;
  float by_z = (ripples_at(sea.at.xz + apart.yx, cell).z - ripples_at(sea.at.xz - apart.yx, cell).z) / u_ripple_place.w;
  sea.ripple = length(ripple.yz);
  sea.at.y += ripple.x;
  sea.du.y += dot(ripple.yz, sea.du.xz);
  sea.dv.y += dot(ripple.yz, sea.dv.xz);
  sea.duu.y += by_x.x;
  sea.duv.y += by_x.y;
  sea.dvv.y += by_z;
}
#endif

// `cell` is the spacing of the samples. A wave fades out between 8 and 4 of them to its length, and
// what is lost can be shown as roughness instead (Bruneton, Neyret and Holzschuch 2010).
Patch waves_at(vec2 rest, float cell) {
  Patch sea = Patch(vec3(rest.x, 0, rest.y), vec3(1, 0, 0), vec3(0, 0, 1), vec3(0), vec3(0), vec3(0), 0.0, 0.0);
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

Patch sea_at(vec2 rest, float cell) {
  Patch sea = waves_at(rest, cell);
#ifdef RIPPLES
  add_ripples(sea, cell);
#endif
  return sea;
}
