// Spray and bubbles, at sites on grids that are fixed in the world. Each is worked out from the wave
// that is passing its site, so none has a history. With the eye in the air they are spray: off
// whitecaps, off breakers, and up cliffs and rocks. Under water they are the clouds that breakers leave.
#include "lib/light.glsl"
#include "ocean.glsl"

const int SITES = 48, MOST_ROCKS = 24; // As in src/objects/water/spume.c.

layout(location = 0) in vec4 a_grid; // Its first corner, its spacing, and its place in the order of grids.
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
};

vec3 level(vec2 place) { return vec3(place.x, 0, place.y); }

// It rides with its crest, and the wind carries it off ahead.
Puff off_whitecap(vec2 site, vec4 own, float spacing) {
  const float LIFE = 1.4;
  float age = fract(cycle(1.0 / LIFE) + own.z), size = min(0.4 + the_ocean.deviation, 2.5);
  vec2 place = site + the_ocean.wind_way * (4.0 * size * age);
  Shallows shallows = shallows_at(place, 0.5);
  Heave heave = heave_at(place, shallows, 0.5);
  float strength = ruffle_at(place, heave, shallows, 0.0, 1.0).whitecap * smoothstep(9.0, 20.0, u_spume.y);
  vec3 flight = level(the_ocean.wind_way * (0.18 * u_spume.y * age * age * (0.5 + own.w))) + UP * (size * (0.3 + 0.7 * own.w) * age * (1.7 - age));
  return Puff(level(place) + UP * heave.height + flight, max(size * (0.3 + 0.6 * age), 0.5 * spacing), 0.55 * strength * sqrt(age) * square(1.0 - age) * 3.0, 0.35 + 0.5 * age);
}

Puff off_breaker(vec2 site, Shallows surf, vec4 own, float spacing) {
  float fresh = smoothstep(0.95, 1.1, surf.breaking) * mix(1.0, 0.3, smoothstep(1.3, 2.0, surf.breaking));
  float up = sqrt(9.81 * surf.height) * fresh * (0.15 + 0.75 * own.w * own.w), life = 0.45 + 0.3 * up, age = surf.since / life;
  vec2 blown = the_ocean.wind_way * (0.3 * u_spume.y * surf.since * age);
  float height = 0.6 * surf.height * (1.0 - 0.5 * age) + up * surf.since * (1.0 - 0.6 * age);
  return Puff(level(site + surf.way * (surf.speed * surf.since * (0.75 + 0.3 * own.z) + surf.height * own.z) + blown) + UP * height, max(surf.height * (0.35 + 0.35 * age), 0.45 * spacing),
              saturate(2.0 * fresh) * smoothstep(0.0, 0.15, age) * saturate(1.0 - age) * smoothstep(0.12, 0.4, surf.height), 0.2 + 0.7 * age);
}

// `wave` is the height of the wave that hits, and `outward` points back to sea.
Puff up_rock(vec2 site, vec2 outward, float wave, float since, vec4 own, float spacing) {
  float up = sqrt(9.81 * wave) * (0.5 + 1.7 * own.w * own.w), life = 0.3 + up / 4.5, time = since - 0.25 * own.z, age = time / life;
  vec2 thrown = (outward * (own.x - 0.55) + vec2(-outward.y, outward.x) * (own.y - 0.5)) * (0.5 * up) + the_ocean.wind_way * (0.2 * u_spume.y * age);
  return Puff(level(site + thrown * time) + UP * (0.3 * wave + up * time * (1.0 - 0.85 * age)), max(wave * (0.3 + 0.5 * age), 0.4 * spacing),
              smoothstep(0.0, 0.1, age) * saturate(1.0 - age) * smoothstep(0.15, 0.5, wave), 0.15 + 0.8 * age);
}

Puff spray_at(vec2 site, vec4 own, float spacing) {
#ifdef SURF
  vec3 ground = ground_under(site);
  float depth = this_water().level - ground.x, steepness = length(ground.yz);
  if (steepness > 0.6 && abs(depth) < 2.0 * steepness + the_surf.incoming) {
    vec2 outward = -ground.yz / steepness, foot = site - outward * (depth / steepness);
    Shoal shoal = shoal_at(0, foot + outward);
    vec3 angles = train_angles(0, shoal.phase, foot);
    float wave = usual_swash(shoal, the_surf.incoming) / SWASH * sets_of(angles) * the_surf.trains[0].x;
    return up_rock(foot, outward, wave * smoothstep(0.6, 1.2, steepness), behind_of(angles) * TAU / the_surf.trains[0].y, own, spacing);
  }
  Shallows surf = shallows_at(site, 0.0);
  if (surf.breaking > 0.5) return off_breaker(site, surf, own, spacing);
#endif
  return off_whitecap(site, own, spacing);
}

