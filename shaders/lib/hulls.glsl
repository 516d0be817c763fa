// Where open boats keep the water out.
#ifdef HULLS
const int MOST_DRY_HULLS = 32, MOST_DRY_SHAPES = 8;

layout(std140) uniform HullsBlock {
#include "blocks/hulls.glsl"
} the_hulls;

vec2 hull_sides(int level, int station) {
  vec4 two = the_hulls.sides[8 * level + station / 2];
  return station % 2 == 0 ? two.xy : two.zw;
}

// As basin_holds in src/asset/basin.c.
bool hull_holds(int first_level, vec3 point) {
  const float STEP = 3.14159265 / 15.0;
  int level = first_level;
  for (int i = 1; i < 7; i++) level += int(the_hulls.levels[first_level + i].x < point.y);
  vec3 low = the_hulls.levels[level].xyz, high = the_hulls.levels[level + 1].xyz;
  float up = (point.y - low.x) / max(high.x - low.x, 1e-9);
  vec2 ends = mix(low.yz, high.yz, up);
  float cosine = 1.0 - 2.0 * (point.x - ends.x) / max(ends.y - ends.x, 1e-9);
  int station = min(int(acos(clamp(cosine, -1.0, 1.0)) / STEP), 14);
  vec2 cosines = cos(STEP * vec2(station, station + 1));
  vec2 sides = mix(mix(hull_sides(level, station), hull_sides(level + 1, station), up),
                   mix(hull_sides(level, station + 1), hull_sides(level + 1, station + 1), up),
                   (cosines.x - cosine) / (cosines.x - cosines.y));
  return abs(cosine) < 1.0 && point.z > sides.x && point.z < sides.y;
}

// A hull's own planks are dry on one side and wet on the other, so a face is judged from a little way
// along its normal. For a mere point that is 0.
bool hulls_keep_dry(vec3 position, vec3 normal) {
  bool is_dry = false;
  for (int i = 0; i < 4 * int(the_hulls.count); i += 4) {
    vec2 about = the_hulls.rows[i + 3].xy;
    vec4 at = vec4(position + normal * about.y, 1);
    vec3 point = vec3(dot(the_hulls.rows[i], at), dot(the_hulls.rows[i + 1], at), dot(the_hulls.rows[i + 2], at));
    if (all(lessThan(abs(point), vec3(1))) && hull_holds(int(about.x), point)) is_dry = true;
  }
  return is_dry;
}
#else
bool hulls_keep_dry(vec3 position, vec3 normal) { return false; }
#endif
