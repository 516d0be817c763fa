// The waters that are in view. The first is the one that the eye is in, or else is nearest to.
vec3 key;        float count;    // Toward the key light from under water.
vec3 lens_water; float open_sea; // The surface across the lens: its height and slopes; a water with no bounds, or -1.
vec3 lens_curve; float unused;   // The surface's terms in x², z² and xz.
WaterBody all[MOST_WATERS];
