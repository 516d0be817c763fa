// The drops of one splash: a crown thrown outward, and a later jet from its middle.
#include "lib/light.glsl"

layout(location = 0) in vec4 a_splash; // Where it fell, and its radius.
layout(location = 1) in vec4 a_age;    // Seconds, and a seed.

out vec2 v_corner;
out vec3 v_light;

const float GRAVITY = 9.81;

void main() {
  uint drop = uint(gl_VertexID / 4) + 4096u * uint(a_age.y);
  vec4 own = vec4(random2(2u * drop), random2(2u * drop + 1u));
  float size = a_splash.w;
  float speed = sqrt(GRAVITY * size);
  float jet = step(0.85, own.w);
  // The crown breaks into fingers.
  vec2 outward = unit_circle(TAU * own.x + 0.08 * sin(11.0 * TAU * own.x + a_age.y));
  float finger = 0.75 + 0.25 * cos(7.0 * TAU * own.x + a_age.y);
  vec3 velocity = speed * (vec3(outward.x, 0, outward.y) * mix(0.3 + 0.6 * own.z, 0.15 * own.z, jet) + UP * (0.7 + 1.5 * own.y * own.y * finger));
  float age = a_age.x - (0.5 * fract(own.w * 17.0) + jet) * size / speed;
  vec3 position = a_splash.xyz + vec3(outward.x, 0, outward.y) * (size * mix(0.8, 0.1, jet)) + (velocity - UP * (0.5 * GRAVITY * age)) * age;
  velocity.y -= GRAVITY * age;

  // A drop under a pixel wide is drawn larger and fainter, and each is drawn out along its path.
  float radius = sqrt(size) * mix(0.008, 0.026, square(square(fract(own.y * 31.0))));
  float drawn = max(radius, frame.pixel * length(position));
  float shown = float(age > 0.0 && position.y > a_splash.y);
  vec3 ray = unit(position);
  vec3 side = unit(cross(velocity, ray));
  Light light = light_at(position + UP);
  v_light = (light.above + light.key * (0.35 + square(saturate(dot(ray, light.toward))))) * (square(radius / drawn) * shown);
  v_corner = vec2(gl_VertexID & 1, gl_VertexID >> 1 & 1) * 2.0 - 1.0;
  gl_Position = project(position + (side * (v_corner.x * drawn) + (cross(ray, side) * drawn + velocity * 0.012) * v_corner.y) * shown);
}
