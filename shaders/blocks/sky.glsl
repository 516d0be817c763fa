// The sky's light. It is linear, and a white surface in the open is about 1.
vec3 sun;          float night;       // `night` runs from 0 to 1.
vec3 key;          float cloud_cover; // Toward the sun, or by night the moon.
vec3 key_color;    float stars;
vec3 cloud_light;  float key_sign;    // 1 for the sun, -1 for the moon.
vec3 ambient;      float fog;         // 1/m.
vec2 cloud_offset; vec2 unused;
