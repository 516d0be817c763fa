/* --benchmark: plays each shipped scene with no window, and prints a table to paste into a report.
 */
#pragma once

#include "cli/options.h"

/* Returns the exit status. */
int benchmark_run(const Options *options, const char *data_folder, Report *report);
