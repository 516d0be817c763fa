/* A software renderer runs vertices on the calling thread, and pixels on others once they are
 * flushed. Until then it holds every triangle, at some hundreds of bytes each. */
#pragma once

#include <stdbool.h>

enum { LONGEST_BACKLOG = 3 };

/* All-zero is empty. */
typedef struct Backlog {
  void *fences[LONGEST_BACKLOG];
  int oldest;
} Backlog;

/* Sets the other threads to work on what has been drawn so far. With `bounded`, it waits if they
 * are far behind. On a GPU it does nothing. */
void backlog_share(Backlog *backlog, bool bounded);
void backlog_free(Backlog *backlog);
