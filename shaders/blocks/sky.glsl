// The sky's light. It is linear, and a white surface in the open is about 1.
vec3 sun;           float night;          // `night` runs from 0 to 1.
vec3 key;           float cloud_cover;    // Toward the sun, by night the moon, or a bolt that outshines them.
vec3 key_color;     float stars;
vec3 cloud_light;   float key_sign;       // 1 for the sun, -1 for the moon.
vec3 ambient;       float fog;            // 1/m.
vec3 disc_color;    float overcast;       // The sun or the moon itself; from 0 to 1 as the sky closes.
vec3 mist_color;    float mist;           // 1/m, where it lies.
vec3 mist_sunlight; float mist_thinning;  // 1 / the mist's height.
vec2 cloud_offset;  vec2 image_middle;    // The x and z of the way to the middle of a panorama.
float mist_eye;                           // The eye's height over the mist's level, in the mist's heights.
float shaft_reach;                        // m
float image_strength;
float unused;
vec4 cloud_echo;                          // The way to the clouds' echo, in metres, and its share.
vec4 harmonics[9];                        // Of a panorama, as src/objects/sky/panorama.h says.
