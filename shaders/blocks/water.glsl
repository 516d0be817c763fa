// One water that is in view.
vec3 absorption; float turbidity;  // 1/m.
vec3 gain;       float level;      // The eye's adaptation; the height of the water at rest.
vec3 color;      float reach;      // No wave is higher than this.
vec3 deep;       float is_round;
vec4 bounds;                       // Their center and half size.
vec3 map_u;      float layer;      // Of the heights and the caustics. The three vectors take
vec3 map_v;      float is_bounded; // (x, z, 1) to a place in the heights, over a divisor.
vec3 map_w;      float shows_residual;
vec2 caustic_offset;
float caustic_scale;
float caustic_edge;                // 1 if the map does not tile.
float caustic_slices;
float caustic_depth;
vec2 unused;
