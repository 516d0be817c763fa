// What blades, seed heads and flowers share: growing a plant where it was placed, bending it, and
// lighting it. src/objects/grass/grass_tiles.h says how tiles and ranks work.
#include "lib/cover.glsl"
#include "lib/ground.glsl"

const float CLUMP = 0.5;         // m
const float MAP_PERIOD = 4096.0; // m

layout(std140) uniform CoverBlock { Cover the_cover; };

uniform usampler2D u_placed; // PlacedPlant, of src/objects/grass/sowing.h.
uniform vec2 u_eye;   // On the same map as they.
uniform vec2 u_batch; // Segments in a plant, and plants in an instance.
uniform vec3 u_field; // Plants in a tile; where they start to thin out; where they end.
uniform vec4 u_blade; // Height, width, variation of height, and lean.
uniform vec2 u_habit; // Taper and flexibility.
uniform vec3 u_head_color;
uniform vec3 u_tint;  // Unless 0, it replaces the plant's own color.

centroid out vec3 v_steady; // The light that reaches the eye whatever shadows fall.
centroid out vec3 v_keyed;  // And that which comes from the key light.
centroid out vec3 v_position;
centroid out vec4 v_medium; // The water that it is in, its depth there, and how clear the way to it is; across a blade.

struct Plant {
  vec3 root;
  vec3 ground_normal;
  float away;    // From the eye.
  float size;    // 0 for a plant that is not there; it shrinks before it goes.
  float stature; // Its length over the usual one.
  vec4 own;      // Random numbers, from 0 to 1.
  vec4 clump;
  vec2 outward;  // From the middle of its clump, in clumps.
  vec2 broad;    // Slow patterns, from about -1 to 1.
};

Plant find_plant(int vertices) {
  int index = gl_InstanceID * int(u_batch.y) + gl_VertexID / vertices;
  uvec4 placed = LIST_ITEM(u_placed, index);
  vec2 on_the_map = uintBitsToFloat(placed.xy);
  float order = uintBitsToFloat(placed.z);
  vec2 spot = on_the_map - u_eye;
  spot -= MAP_PERIOD * round(spot / MAP_PERIOD);
  Plant plant;
  plant.own = bytes_of(placed.w);

  // Clumps are the cells of a grid, with ragged borders and off-centre hearts.
  vec2 cell = floor(on_the_map / CLUMP + (plant.own.zw - 0.5) * 0.9);
  plant.clump = random4(uint(cell.x + 1.0) + 16384u * uint(cell.y + 1.0));
  plant.outward = on_the_map / CLUMP - cell - mix(vec2(0.15), vec2(0.85), plant.clump.xy);
  vec2 place = spot - plant.outward * (0.22 * CLUMP);
  vec3 ground = ground_under(place);
  plant.root = vec3(place.x, ground.x, place.y);
  plant.ground_normal = slope_normal(ground.yz);
  // Whether it shows goes by where it was placed, which the player can tell beforehand.
  vec3 seed = vec3(spot.x, ground.x, spot.y);
  plant.away = length(seed);
  plant.broad = pattern_sharp(on_the_map, 16.0).xy;

  float growth = growth_at(the_cover, seed, plant.ground_normal) * (1.0 - smoothstep(0.4, 0.85, footing_at(plant.root)));
  float kept = u_field.x * square(u_field.y / max(plant.away, 1e-3));
  float luck = float((placed.w & 255u) * 7u % 255u) / 255.0;
  plant.size = saturate(3.0 - 3.0 * order / kept) * step(order, u_field.x) * step(luck + 1e-3, growth) *
               (1.0 - smoothstep(0.7, 1.0, plant.away / u_field.z));
  float swell = DETAIL_OR(plant.broad.y, pattern_sharp(on_the_map, 4.0).y);
  float variation = (plant.clump.z - 0.5) * 0.9 + (plant.own.z - 0.6) * 0.9 + swell * 0.9;
  plant.stature = max(1.0 + u_blade.z * variation, 0.2) * mix(0.45, 1.0, growth);
  return plant;
}

struct Stem {
  vec3 position;
  vec3 tangent;
  vec3 side;   // Level, and square to the way that it bends.
  float bowed; // By the wind or by trampling, from 0 to 1.
  float flatness;
};

// A point on an arc of a circle, so that a stem keeps its length however it bends.
Stem bend_stem(Plant plant, float stem_length, float along, float droop) {
  const float FLAT = 1.42; // Radians from upright.
  vec2 own_lean = unit_circle(TAU * plant.own.w) * (0.25 + 1.1 * square(plant.own.y)) + plant.outward * 0.8 + (plant.clump.zw - 0.5) * 0.7;
  vec2 sway = sway_at(plant.root, along, plant.own.x) * u_habit.y;
  vec3 trampling = trampling_at(the_cover, plant.root.xz);
  vec2 bend = mix((own_lean * u_blade.w + sway) * droop, (trampling.yz + own_lean * 0.22) * 2.0, trampling.x);

  float amount = length(bend) + 1e-4;
  vec3 toward = vec3(bend.x, 0, bend.y) / amount;
  amount = 2.6 * amount / (amount + 1.3);
  float start = mix(0.17 * amount, FLAT - 0.2 - 0.35 * plant.own.z, trampling.x);
  float curl = mix(amount, 0.55, trampling.x) * along + 1e-3;
  float chord = stem_length * along * 2.0 * sin(0.5 * curl) / curl;
  vec2 mean = unit_circle(start + 0.5 * curl);
  vec2 end = unit_circle(start + curl);

  vec3 offset = (UP * mean.x + toward * mean.y) * chord;
  // What lies flat follows the slope.
  offset.y -= dot(offset.xz, plant.ground_normal.xz) / plant.ground_normal.y * trampling.x;
  return Stem(plant.root + offset, UP * end.x + toward * end.y, cross(UP, toward), max(bowing(length(sway)), 0.75 * trampling.x), trampling.x);
}

// `response` is what the point makes of the key light, and `open` how little it is shaded by its fellows.
void emit(vec3 position, Light light, vec3 color, vec3 response, float open) {
  gl_Position = project(position);
  light = under_canopy(light, position, 1.0);
  Medium medium = medium_to(position, light.point);
  vec3 keyed = light.key * response * medium.clear;
  v_steady = seen_through(medium, color * (mix(light.below, light.above, 0.85) + glow_at(position) + lamplight_at(position, light.point, UP, 1.0).thin) * open);
  if (u_tint != vec3(0)) {
    v_steady = u_tint * open;
    keyed = vec3(0);
  }
  v_steady += VERTEX_OR(keyed * key_among_blades(position, light.point), vec3(0));
  v_keyed = keyed;
  v_position = position;
  v_medium = vec4(light.point.water, light.point.depth, luminance(medium.clear), 0);
}
