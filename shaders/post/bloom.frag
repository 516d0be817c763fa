// Four filtered taps: to halve a picture, with GROW to double one, or with BOX to average 4 × 4 texels.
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
  vec2 center = v_place;
#ifdef BOX
  center += 0.5 * u_texel;
#endif
  o_color = 0.25 * (texture(u_source, center + offset.xy) + texture(u_source, center + offset.xw) +
                    texture(u_source, center + offset.zy) + texture(u_source, center + offset.zw));
#ifdef GROW
  const float WIDER_SHARE = 0.6;
  o_color = vec4(o_color.rgb, 1) * WIDER_SHARE;
#endif
}
