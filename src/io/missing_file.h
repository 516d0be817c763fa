/* Why a file that an author named is not there. */
#pragma once

/* A clause to end a message with, such as `; did you mean "reef.lua"?`, or "". `name` is as seen
 * from the file `beside`, which may be NULL, and must be within the scene's reach: this looks at
 * its neighbors. For the caller to free. */
char *missing_file_cause(const char *beside, const char *name);
