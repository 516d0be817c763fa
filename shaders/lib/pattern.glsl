// Fractal noise from the shared texture. x and y are two unrelated patterns from about -1 to 1, and
// z and w are the slope of the first, per feature, over 4.
#include "echo.glsl"

uniform sampler2D u_pattern;
uniform sampler2D u_sharp_pattern; // Without mipmaps.

const float PATTERN_FEATURES = 8.0; // Across the texture.

// A position's x and z in the world, wrapped so that it is exact anywhere.
vec2 on_map(vec3 position) { return position.xz + frame.pattern_origin.xz; }

// With features `size` metres apart, which must be a power of two for the wrap not to show.
vec4 pattern(vec2 place, float size) { return texture(u_pattern, place / (PATTERN_FEATURES * size)) * 2.0 - 1.0; }

// Unfiltered, at a place in the texture.
vec4 pattern_texel(vec2 place) { return textureLod(u_sharp_pattern, place, 0.0) * 2.0 - 1.0; }

// Like pattern but unfiltered, for vertex shaders.
vec4 pattern_sharp(vec2 place, float size) { return pattern_texel(place / (PATTERN_FEATURES * size)); }

// A pattern that is carried along by `hertz` of its tiles a second. The clock's period need not hold a whole tile.
vec4 pattern_adrift(vec2 place, float size, vec2 hertz) {
#ifdef LOOPS
  vec2 at = place / (PATTERN_FEATURES * size) + hertz * frame.clock, lap = hertz * frame.period;
  return ECHOED(pattern_texel(at), pattern_texel(at - lap), echo_weights(smoothstep(0.0, frame.period, frame.clock), PATTERN_FEATURES * length(lap)));
#else
  return pattern_sharp(place + PATTERN_FEATURES * size * vec2(cycle(hertz.x), cycle(hertz.y)), size);
#endif
}
