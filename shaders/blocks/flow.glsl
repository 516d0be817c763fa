// What bends plants: a wind, or a water.
vec2 direction;  float speed;       float gustiness; // Of a wind.
vec2 gust_place; float gust_scale;  float level;     // The eye's place in the gusts' pattern, or in a water's map of its surge; a water's level.
vec4 surges[4];                                      // A wave vector, its phase at the eye, and the speed at the surface.
vec2 current;    vec2 unused;
vec4 gust_echo;                                      // The way to the pattern's echo, and the weights of the two.
