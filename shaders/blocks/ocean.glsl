// The cascades of src/sim/ocean.h, for an origin at the eye.
vec4 places[4];  // The eye's place in the tile for the stripe that it is in, 1 / the tile's side, and texels in a metre.
vec4 stripes[4]; // The ramp's number and the two winds' turns at the eye, and the variance of the height.
vec4 waves[4];   // The sharpness, the lift that makes up for it, the variance of the slope, and the depth's scale.
vec4 stripe_winds;
vec2 stripe_ramp;  vec2 stripe_reaches;
vec2 stripe_step;  float widest;   float chop_depth; // The last cascade that has waves.
vec2 wind_way;     float squeeze;  float whitecaps;
vec4 streaks[2];   // A direction near the wind's, and the eye's place in the streaks that lie along it.
float streak_share; float deviation; float reach; float breaks_at;
