// The shadow of a model whose texture has holes.
uniform sampler2D u_color_map;

in vec2 v_uv;

void main() {
  if (texture(u_color_map, v_uv).a < 0.5) discard;
}
