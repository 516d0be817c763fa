/* The panel's searches. */
#pragma once

#include <stdbool.h>

/* Whether every word of `search` is somewhere in `text`, in whatever case. */
bool search_matches(const char *search, const char *text);
