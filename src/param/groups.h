/* How the panel and the reference arrange a table: its groups, and the rows that have no effect as
 * things stand.
 *
 * A condition is words with spaces between them, all of which must hold. Each is about another row:
 * `file` holds if that is given, and is not 0, false or a list that is as empty as its default;
 * `look=fish|shark` if it is one of those choices; and a `!` in front says the opposite. */
#pragma once

#include "param/param.h"

/* The heading of a row, or NULL if it comes before the first. */
const char *param_group(const ParamTable *table, int index);
/* Fills `order` with the rows' indices, group by group, as each group first comes. */
void param_order(const ParamTable *table, int *order);
bool param_groups_equal(const char *a, const char *b);

/* Gives the value of a row. */
typedef struct RowReader {
  const Value *(*read)(const void *context, int index);
  const void *context;
} RowReader;

/* NULL holds. */
bool param_condition_holds(const ParamTable *table, const char *condition, RowReader reader);
bool param_applies(const ParamTable *table, int index, RowReader reader);
