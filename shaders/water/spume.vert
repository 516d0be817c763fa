// Spray and bubbles, at sites on grids that are fixed in the world. Each is worked out from the wave
// that is passing its site, so none has a history. With the eye in the air they are spray: off
// whitecaps, off breakers, and up cliffs and rocks. Under water they are the clouds that breakers leave.
#define OCEAN
#include "lib/light.glsl"
#include "ocean.glsl"

const int SITES = 8, BLOCKS = 6, MOST_ROCKS = 32; // As in src/objects/water/spume.c.

layout(location = 0) in vec4 a_grid; // A block's first corner, its spacing, and its grid's place in the order of grids.
layout(location = 1) in vec4 a_cell; // The number of that corner's cell, 1 for the rocks, and a seed.

uniform vec4 u_rocks[MOST_ROCKS]; // A place, and a radius at the water's level.
uniform vec2 u_spume;             // The amount of foam, and the wind's speed.

out vec2 v_corner;
out vec4 v_light;
out vec3 v_haze;
flat out vec3 v_own;

struct Puff {
  vec3 at; // With its height from the water's level.
  float radius;
  float thickness;
  float torn; // From 0 for a cloud to 1 for drops.
  float airy; // From 0 in the shade of its wave to 1 over it.
};

vec3 level(vec2 place) { return vec3(place.x, 0, place.y); }

// Of the surf.
float omega() {
#ifdef SURF
  return the_surf.trains[stronger_train()].y;
#else
  return 1.0;
#endif
}

// It rides with its crest, and the wind carries it off ahead.
Puff off_whitecap(vec2 site, vec4 own, float spacing) {
  const float LIFE = 1.4;
  float age = fract(cycle(1.0 / LIFE) + own.z), size = min(0.4 + the_ocean.deviation, 4.0);
  vec2 place = site + the_ocean.wind_way * (4.0 * size * age);
  Shallows shallows = shallows_at(place, 0.5);
  Heave heave = heave_at(place, shallows, 0.5);
  float strength = ruffle_at(place, heave, shallows, 0.0, 1.0).whitecap * smoothstep(9.0, 20.0, u_spume.y) * max(u_spume.y / 28.0, 1.0);
  vec3 flight = level(the_ocean.wind_way * (0.18 * u_spume.y * age * age * (0.5 + own.w))) + UP * (size * (0.3 + 0.7 * own.w) * age * (1.7 - age));
  return Puff(level(place) + UP * heave.height + flight, max(size * (0.3 + 0.6 * age), 0.5 * spacing), 0.55 * strength * sqrt(age) * square(1.0 - age) * 3.0, 0.35 + 0.5 * age, 1.0);
}

// A site sends its puffs to the nearest crest, so that all of them are where the spray is.
Puff off_breaker(vec2 site, Shallows surf, vec4 own, float spacing) {
  const float LIFE = 1.1;
  float fading = 1.0;
  for (int step = 0; step < 3; step++) {
    float off = surf.behind - round(surf.behind);
    if (step == 0) fading = 1.0 - smoothstep(0.3, 0.45, abs(off));
    site += surf.way * (off * surf.wavelength);
    surf = shallows_at(site, 0.0);
  }
  float age = fract(cycle(1.0 / LIFE) + own.z);
  float fresh = smoothstep(0.92, 1.05, surf.breaking) * mix(1.0, 0.35, smoothstep(1.25, 1.9, surf.breaking));
  float flung = fresh * (0.15 + 1.1 * square(square(own.w)));
  vec2 drift = surf.way * (surf.height * (1.3 * (1.0 - own.w) - 1.5 * flung * age)) + the_ocean.wind_way * (0.12 * u_spume.y * flung * age * age);
  float radius = surf.height * (0.26 + 0.3 * age), drawn = max(radius, 0.3 * spacing);
  return Puff(level(site + drift) + UP * (surf.rise - surf.height * (0.5 * (1.0 - own.w) - flung * age * (2.2 - 1.4 * age))), drawn,
              fading * saturate(2.0 * fresh) * smoothstep(0.0, 0.2, age) * (1.0 - age) * smoothstep(0.3, 0.7, surf.height) * sqrt(radius / drawn) * min(0.5 * spacing / surf.height, 1.0), 0.35 + 0.6 * age, 0.25 + flung * 1.5 * age);
}

// `wave` is the height of the wave that hits, and `outward` points back to sea.
Puff up_rock(vec2 site, vec2 outward, float wave, float since, vec4 own, float spacing) {
  float up = sqrt(9.81 * wave) * (0.5 + 1.7 * own.w * own.w), life = 0.3 + up / 4.5, time = since - 0.8 * own.z, age = time / life;
  vec2 thrown = (outward * (own.x - 0.3) + vec2(-outward.y, outward.x) * (own.y - 0.5)) * (0.5 * up) + the_ocean.wind_way * (0.2 * u_spume.y * age);
  return Puff(level(site + outward * (0.4 * wave) + thrown * time) + UP * (0.3 * wave + up * time * (1.0 - 0.85 * age)), max(wave * (0.4 + 0.8 * age), 0.4 * spacing),
              1.4 * smoothstep(0.0, 0.1, age) * saturate(1.0 - age) * smoothstep(0.15, 0.5, wave), 0.25 + 0.7 * age, 0.4 + age);
}

