// The streamed ground, as src/objects/terrain/terrain_stream.h lays it out.
vec4 offsets[GROUND_LEVELS]; // The eye's place in each level's layer.
vec2 center;                 // Of the levels.
float chunk;                 // The finest chunk's size.
float window;                // Chunks across a layer.
float reach;                 // Of a level, in its own chunks.
float finest;                // These are the levels that there are.
float coarsest;
float rim;                   // Where the ground ends, from the center.
