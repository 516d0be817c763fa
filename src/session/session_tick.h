/* Ticks, and the actions between them: done, replayed, recorded and checked. The rest of what its
 * source defines is in session.h. */
#pragma once

#include "session/session.h"

/* Checks the state against the timeline, and does the actions that are due before the next tick. */
void session_end_tick(Session *session, Report *report);
