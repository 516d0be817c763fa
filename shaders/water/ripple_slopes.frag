// From a table of heights to heights, slopes and foam, fading out toward the window's edge.
uniform sampler2D u_heights;
uniform sampler2D u_track_foam;
uniform float u_cell;

in vec2 v_place;
out vec4 o_color;

float height(int x, int z) {
  return texelFetch(u_heights, clamp(ivec2(gl_FragCoord.xy) + ivec2(x, z), ivec2(0), textureSize(u_heights, 0) - 1), 0).r;
}

void main() {
  vec2 off_center = abs(v_place - 0.5);
  float shown = 1.0 - smoothstep(0.42, 0.49, max(off_center.x, off_center.y));
  vec2 slope = vec2(height(1, 0) - height(-1, 0), height(0, 1) - height(0, -1)) / (2.0 * u_cell);
  o_color = vec4(clamp(vec3(height(0, 0), slope), -1e3, 1e3), texelFetch(u_track_foam, ivec2(gl_FragCoord.xy), 0).r) * shown;
}
