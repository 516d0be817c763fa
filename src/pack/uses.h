/* Everything that a scene uses, or may come to use. Each file becomes a Naming of its sources. */
#pragma once

#include "io/file_kind.h"
#include "session/session.h"

/* For a scene that has loaded with its namings noted. Follows what is not read until it is drawn,
 * and what the scripts' text names. Warns of each name that it cannot follow, and fails only where
 * the scene could not be drawn as it is. */
bool uses_find(Session *session, Report *report);
/* Goes by its contents too, where the ending says nothing. */
FileKind uses_kind(Session *session, const char *path);
