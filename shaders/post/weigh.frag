// One picture's share of a mean of several.
uniform sampler2D u_source;
uniform float u_weight;

in vec2 v_place;
out vec4 o_color;

void main() { o_color = textureLod(u_source, v_place, 0.0) * u_weight; }
