/* The ripples' set of tiles: finding them, waking them and putting them to sleep. */
#pragma once

#include "sim/ripple_table.h"

RippleTile *ripple_tiles_find(const Ripples *ripples, int64_t x, int64_t z);
/* Finds the tile or wakes it. If too many are awake, the faintest sleeps to make room, unless it is
 * stronger than `strength`, and then the result is NULL. */
RippleTile *ripple_tiles_wake(Ripples *ripples, const RippleRules *rules, int64_t x, int64_t z,
                              float strength);
void ripple_tiles_sleep(Ripples *ripples, int index);
/* Finds the tile's land and shore anew. */
void ripple_tile_survey(RippleTile *tile, const RippleRules *rules);
