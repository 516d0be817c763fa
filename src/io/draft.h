/* A file that grows beside the one it is to replace, and takes its place only once it is whole. Its
 * writer holds a lock on it, so any later run can tell what a killed one has left. */
#pragma once

#include "base/report.h"
#include "platform/handle.h"

/* All-zero is closed. */
typedef struct Draft {
  char *path;
  char *target; /* With links followed. */
  Handle *handle;
  bool can_replace; /* It has the owner and group of the file that is there, if one is. */
} Draft;

/* These three set errno on failure. Either way, end with draft_close. */
bool draft_open(Draft *draft, const char *path);
/* A folder for files that are needed only while this run lasts. */
bool draft_open_folder(Draft *draft, const char *path);
bool draft_write(const Draft *draft, const void *bytes, size_t size);
/* Puts it in its target's place. `shown` gets the blame. */
bool draft_commit(Draft *draft, const char *shown, Report *report);
/* Deletes it, unless it was committed. */
void draft_close(Draft *draft);

/* Makes the folders for a file, and tries whether it can be written, without touching it. */
bool draft_try(const char *path, Report *report);

/* Deletes the drafts beside `path` whose writers are gone. */
void drafts_clear_beside(const char *path);

/* Gives what is now in `from` the new name `to` as well, where it stays when `from` is replaced.
 * Never replaces `to`. Sets errno on failure. */
bool file_duplicate(const char *from, const char *to);
/* As file_write, with the bytes of another file. */
bool file_copy_over(const char *from, const char *to, Report *report);
