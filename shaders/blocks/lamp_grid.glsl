// The grid of src/render/lamps.h.
vec3 cells; float scale; // Along each axis, in powers of two; and cells in a metre.
