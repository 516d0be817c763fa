/* The pattern that foam thins into: a net round cells of clear water (Worley 1996). */
#pragma once

/* Four floats for each texel of a square that tiles. The first is the amount of foam at which the
 * texel is covered, and every amount from 0 to 1 is as common. The second is how far it lies in a
 * crease between the billows of thick foam, and the last two are those billows' slope. */
void lace_fill(int side, float *texels);
