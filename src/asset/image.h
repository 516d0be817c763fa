/* Pictures as CPU data, in and out. */
#pragma once

#include "base/report.h"

/* `rgb` is 8-bit, top row first. The file appears whole or not at all. */
bool image_write_png(const char *path, const unsigned char *rgb, int width, int height,
                     Report *report);
