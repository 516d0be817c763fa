#include "script/pattern_cost.h"

#include <ctype.h>
#include <string.h>

/* Lua refuses a deeper match at 200, and more captures than these. */
enum { DEEPEST = 220, MOST_CAPTURES = 32, BYTES_PER_STEP = 16 };
enum { STILL_OPEN = -1, POSITION = -2 };

typedef struct Capture {
  const char *start;
  ptrdiff_t length;
} Capture;

typedef struct Matcher {
  PatternSearch *search;
  const char *subject_end, *pattern_end;
  Capture captures[MOST_CAPTURES];
  int capture_count, depth;
  bool is_malformed;
} Matcher;

static bool must_stop(const Matcher *m) { return m->is_malformed || m->search->steps < 0; }

static const char *malformed(Matcher *m) {
  m->is_malformed = true;
  return NULL;
}

static bool in_class(int byte, int letter) {
  int holds = 0;
  switch (tolower(letter)) {
  case 'a': holds = isalpha(byte); break;
  case 'c': holds = iscntrl(byte); break;
  case 'd': holds = isdigit(byte); break;
  case 'g': holds = isgraph(byte); break;
  case 'l': holds = islower(byte); break;
  case 'p': holds = ispunct(byte); break;
  case 's': holds = isspace(byte); break;
  case 'u': holds = isupper(byte); break;
  case 'w': holds = isalnum(byte); break;
  case 'x': holds = isxdigit(byte); break;
  case 'z': holds = byte == 0; break; /* Gone from the manual, but not from Lua. */
  default: return byte == letter;
  }
  return !holds == !!isupper(letter);
}

/* One character, a class or a set. */
typedef struct Item {
  const char *start, *end;
} Item;

static bool in_set(int byte, Item set) {
  const unsigned char *at = (const unsigned char *)set.start + 1,
                      *last = (const unsigned char *)set.end - 1;
  bool inverted = *at == '^', found = false;
  for (at += inverted; at < last && !found;) {
    bool is_class = *at == '%', is_range = !is_class && at[1] == '-' && at + 2 < last;
    found = is_class ? in_class(byte, at[1]) : at[0] <= byte && byte <= at[is_range ? 2 : 0];
    at += is_class ? 2 : is_range ? 3 : 1;
  }
  return found != inverted;
}

/* Its end is NULL if it is malformed. */
static Item item_at(Matcher *m, const char *start) {
  const char *at = start + 1;
  if (*start == '%') return (Item){start, at < m->pattern_end ? at + 1 : malformed(m)};
  if (*start != '[') return (Item){start, at};
  at += *at == '^';
  do { /* A ] that comes first is a member. */
    if (at == m->pattern_end) return (Item){start, malformed(m)};
    at += *at == '%' && at + 1 < m->pattern_end ? 2 : 1;
  } while (*at != ']');
  m->search->steps -= (at - start) / 4;
  return (Item){start, at + 1};
}

static bool item_takes(const Matcher *m, Item item, const char *at) {
  m->search->steps -= 1 + (item.end - item.start) / 4;
  if (at >= m->subject_end || m->search->steps < 0) return false;
  int byte = (unsigned char)*at;
  if (*item.start == '%') return in_class(byte, (unsigned char)item.start[1]);
  if (*item.start == '[') return in_set(byte, item);
  return *item.start == '.' || *item.start == *at;
}

/* These give where the match of the rest of the pattern ends, or NULL. */
static const char *match(Matcher *m, const char *at, const char *pattern);

static const char *match_longest(Matcher *m, const char *at, Item item) {
  size_t count = 0;
  while (item_takes(m, item, at + count)) count++;
  const char *end = NULL;
  do end = match(m, at + count, item.end + 1);
  while (!end && count-- > 0 && !must_stop(m));
  return end;
}

static const char *match_shortest(Matcher *m, const char *at, Item item) {
  for (;; at++) {
    const char *end = match(m, at, item.end + 1);
    if (end || must_stop(m) || !item_takes(m, item, at)) return end;
  }
}

static const char *match_opening(Matcher *m, const char *at, const char *pattern) {
  if (m->capture_count == MOST_CAPTURES) return malformed(m);
  bool is_position = pattern[1] == ')';
  m->captures[m->capture_count++] = (Capture){at, is_position ? POSITION : STILL_OPEN};
  const char *end = match(m, at, pattern + 1 + is_position);
  m->capture_count -= !end;
  return end;
}

static const char *match_closing(Matcher *m, const char *at, const char *pattern) {
  int open = m->capture_count - 1;
  while (open >= 0 && m->captures[open].length != STILL_OPEN) open--;
  if (open < 0) return malformed(m);
  m->captures[open].length = at - m->captures[open].start;
  const char *end = match(m, at, pattern + 1);
  if (!end) m->captures[open].length = STILL_OPEN;
  return end;
}

