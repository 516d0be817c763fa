// A stem with a ring of petals, each a strip from the dark heart to a rounded tip.
#include "plant.glsl"

uniform vec3 u_second_color;

const int PETALS = 6;
const int PETAL_VERTICES = 6;
const float BLOSSOM_RADIUS = 0.028; // m

void main() {
  int stem_vertices = 2 * int(u_batch.x) + 1;
  int vertex = gl_VertexID % (stem_vertices + PETALS * PETAL_VERTICES);
  Plant plant = find_plant(stem_vertices + PETALS * PETAL_VERTICES);
  // Flowers grow in drifts, each mostly of one color.
  vec2 drift = pattern_sharp(on_map(plant.root), 8.0).xy;
  float size = plant.size * step(plant.own.y, smoothstep(-0.15, 0.45, drift.x));
  float along = min(float(vertex / 2) / u_batch.x, 1.0);
  Stem stem = bend_stem(plant, u_blade.x * (0.6 + 0.5 * plant.stature), along, 0.35);
  float across = float(vertex & 1) * 2.0 - 1.0;

  vec3 position = stem.position + unit(cross(stem.tangent, stem.position)) * (across * 0.0016 * size);
  vec3 color = mix(the_cover.root_color, the_cover.tip_color, 0.6 * along);
  vec3 normal = stem.tangent;
  if (vertex >= stem_vertices) {
    int petal = (vertex - stem_vertices) / PETAL_VERTICES;
    int row = (vertex - stem_vertices) % PETAL_VERTICES / 2;
    float reach = vec3(0.0, 0.68, 1.0)[row];
    vec2 spoke = unit_circle(TAU * (float(petal) + across * vec3(0.0, 0.47, 0.17)[row]) / float(PETALS));
    // The blossom nods toward the light, and is a shallow cup.
    normal = unit(stem.tangent + the_sky.key * 0.6 + vec3(plant.own.x - 0.5, 0, plant.own.w - 0.5));
    vec3 side = unit(cross(normal, stem.side));
    float radius = max(BLOSSOM_RADIUS * mix(0.7, 1.25, plant.own.z), 1.1 * frame.pixel * plant.away) * size;
    position = stem.position + ((side * spoke.x + cross(normal, side) * spoke.y) * reach + normal * (0.4 * reach * reach)) * radius;
    vec3 petal_color = drift.y + 0.5 * (plant.own.x - 0.5) > 0.12 ? u_second_color : u_head_color;
    color = row == 0 ? petal_color * vec3(0.7, 0.4, 0.01) : petal_color;
  }
  Light light = light_at(position);
  float open = mix(0.15, 1.0, along);
  emit(position, light, color, color * (0.35 + 0.5 * abs(dot(normal, light.toward))) * open, open);
}
