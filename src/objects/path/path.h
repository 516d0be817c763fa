/* A smooth curve through points, for other objects to ride. */
#pragma once

#include "scene/type.h"

extern const ObjectType path_type;
