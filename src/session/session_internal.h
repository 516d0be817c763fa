/* What session_load.c and session_tick.c share, since a replay can reload and a load ends in tick
 * 0. */
#pragma once

#include "session/session.h"

/* Tells whether it swapped in a new world. */
bool session_reload(Session *session, Report *report);
/* Checks the state against the timeline, and does the actions that are due before the next tick. */
void session_end_tick(Session *session, Report *report);
