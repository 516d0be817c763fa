/* How a table's substeps follow its rules, which may change at any time. */
#pragma once

#include "sim/ripple_table.h"

/* Call it before each step and each drop. */
void ripples_follow_rules(Ripples *ripples, const RippleRules *rules);
