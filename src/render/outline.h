/* The line round Shot.outlined, which is drawn from the ids. */
#pragma once

#include "render/draw_type.h"

void outline_draw(Frame *frame);
