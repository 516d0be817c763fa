// Following sunlight through the surface, and finding which part of the surface lights a point.
//
// The particle at rest at u sends its ray to F(u) on a level plane. The light at a point is the sum,
// over every root of F(u) = point, of the flux through the surface there over |det F'(u)|.
#include "waves.glsl"

uniform vec3 u_sun;
uniform vec4 u_map;     // Half the map's side; the plane's depth; how far a ray may stray; the most light in one texel.
uniform vec4 u_channel; // Picks this depth's channel.
uniform vec2 u_steps;   // How many bisections, and how many of Newton's steps.

const float ETA = 1.0 / 1.333;

struct Landing {
  vec2 at; // Less the shift that flat water would give.
  mat2 jacobian;
  float flux; // Relative to flat water.
};

// The change of the landing place for a change `dp` of the point and `dn` of its unit normal.
vec2 landing_rate(vec3 ray, vec3 normal, float bend, float bend_rate, float travel, vec3 dp, vec3 dn) {
  vec3 moved = dp + travel * (bend * dn + bend_rate * dot(u_sun, dn) * normal);
  return moved.xz - ray.xz * (moved.y / ray.y);
}

Landing land(vec2 rest) {
  Patch sea = sea_at(rest, 0.0);
  vec3 area = cross(sea.dv, sea.du);
  float scale = inversesqrt(dot(area, area) + 1e-12);
  vec3 normal = area * scale;
  vec3 area_du = (cross(sea.duv, sea.du) + cross(sea.dv, sea.duu)) * scale;
  vec3 area_dv = (cross(sea.dvv, sea.du) + cross(sea.dv, sea.duv)) * scale;

  // Snell's law: ray = -η sun + bend · normal.
  float cosine = dot(u_sun, normal);
  float inside = sqrt(1.0 - ETA * ETA * (1.0 - cosine * cosine));
  float bend = ETA * cosine - inside;
  float bend_rate = ETA - ETA * ETA * cosine / inside;
  vec3 ray = bend * normal - ETA * u_sun;
  ray.y = min(ray.y, -0.05);
  float travel = (-u_map.y - sea.at.y) / ray.y;

  vec2 flat_shift = -ETA * u_sun.xz * u_map.y * inversesqrt(1.0 - ETA * ETA * dot(u_sun.xz, u_sun.xz));
  return Landing(sea.at.xz + ray.xz * travel - flat_shift,
                 mat2(landing_rate(ray, normal, bend, bend_rate, travel, sea.du, area_du - normal * dot(normal, area_du)),
                      landing_rate(ray, normal, bend, bend_rate, travel, sea.dv, area_dv - normal * dot(normal, area_dv))),
                 max(dot(u_sun, area), 0.0) / u_sun.y);
}

vec2 newton_step(Landing landing, vec2 point, float longest) {
  mat2 j = landing.jacobian;
  vec2 miss = point - landing.at;
  float det = determinant(j);
  vec2 step = vec2(j[1][1] * miss.x - j[1][0] * miss.y, j[0][0] * miss.y - j[0][1] * miss.x) * (det / (det * det + 1e-10));
  return step * min(1.0, longest / (length(step) + 1e-20));
}

// Solves F(u) = point near `guess`. Bisection along `bracket`, which reaches to either side of the
// guess, gets close enough for Newton's method in both coordinates to be safe. `ahead` is the way
// that the landing place moves along the bracket.
Landing solve(vec2 point, vec2 guess, vec2 bracket, vec2 ahead) {
  float longest = 0.5 * length(bracket);
  for (int i = 0; i < int(u_steps.x); i++) {
    bracket *= 0.5;
    guess += dot(land(guess).at - point, ahead) > 0.0 ? -bracket : bracket;
  }
  for (int i = 0; i < int(u_steps.y); i++) guess += newton_step(land(guess), point, longest);
  return land(guess);
}

// The same for a root that is within `reach` of the guess, and mostly far closer. Each step is
// Newton's unless that would leave the bracket, which halves. It stops at a miss under `tolerance`.
Landing solve_near(vec2 point, vec2 guess, float reach, float tolerance) {
  for (int i = 0;; i++) {
    Landing landing = land(guess);
    if (i == int(u_steps.x) + int(u_steps.y) || distance(landing.at, point) < tolerance) return landing;
    if (i < int(u_steps.x)) reach *= 0.5;
    guess += newton_step(landing, point, reach);
  }
}

vec4 light_of(float flux, float det) { return u_channel * min(flux / (abs(det) + 1e-20), u_map.w); }
