/* --bake: an object's map in each frame, on its way to files or to one sheet, and a JSON file that
 * says what it shows. */
#pragma once

#include "export/keeper.h"
#include "render/renderer.h"

typedef struct Baker Baker;

/* Refuses an unknown map, a sheet that is too large, and a file that cannot be written. With no
 * `renderer`, it makes one if the map needs that. */
Baker *baker_open(Keeper *keeper, World *world, Renderer *renderer, int64_t frames, Report *report);
/* These two are as for a Film. */
bool baker_has_frame(Baker *baker, int64_t number, uint64_t fingerprint);
bool baker_add(Baker *baker, World *world, double blend, int64_t number, uint64_t fingerprint,
               Report *report);
/* Only numbered frames stay of one that is not whole. `baker` may be NULL. */
bool baker_close(Baker *baker, bool is_whole, Report *report);
