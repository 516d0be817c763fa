/* water:caustic_map, which draws a map of its own and reads it back. */
#pragma once

#include "render/frame.h"

bool caustics_answer(Frame *frame, MethodCall *call);
