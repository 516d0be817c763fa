// The frame for an author's post-processing shader, whose file follows this one and defines post().
#include "lib/math.glsl"
#include "lib/pattern.glsl"

uniform sampler2D u_picture;
uniform sampler2D u_depth;
uniform float u_time;

in vec2 v_place;
out vec4 o_color;

struct Pixel {
  vec2 uv;   // From 0 to 1, from the top left.
  vec2 size; // Of the picture, in pixels.
  float time;
};

vec3 picture(vec2 uv) {
  vec4 color = textureLod(u_picture, vec2(uv.x, 1.0 - uv.y), 0.0);
#ifdef NO_SKY
  color /= max(color.a, 1e-4);
#endif
  return color.rgb;
}

// How far ahead of the eye the scene is, in metres.
float distance_at(vec2 uv) { return distance_ahead(textureLod(u_depth, vec2(uv.x, 1.0 - uv.y), 0.0).r); }

vec3 post(vec3 color, Pixel p);

void main() {
  vec2 uv = vec2(v_place.x, 1.0 - v_place.y);
  o_color = vec4(clamp(post(picture(uv), Pixel(uv, frame.size, u_time)), 0.0, 1.0), 1);
#ifdef NO_SKY
  o_color *= textureLod(u_picture, v_place, 0.0).a;
#endif
}
