/* What a Lua pattern match will cost. Lua's matcher backtracks, can take exponential time, and
 * cannot be interrupted, so the same search is first made here, where it can be given up. It
 * follows section 6.4.1 of Lua 5.4's manual. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct PatternSearch {
  const char *subject, *pattern; /* Each is followed by a NUL, as Lua's strings are. */
  size_t subject_length, pattern_length;
  bool is_plain;    /* No character of the pattern is special. */
  bool is_anchored; /* It is tried only at `at`. The pattern is given without its ^. */
  int64_t steps;    /* Left to spend. Negative once the search has been given up. */
  size_t at;        /* Where to search from, and after a match where that ends. */
  bool follows;     /* A match has just ended at `at`, so an empty one there does not count. */
} PatternSearch;

/* Finds the next match. Gives false too for a malformed pattern, just where Lua raises an error. */
bool pattern_search_next(PatternSearch *search);
