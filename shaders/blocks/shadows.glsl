vec4 axes[3];     // Into the light's space; the first w is a texel over a cascade's radius.
vec4 cascades[3]; // Each one's center there, and 1 / its radius.
