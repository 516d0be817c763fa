/* A water's maps for --bake. */
#pragma once

#include "world/bake.h"

extern const BakeMap WATER_MAPS[5];