/* These three never backtrack. Each takes what follows the %, and moves `*pattern` past it. */

static const char *take_balanced(Matcher *m, const char *at, const char **pattern) {
  if (m->pattern_end - *pattern < 3) return malformed(m);
  char opener = (*pattern)[1], closer = (*pattern)[2];
  *pattern += 3;
  if (*at != opener) return NULL;
  for (size_t open = 1; ++at < m->subject_end; m->search->steps--) {
    if (*at == closer && --open == 0) return at + 1;
    open += *at != closer && *at == opener;
  }
  return NULL;
}

static const char *take_frontier(Matcher *m, const char *at, const char **pattern) {
  if ((*pattern)[1] != '[') return malformed(m);
  Item set = item_at(m, *pattern + 1);
  *pattern = set.end;
  int before = at == m->search->subject ? 0 : (unsigned char)at[-1];
  return set.end && !in_set(before, set) && in_set((unsigned char)*at, set) ? at : NULL;
}

static const char *take_again(Matcher *m, const char *at, const char **pattern) {
  int index = *(*pattern)++ - '1';
  if (index < 0 || index >= m->capture_count || m->captures[index].length == STILL_OPEN)
    return malformed(m);
  Capture capture = m->captures[index];
  if (capture.length == POSITION || capture.length > m->subject_end - at) return NULL;
  m->search->steps -= capture.length / BYTES_PER_STEP;
  return memcmp(capture.start, at, (size_t)capture.length) == 0 ? at + capture.length : NULL;
}

static const char *match_items(Matcher *m, const char *at, const char *pattern) {
  for (; at && pattern < m->pattern_end && !must_stop(m); m->search->steps--) {
    if (*pattern == '(') return match_opening(m, at, pattern);
    if (*pattern == ')') return match_closing(m, at, pattern);
    if (*pattern == '$' && pattern + 1 == m->pattern_end) return at == m->subject_end ? at : NULL;
    int escape = *pattern == '%' ? (unsigned char)pattern[1] : 0;
    if (escape == 'b' || escape == 'f' || isdigit(escape)) {
      pattern++;
      at = (escape == 'b'   ? take_balanced
            : escape == 'f' ? take_frontier
                            : take_again)(m, at, &pattern);
      continue;
    }
    Item item = item_at(m, pattern);
    if (!item.end) return NULL;
    char repeat = *item.end;
    bool taken = item_takes(m, item, at),
         is_optional = repeat == '*' || repeat == '-' || repeat == '?';
    if (taken && repeat == '-') return match_shortest(m, at, item);
    if (taken && (repeat == '*' || repeat == '+'))
      return match_longest(m, at + (repeat == '+'), item);
    const char *end = taken && repeat == '?' ? match(m, at + 1, item.end + 1) : NULL;
    if (end) return end;
    if (!is_optional) at = taken ? at + 1 : NULL;
    pattern = item.end + is_optional;
  }
  return must_stop(m) ? NULL : at;
}

static const char *match(Matcher *m, const char *at, const char *pattern) {
  m->search->steps--;
  if (m->depth == DEEPEST) return malformed(m);
  m->depth++;
  const char *end = match_items(m, at, pattern);
  m->depth--;
  return end;
}

/* Lua skips to each copy of the first byte, and compares from there. */
static bool search_plain(PatternSearch *search) {
  size_t length = search->pattern_length;
  while (length > 0 && search->at + length <= search->subject_length && search->steps >= 0) {
    const char *from = search->subject + search->at,
               *first =
                   memchr(from, *search->pattern, search->subject_length - search->at - length + 1);
    size_t skipped = first ? (size_t)(first - from) : search->subject_length - search->at, same = 0;
    while (first && same < length && first[same] == search->pattern[same]) same++;
    search->steps -= (int64_t)(1 + skipped / BYTES_PER_STEP + same / 4);
    search->at += skipped + (same == length ? length : 1);
    if (same == length) return true;
  }
  return length == 0 && search->at <= search->subject_length;
}

bool pattern_search_next(PatternSearch *search) {
  if (search->is_plain) return search_plain(search);
  Matcher m = {.search = search,
               .subject_end = search->subject + search->subject_length,
               .pattern_end = search->pattern + search->pattern_length};
  for (size_t from = search->at; from <= search->subject_length && !must_stop(&m); from++) {
    m.capture_count = 0;
    const char *end = match(&m, search->subject + from, search->pattern);
    if (end && !(search->follows && end == search->subject + search->at)) {
      search->at = (size_t)(end - search->subject);
      return search->follows = true;
    }
    if (search->is_anchored) break;
  }
  return false;
}
