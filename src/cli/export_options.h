/* How the options for loops, maps and other programs go with the rest. */
#pragma once

#include "cli/options_data.h"

/* Turns --loop into the options that it stands for. Call it before any frames are counted. */
bool export_options_expand(Options *options, Report *report);
/* Call it once the output's name has been checked. */
bool export_options_check(const Options *options, Report *report);
