#include "lib/ambience.glsl"
#include "lib/ground.glsl"
#include "turf.glsl"
#include "wash.glsl"

layout(location = 0) in vec4 a_chunk; // Its corner on the map, and the size of a cell.

uniform float u_cells;
uniform vec3 u_toward_light; // For a shadow.

out vec3 v_position;
out vec2 v_slope;
out vec4 v_broad;
out vec4 v_turf;
out vec3 v_turf_keyed;
out vec4 v_wash;

void main() {
  int row = int(u_cells) + 1;
  vec2 grid = vec2(gl_VertexID % row, gl_VertexID / row);
  // Odd vertices slide onto even ones, until the grid is that of the next level.
  grid -= mod(grid, 2.0) * ground_morph(a_chunk.xy + grid * a_chunk.z - frame.pattern_origin.xz, a_chunk.z * u_cells);
  vec2 place = a_chunk.xy + grid * a_chunk.z - frame.pattern_origin.xz;
  vec3 ground = ground_at(place);
  v_position = vec3(place.x, ground.x, place.y);
  v_slope = ground.yz;
  emit_ambience(v_position);
  // Far cells are wider than the near pattern's features.
  v_broad = pattern_sharp(on_map(v_position), 16.0) * (1.0 - smoothstep(30.0, 120.0, length(place)));
  Turf turf = turf_at(v_position, slope_normal(v_slope), light_at(v_position).toward, v_broad.xy, 0.0);
  v_turf = vec4(turf.color, turf.share);
  v_turf_keyed = turf.keyed;
#ifdef WASHED
  v_wash = wash_at(place);
#endif
#ifdef SHADOW_PASS
  // This mesh is coarser than the one that is lit. It stands back, so as not to shade the hollows that it spans.
  v_position -= u_toward_light * (0.5 * a_chunk.z);
#endif
  gl_Position = project(v_position);
}
