/* Which options go together, and what some imply for others. */
#pragma once

#include "cli/options_data.h"

/* Call it once all have been read. */
bool option_rules_apply(Options *options, Report *report);
