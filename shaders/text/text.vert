uniform vec4 u_box; // Its top left corner and its size, as shares of the picture.

out vec2 v_place;

void main() {
  v_place = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(((u_box.xy + v_place * u_box.zw) * 2.0 - 1.0) * vec2(1, -1), 0, 1);
}
