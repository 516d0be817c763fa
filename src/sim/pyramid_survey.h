/* Finds the masses and the links of pyramid.h from the tiles' land. */
#pragma once

#include "sim/pyramid_table.h"

/* Gives each tile a pyramid, and brings those that are stale up to date. */
void pyramid_survey(Ripples *ripples, const Kernels *kernels);
