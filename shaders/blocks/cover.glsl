// One grass as a whole: where it grows, and its color.
vec3 root_color; float bed_level;    // It grows where the beds' pattern is under this.
vec3 tip_color;  float bed_scale;
vec3 dry_color;  float dryness;
vec2 bed_offset; vec2 heights;
float max_slope;
float blades_end;                    // How far from the eye blades are drawn.
float opacity;                       // How well it hides the ground.
float patch_count;                   // -1 if it grows everywhere.
vec2 gust_place; float gust_scale; float wind_speed;
float gustiness;
float trail_layer;                   // The first of its layers in the map of trails,
float trail_levels;                  // and how many there are.
float recovered;                     // The count that trampling has recovered by.
vec2 trail_place; vec2 unused;       // The eye's place in the coarsest possible level.
vec4 gust_echo;
vec4 patches[MOST_PATCHES];          // x, z and radius.
