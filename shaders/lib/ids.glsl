// Which object a pixel shows: a number for renderer_object_with_id, or 0 for none.
uniform sampler2D u_ids;

float id_at(ivec2 pixel) {
  vec3 bytes = texelFetch(u_ids, clamp(pixel, ivec2(0), textureSize(u_ids, 0) - 1), 0).rgb;
  return dot(round(255.0 * bytes), vec3(1, 256, 65536));
}
