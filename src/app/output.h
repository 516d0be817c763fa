/* The files that --output names. In a name, %d or %04d stands for a frame's number, and %% for %.
 */
#pragma once

#include "base/report.h"

#include <stdint.h>

bool output_check_name(const char *name, Report *report);
bool output_is_numbered(const char *name);
/* For the caller to free. */
char *output_path(const char *name, int64_t frame);
