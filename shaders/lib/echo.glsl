// With LOOPS the scene has a period, and a noise that drifts fades into its echo, as src/world/drift.h says.
#include "frame.glsl"

// The weights of the noise and of its echo, which is `apart` of its features away.
vec2 echo_weights(float share, float apart) {
  const float ALIKE_WITHIN = 0.35;
  float likeness = exp(-apart * apart / (ALIKE_WITHIN * ALIKE_WITHIN));
  return vec2(1.0 - share, share) * inversesqrt(1.0 - 2.0 * share * (1.0 - share) * (1.0 - likeness));
}

#ifdef LOOPS
#define ECHOED(noise, echo, weights) ((noise) * (weights).x + (echo) * (weights).y)
#else
#define ECHOED(noise, echo, weights) (noise)
#endif
