// What each pixel's light is multiplied by.
uniform sampler2D u_occlusion;
uniform sampler2D u_normals;

out vec4 o_color;

void main() {
  const float DEEPEST = 0.85; // Some light always bounces in.
  // The blur's middle is half a texel past its own.
  vec2 place = (0.5 * gl_FragCoord.xy - 0.25) / vec2(textureSize(u_occlusion, 0));
  o_color = vec4(vec3(1.0 - DEEPEST * textureLod(u_occlusion, place, 0.0).x * texelFetch(u_normals, ivec2(gl_FragCoord.xy), 0).a), 1);
}
