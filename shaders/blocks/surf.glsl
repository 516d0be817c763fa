// The trains of src/sim/surf.h, for an origin at the eye.
vec4 tables[2]; // For each train: the eye's place in its table of pages, and the pages in a metre.
vec4 cycles[6]; // For each train: by_phase, by_place, and the angle at the eye for the table's base.
vec4 trains[2]; // The weight, ω, the tide and the share: see TrainPart.
float count; float level; float incoming; float side; // The waves' height at the shoreline; a table's pages.
