// What each pixel's light is multiplied by.
uniform sampler2D u_occlusion;
uniform sampler2D u_normals;

out vec4 o_color;

void main() {
  const float CONTRAST = 3.0;
  const float DEEPEST = 0.88; // Some light always bounces in.
  // The blur's middle is half a texel past its own.
  vec2 place = (0.5 * gl_FragCoord.xy - 0.25) / vec2(textureSize(u_occlusion, 0));
  // The screen shows only the near side of things, and the tone curve flattens bright ground, so what
  // is found is made to count for more.
  float open = pow(1.0 - min(textureLod(u_occlusion, place, 0.0).x, 0.999), CONTRAST);
  o_color = vec4(vec3(1.0 - DEEPEST * (1.0 - open) * texelFetch(u_normals, ivec2(gl_FragCoord.xy), 0).a), 1);
}
