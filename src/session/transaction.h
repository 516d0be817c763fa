/* A new world is made beside the running one, and takes its place only if all is well. */
#pragma once

#include "session/session.h"

/* Everything in a load that can fail. `running` is NULL for a start. */
bool transaction_prepare(Session *session, Take *candidate, Report *report);
/* Once the candidate has been swapped in: builds its objects, and lets the scripts place them. */
void transaction_finish(Session *session, Report *report);
/* All of a reload. Tells whether it swapped in a new world. */
bool transaction_reload(Session *session, Report *report);
/* A reload with more amendments. A script that they break goes to `faults`, and is left out. */
void transaction_amend(Session *session, const Value *amendments, Report *refusals, Report *faults);
