/* What the user lets a scene read, by naming it. A recording is not the user: its options, edits
 * and lines of Lua grant nothing. */
#pragma once

#include "cli/options.h"
#include "replay/action.h"

void grants_from_options(Host *host, const Options *options);
/* For what the user has just done in the panel or its console. */
void grants_from_action(Host *host, const Action *action, const char *scene_path);
