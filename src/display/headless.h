/* An OpenGL context with no window and no display, through EGL. */
#pragma once

#include "base/report.h"

typedef struct Headless Headless;

/* Makes the context current and loads OpenGL. NULL on failure. */
Headless *headless_open(Report *report);
void headless_close(Headless *headless);
