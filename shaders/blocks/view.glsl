// What the present pass looks through. Positions are relative to the eye.
mat4 view_projection;
vec3 forward;        float pixel;       // A pixel's size at 1 m.
vec3 right;          float near_plane;  // `right` and `up` reach the picture's edge at 1 m.
vec3 up;             float clock;       // Scene time, modulo `period`.
vec3 pattern_origin; float eye_under;   // The eye in the world, with x and z wrapped; 1, 0, or 0.5 at a waterline.
vec2 size;           vec2 glow_offset;
float glow_scale;
float window_depth;                     // Over 0 in a view through Snell's window.
float handedness;                       // -1 in a mirror, and otherwise 1.
float is_second;                        // 1 in a mirror or a window.
float layer;                            // Of what is transparent: a Layer of src/render/view.h.
float grain;                            // From 0 to 1, and different for each sample of a frame.
float depth_doubt;                      // How many pixels from its middle a pixel's depth may have been taken.
float period;                           // Of the clock: period_of_shaders, in src/base/period.h.
