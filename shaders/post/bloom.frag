// One step of the bloom: four filtered taps, to halve a picture or, with GROW, to soften one.
uniform sampler2D u_source;
uniform vec2 u_texel;

in vec2 v_place;
out vec4 o_color;

#ifdef GROW
const float REACH = 0.75; // Texels.
#else
const float REACH = 1.0;
#endif

void main() {
  vec4 offset = vec4(u_texel, -u_texel) * REACH;
  o_color = 0.25 * (texture(u_source, v_place + offset.xy) + texture(u_source, v_place + offset.xw) +
                    texture(u_source, v_place + offset.zy) + texture(u_source, v_place + offset.zw));
}
