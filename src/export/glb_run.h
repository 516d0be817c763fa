/* A run as an animated glTF: what each object exhibits in each frame, and the ground round it all.
 */
#pragma once

#include "export/keeper.h"

typedef struct GlbRun GlbRun;

/* Refuses a world that would not fit in this many frames, and a file that cannot be written. */
GlbRun *glb_run_open(Keeper *keeper, World *world, int64_t frames, Report *report);
bool glb_run_add(GlbRun *run, World *world, double blend, Report *report);
/* With no `world`, it is thrown away. `run` may be NULL. */
bool glb_run_close(GlbRun *run, World *world, Report *report);
