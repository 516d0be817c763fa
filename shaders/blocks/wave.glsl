// One cycloid wave.
vec2 k;
float phase;
float amplitude;
vec2 sideways;   // Steepness × amplitude × direction.
float per_meter; // 1 / wavelength.
float slope;
