/* A body of water: its waves, and what it does to light. */
#pragma once

#include "objects/water/water_data.h"

extern const ObjectType water_type;