Puff spray_at(vec2 site, vec4 own, float spacing) {
#ifdef SURF
  vec3 ground = ground_under(site);
  float depth = this_water().level - ground.x, steepness = length(ground.yz);
  if (steepness > 0.5 && abs(depth) < (3.0 + 2.0 * spacing) * steepness) {
    // Newton's method finds the foot of the cliff.
    vec2 foot = site;
    for (int step = 0; step < 3; step++) {
      foot += ground.yz * ((this_water().level - ground.x) / (dot(ground.yz, ground.yz) + 0.01));
      ground = ground_under(foot);
    }
    steepness = length(ground.yz) * float(abs(this_water().level - ground.x) < 1.0);
    vec2 outward = -normalize(ground.yz + 1e-6);
    Shoal shoal = shoal_at(stronger_train(), foot + 3.0 * outward);
    vec3 angles = train_angles(stronger_train(), shoal.phase, foot);
    float wave = usual_swash(shoal, the_surf.incoming) / SWASH * sets_of(angles);
    return up_rock(foot, outward, wave * smoothstep(0.5, 1.1, steepness), behind_of(angles) * TAU / omega(), own, spacing);
  }
  Shallows surf = shallows_at(site, 0.0);
  if (surf.breaking > 0.25 && depth > 0.0) return off_breaker(site, surf, own, spacing);
#endif
  return off_whitecap(site, own, spacing);
}

// The bubbles are driven down as the crest passes, and rise slowly.
Puff bubbles_at(vec2 site, vec4 own, float spacing) {
  const float LIFE = 4.5;
  Shallows surf = shallows_at(site, 0.0);
  Heave heave = heave_at(site, surf, 0.5);
  Ruffle ruffle = ruffle_at(site, heave, surf, 0.0, 1.0);
  float age = surf.behind * TAU / (omega() * LIFE), broken = smoothstep(0.92, 1.1, surf.breaking) * smoothstep(0.0, 0.04, age) * square(saturate(1.0 - age));
  float capped = 0.6 * smoothstep(0.3, 1.0, max(ruffle.whitecap, ruffle.trail));
  float size = broken > capped ? surf.height * (0.5 + 0.5 * sqrt(age)) : 0.3 + 0.5 * the_ocean.deviation;
  return Puff(level(site + surf.carried) + UP * (heave.height - size * (0.2 + 0.9 * own.w)), max(0.7 * size, 0.7 * spacing), max(broken, capped) * smoothstep(0.1, 0.3, size), 0.1 + 0.6 * age * float(broken > capped), 1.0);
}

Puff puff_of(int site, vec4 own) {
  if (a_cell.z > 0.0) {
    vec4 rock = u_rocks[site % MOST_ROCKS];
    vec2 way = shallows_at(rock.xy, 0.0).way, outward = normalize(-way + vec2(-way.y, way.x) * (2.4 * own.z - 1.2) + 1e-6);
    Shallows surf = shallows_at(rock.xy + outward * rock.z, 0.0);
    return up_rock(rock.xy + outward * rock.z, outward, min(1.3 * surf.height, 2.0 * rock.z), surf.behind * TAU / omega(), own, 0.0);
  }
  // Each grid fades out toward its edge, where the next and coarser one takes over.
  vec2 cell = vec2(site % SITES, site / SITES) + own.xy;
  float away = length(a_grid.xy / a_grid.z + cell) / float(SITES * BLOCKS / 2), share = (1.0 - smoothstep(0.7, 0.95, away)) * (a_grid.w > 0.0 ? smoothstep(0.35, 0.475, away) : 1.0);
  if (share == 0.0) return Puff(vec3(0), 0.0, 0.0, 0.0, 0.0);
  Puff puff;
  if (frame.eye_under == 1.0)
    puff = bubbles_at(a_grid.xy + cell * a_grid.z, own, a_grid.z);
  else
    puff = spray_at(a_grid.xy + cell * a_grid.z, own, a_grid.z);
  puff.thickness *= share;
  return puff;
}

void main() {
  int site = gl_VertexID / 4;
  uvec2 cell = uvec2(ivec2(a_cell.xy) + ivec2(site % SITES, site / SITES)) & 4095u;
  uint seed = a_cell.z > 0.0 ? uint(u_rocks[site % MOST_ROCKS].w) + uint(site / MOST_ROCKS) + 2u * uint(a_cell.w) : cell.x + 4096u * cell.y + scramble(uint(a_cell.w));
  vec4 own = vec4(random2(2u * seed), random2(2u * seed + 1u));
  Puff puff = puff_of(site, own);
  vec3 position = puff.at + UP * this_water().level, ray = unit(position);
  float thickness = saturate(puff.thickness * u_spume.x) * smoothstep(0.7, 2.5, length(position) / (puff.radius + 1e-3));
  thickness *= float(inside_water(this_water(), position.xz) > 0.0);

  bool is_under = frame.eye_under == 1.0;
  Light light = light_at(position, Immersion(int(u_water), is_under ? max(-puff.at.y, 0.0) + 0.2 : -1.0));
  Medium medium = medium_to(position, light.point);
  v_light = vec4(0.9 * (1.3 * light.above + light.key * (0.45 * light.toward.y + saturate(puff.airy) * (0.2 + 0.45 * fifth_power(saturate(dot(ray, light.toward)))))) * medium.clear, thickness);
  if (is_under) v_light.rgb *= 1.7;
  v_haze = medium.glow;
  v_own = vec3(own.xy, puff.torn);
  v_corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
  vec3 right = unit(cross(ray, UP));
  position += (right * v_corner.x + cross(right, ray) * v_corner.y) * (thickness > 0.01 ? puff.radius : 0.0);
  // It is drawn nearer than it is, so that the surface seldom cuts it.
  gl_Position = project(position * max(1.0 - 0.8 * puff.radius / (length(position) + 1e-3), 0.3));
}
