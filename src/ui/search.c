#include "ui/search.h"

#include <ctype.h>
#include <string.h>

static bool has_word(const char *text, const char *word, size_t length) {
  for (; *text; text++) {
    size_t same = 0;
    while (same < length &&
           tolower((unsigned char)text[same]) == tolower((unsigned char)word[same]))
      same++;
    if (same == length) return true;
  }
  return false;
}

bool search_matches(const char *search, const char *text) {
  for (search += strspn(search, " "); *search; search += strspn(search, " ")) {
    size_t length = strcspn(search, " ");
    if (!has_word(text, search, length)) return false;
    search += length;
  }
  return true;
}
