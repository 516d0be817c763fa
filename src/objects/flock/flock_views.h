/* A flock's views for teaching: its grid, and what one member sees and feels. */
#pragma once

#include "render/frame.h"

void flock_views_draw(const Frame *frame, const Object *object);
