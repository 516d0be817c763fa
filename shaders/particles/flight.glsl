// Where a particle is at any age. The attributes are CohortInstance, in particles_draw.c.
#include "lib/ground.glsl"
#include "lib/math.glsl"
#include "lib/water.glsl"

#ifndef LANDING
#define LANDING 1 // 0 passes, 1 ends, 2 splashes and 3 rests.
#endif

layout(location = 0) in vec4 a_origin;    // w is the age of the cohort,
layout(location = 1) in vec4 a_step;      // the time over which it was born,
layout(location = 2) in vec4 a_carried;   // this instance's first member,
layout(location = 3) in vec4 a_flow;      // and how many the cohort has.
layout(location = 4) in vec4 a_inherited;
layout(location = 5) in vec4 a_direction; // w is the spread, in radians,
layout(location = 6) in vec4 a_extent;    // and the kind of emitter.
layout(location = 7) in vec4 a_ranges;    // Of speed and of life.
layout(location = 8) in vec4 a_forces;    // Gravity, drag, and a seed.

uniform vec4 u_emitter; // Its layers, whether it is on the ground, whether they are settled, and what they live in.
uniform vec3 u_ahead;   // Where the camera looks.
uniform vec3 u_flow;
uniform vec3 u_wander;  // Flutter, its rate, and turbulence.
uniform vec2 u_sizes;
uniform sampler2D u_trail;  // Where the flow's tracer was, from where it is.
uniform vec2 u_trail_times; // The age of its second mark, and the time between the rest.

const float EMITTER_BALL = 1.0, EMITTER_CAMERA = 3.0, IN_AIR = 1.0, IN_WATER = 2.0;
const float NO_FLOOR = -1e12;

struct Particle {
  vec3 start;
  vec3 launch;  // Its first velocity, less the flow's.
  vec3 carried; // By the flow, so far.
  float age;
  float life;
  float size;
  float drag;
  float layer;  // 0 is the widest.
  vec4 own;     // Random numbers.
  uint seed;
};

bool is_round_camera() { return a_extent.w == EMITTER_CAMERA; }
bool is_on_ground() { return u_emitter.y > 0.0; }

// The box that a particle round the camera stays in.
vec3 box_of(Particle particle) {
  float share = pow(3.0, -particle.layer);
  return a_extent.xyz * vec3(share, is_on_ground() ? 1.0 : share, share);
}

vec3 within_cone(vec3 axis, float spread, vec2 own) {
  float cosine = mix(1.0, cos(spread), own.x);
  vec3 side = unit(cross(axis, abs(axis.y) < 0.9 ? UP : vec3(1, 0, 0)));
  vec2 round_it = unit_circle(TAU * own.y) * sqrt(max(1.0 - cosine * cosine, 0.0));
  return axis * cosine + side * round_it.x + cross(axis, side) * round_it.y;
}

Particle particle_born(int member) {
  const float GOLDEN = 0.618034, LEAST_SETTLING_DRAG = 0.1;
  Particle particle;
  uint seed = scramble(scramble(uint(a_forces.z)) + uint(member));
  vec4 where = vec4(random2(seed), random2(seed + 1u)), how = vec4(random2(seed + 2u), random2(seed + 3u));
  particle.seed = seed + 5u;
  particle.own = random4(seed + 4u);
  float late = fract(float(member) * GOLDEN + a_forces.z / 1024.0);
  particle.age = a_origin.w - late * a_step.w;
  particle.life = mix(a_ranges.z, a_ranges.w, where.w);
  particle.size = mix(u_sizes.x, u_sizes.y, cube(how.w));
  // A larger one falls or rises faster.
  particle.drag = a_forces.y * clamp(pow((mix(u_sizes.x, u_sizes.y, 0.25) + 1e-6) / (particle.size + 1e-6), 0.3), 0.5, 2.0);
  particle.layer = is_round_camera() ? float(seed % uint(u_emitter.x)) : 0.0;
  particle.carried = a_carried.xyz - a_flow.xyz * (late * a_step.w);

  vec3 inside = where.xyz - 0.5;
  if (a_extent.w == EMITTER_BALL) inside = within_cone(UP, PI, where.xy) * (0.5 * pow(where.z, 1.0 / 3.0));
  particle.start = a_origin.xyz + a_step.xyz * late + inside * box_of(particle);
  if (is_on_ground()) particle.start.y = (inside.y + 0.5) * a_extent.y;
  particle.launch = within_cone(a_direction.xyz, a_direction.w, how.xy) * mix(a_ranges.x, a_ranges.y, how.z) + a_inherited.xyz;
  particle.launch -= u_emitter.z > 0.0 ? UP * (a_forces.x / max(particle.drag, LEAST_SETTLING_DRAG)) : a_flow.xyz;
  return particle;
}