// The bubbles are driven down as the crest passes, and rise slowly.
Puff bubbles_at(vec2 site, vec4 own, float spacing) {
  const float LIFE = 4.5;
  Shallows surf = shallows_at(site, 0.0);
  Heave heave = heave_at(site, surf, 0.5);
  Ruffle ruffle = ruffle_at(site, heave, surf, 0.0, 1.0);
  float age = surf.since / LIFE, broken = smoothstep(0.92, 1.1, surf.breaking) * smoothstep(0.0, 0.04, age) * square(saturate(1.0 - age));
  float capped = 0.6 * smoothstep(0.3, 1.0, max(ruffle.whitecap, ruffle.trail));
  float size = broken > capped ? surf.height * (0.5 + 0.5 * sqrt(age)) : 0.3 + 0.5 * the_ocean.deviation;
  return Puff(level(site + surf.carried) + UP * (heave.height - size * (0.2 + 0.9 * own.w)), max(0.7 * size, 0.7 * spacing), max(broken, capped) * smoothstep(0.1, 0.3, size), 0.1 + 0.6 * age * float(broken > capped));
}

Puff puff_of(int site, vec4 own) {
  if (a_cell.z > 0.0) {
    vec4 rock = u_rocks[site % MOST_ROCKS];
    vec2 way = shallows_at(rock.xy, 0.0).way, outward = normalize(-way + vec2(-way.y, way.x) * (2.4 * own.z - 1.2) + 1e-6);
    Shallows surf = shallows_at(rock.xy + outward * rock.z, 0.0);
    return up_rock(rock.xy + outward * rock.z, outward, min(1.3 * surf.height, 2.0 * rock.z), surf.since, own, 0.0);
  }
  // Each grid fades out toward its edge, where the next and coarser one takes over.
  vec2 cell = vec2(site % SITES, site / SITES) + own.xy, off = abs(cell * (2.0 / float(SITES)) - 1.0);
  float away = length(off), share = (1.0 - smoothstep(0.7, 0.95, away)) * (a_grid.w > 0.0 ? smoothstep(0.35, 0.475, away) : 1.0);
  if (share == 0.0) return Puff(vec3(0), 0.0, 0.0, 0.0);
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
  uint seed = a_cell.z > 0.0 ? uint(u_rocks[site % MOST_ROCKS].w) + uint(site / MOST_ROCKS) : cell.x + 4096u * cell.y + scramble(uint(a_cell.w));
  vec4 own = vec4(random2(2u * seed), random2(2u * seed + 1u));
  Puff puff = puff_of(site, own);
  vec3 position = puff.at + UP * this_water().level, ray = unit(position);
  float thickness = saturate(puff.thickness * u_spume.x) * smoothstep(0.7, 2.5, length(position) / (puff.radius + 1e-3));
  thickness *= float(inside_water(this_water(), position.xz) > 0.0);

  bool is_under = frame.eye_under == 1.0;
  Light light = light_at(position, Immersion(int(u_water), is_under ? max(-puff.at.y, 0.0) + 0.2 : -1.0));
  Medium medium = medium_to(position, light.point);
  v_light = vec4(0.9 * (1.15 * light.above + light.key * (0.45 + 0.9 * fifth_power(saturate(dot(ray, light.toward))))) * medium.clear, thickness);
  v_haze = medium.glow;
  v_own = vec3(own.xy, puff.torn);
  v_corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
  vec3 right = unit(cross(ray, UP));
  position += (right * v_corner.x + cross(right, ray) * v_corner.y) * (thickness > 0.01 ? puff.radius : 0.0);
  // It is drawn nearer than it is, so that the surface seldom cuts it.
  gl_Position = project(position * max(1.0 - 0.8 * puff.radius / (length(position) + 1e-3), 0.3));
}
