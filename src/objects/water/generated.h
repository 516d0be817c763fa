/* The glue between a water and the sea that its weather makes. */
#pragma once

#include "objects/water/water_data.h"

/* The ground that it names, for as long as no object changes. */
Seabed generated_seabed(const Object *water);
/* Makes its chop and its ocean agree with its parameters. */
void generated_sync(Object *water, World *world);
/* From the water's level. */
double generated_height(const Object *water, double x, double z, double time);
/* Adds all but the chop's. */
void generated_add_flows(const Object *water, double time, const FlowBatch *batch);