// The integral of exp(-drag t) up to an age, and the integral of that.
vec2 coasting(float drag, float age) {
  float x = drag * age, coasted = (1.0 - exp(-x)) / max(drag, 1e-9);
  return x < 0.1 ? age * vec2(1.0 - x * (0.5 - x / 6.0), age * (0.5 - x * (1.0 / 6.0 - x / 24.0))) : vec2(coasted, (age - coasted) / max(drag, 1e-9));
}

vec3 velocity_of(Particle particle) {
  return u_flow + particle.launch * exp(-particle.drag * particle.age) - UP * (a_forces.x * coasting(particle.drag, particle.age).x);
}

// How far it has gone by an age, with dv/dt = gravity + drag (flow - v).
vec3 flown(Particle particle, float age) {
  vec2 coasted = coasting(particle.drag, age);
  vec3 way = particle.carried + particle.launch * coasted.x - UP * (a_forces.x * coasted.y);
#if LANDING == 3
  float ago = max(particle.age - age, 0.0);
  float mark = ago < u_trail_times.x ? ago / u_trail_times.x : 1.0 + (ago - u_trail_times.x) / u_trail_times.y;
  way += mix(LIST_ITEM(u_trail, int(mark)).xyz, LIST_ITEM(u_trail, int(mark) + 1).xyz, fract(mark));
#endif
  return way;
}

// The phase of its swing from side to side.
float swing_of(Particle particle, float age) { return TAU * (u_wander.y * mix(0.7, 1.3, particle.own.x) * age + particle.own.y); }

vec3 place_at(Particle particle, float age) {
  // Whole numbers of each fit the map's period.
  const mat3 EDDIES = mat3(vec3(310, 770, 190), vec3(1130, 410, -930), vec3(-570, 230, 350)) * (TAU / 4096.0);
  vec3 place = particle.start + flown(particle, age);
  float swing = swing_of(particle, age);
  vec2 way = unit_circle(TAU * particle.own.z), aside = way * sin(swing) + vec2(-way.y, way.x) * (0.6 * sin(0.61 * swing + 9.0 * particle.own.w));
  vec3 phases = EDDIES * (place + frame.pattern_origin) + TAU * (cycle(0.11) - (particle.age - age) * whole_hertz(0.11));
  vec3 eddy = sin(phases + 0.9 * sin(phases.yzx)) * vec3(1, 0.3, 1);
  return place + (vec3(aside.x, 0, aside.y) * u_wander.x + eddy * u_wander.z) * (u_emitter.z > 0.0 ? 1.0 : 1.0 - exp(-0.7 * age));
}

float ground_height(vec3 place) {
#ifdef GROUND
  return ground_under(place.xz).x;
#else
  return NO_FLOOR;
#endif
}

// The ground, or for what lives in the air a water's level if that is higher.
float floor_height(vec3 place) {
  Immersion point = immersion_at(place);
  return max(ground_height(place), u_emitter.w == IN_AIR && point.depth != FAR_FROM_WATER ? water_body(point.water).level : NO_FLOOR);
}

// Round the camera, this picks the copy of a particle that is in the box about the eye. It returns
// how much of it shows, which falls to 0 where one copy gives way to another.
float bring_into_view(inout Particle particle) {
  vec3 box = box_of(particle), axes = vec3(1, is_on_ground() ? 0.0 : 1.0, 1);
#if LANDING == 3
  // What comes to rest goes by a point that stays put.
  const float USUAL_FLIGHT = 0.15; // Of a life.
  const float REACH = 0.5;
  vec3 anchor = particle.start + a_flow.xyz * (USUAL_FLIGHT * particle.life), middle = vec3(0);
#else
  // The box lies ahead, where more of it is seen.
  const float REACH = 0.68;
  vec3 anchor = particle.start + flown(particle, particle.age), middle = 0.3 * u_ahead;
#endif
  vec3 shift = -round(anchor / box - middle) * axes, inside = (anchor / box + shift) * axes;
  particle.start += shift * box;
  vec3 off = abs(inside - middle * axes);
  float away = length(inside) / REACH;
  return (1.0 - smoothstep(0.44, 0.5, max(off.x, max(off.y, off.z)))) * (1.0 - smoothstep(0.7, 1.0, away)) *
         (particle.layer + 1.0 < u_emitter.x ? smoothstep(0.7, 1.0, 3.0 * away) : 1.0);
}

void stand_on_floor(inout Particle particle) {
  float height = floor_height(vec3(particle.start.x, 0, particle.start.z));
  particle.start.y += height > NO_FLOOR ? height : -frame.pattern_origin.y;
}

// The age at which it met the floor, or its own if it has not. The halving is of its whole life, so
// that the answer stays the same from frame to frame.
float age_of_landing(Particle particle) {
  const int HALVINGS = 13;
  float flying = 0.0, landed = particle.life;
  for (int i = 0; i < HALVINGS; i++) {
    float age = 0.5 * (flying + landed);
    vec3 place = place_at(particle, min(age, particle.age));
    if (age > particle.age || place.y < floor_height(place)) landed = age;
    else flying = age;
  }
  return min(landed, particle.age);
}
