/* The "did you mean" of text.h. */
#include "base/text.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { COMPARED_LETTERS = 48 };

static int least(int a, int b) { return a < b ? a : b; }

/* Edits between two names, ignoring case. Swapping two neighbours is one edit (Damerau 1964). */
static int edit_distance(const char *a, const char *b) {
  int rows = (int)strnlen(a, COMPARED_LETTERS), columns = (int)strnlen(b, COMPARED_LETTERS);
  int cost[COMPARED_LETTERS + 1][COMPARED_LETTERS + 1];
  for (int i = 0; i <= rows; i++) cost[i][0] = i;
  for (int j = 0; j <= columns; j++) cost[0][j] = j;
  for (int i = 1; i <= rows; i++) {
    for (int j = 1; j <= columns; j++) {
      bool differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
      cost[i][j] = least(cost[i - 1][j - 1] + differ, least(cost[i - 1][j], cost[i][j - 1]) + 1);
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
        cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
    }
  }
  return cost[rows][columns];
}

void suggestion_offer(Suggestion *suggestion, const char *name) {
  int distance = edit_distance(suggestion->typed, name);
  /* "speed" is nearer to "max_speed" than its four edits say. */
  if (strnlen(suggestion->typed, 3) > 2 && strstr(name, suggestion->typed))
    distance = least(distance, 2);
  bool better = suggestion->offers++ == 0 || distance < suggestion->distance ||
                (distance == suggestion->distance && strcmp(name, suggestion->best) < 0);
  if (!better) return;
  suggestion->distance = distance;
  snprintf(suggestion->best, sizeof suggestion->best, "%s", name);
}

bool suggestion_is_close(const Suggestion *suggestion) {
  return suggestion->offers > 0 &&
         suggestion->distance <= 1 + (int)strnlen(suggestion->typed, COMPARED_LETTERS) / 3;
}

const char *suggestion_hint(Suggestion *suggestion) {
  if (suggestion->offers == 0) return "";
  if (suggestion_is_close(suggestion))
    snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean \"%s\"?", suggestion->best);
  else
    snprintf(suggestion->hint, sizeof suggestion->hint, "; the nearest name is \"%s\"",
             suggestion->best);
  return suggestion->hint;
}
