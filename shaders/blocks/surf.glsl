// The trains of src/sim/surf.h, for an origin at the eye.
vec4 windows[4]; // For each train, fine and then coarse: the eye's place in texels, and texels in a metre.
vec4 cycles[6];  // For each train: by_phase, by_place, and the angle at the eye for the windows' base.
vec4 trains[2];  // The weight, ω, and the middle of the fine window's reach.
float count; float level; float incoming; float side; // The waves' height at the shoreline; a window's texels.
