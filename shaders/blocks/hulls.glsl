// The open hulls of src/render/hulls.h. Each is measured in its own box, which runs from -1 to 1.
float count; float unused_a, unused_b, unused_c;
vec4 rows[4 * MOST_DRY_HULLS];   // Three that take a point into the box; then its shape's first level, and its skin in metres.
vec4 levels[8 * MOST_DRY_SHAPES]; // Of each contour: its height, and its first and last x.
vec4 sides[64 * MOST_DRY_SHAPES]; // Eight for each level, each with the least and greatest z of two stations.
