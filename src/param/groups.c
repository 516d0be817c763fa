#include "param/groups.h"

#include <assert.h>

static const Param *heading_row(const ParamTable *table, int index) {
  while (index >= 0 && !table->rows[index].group) index--;
  return index < 0 ? NULL : &table->rows[index];
}

const char *param_group(const ParamTable *table, int index) {
  const Param *row = heading_row(table, index);
  return row ? row->group : NULL;
}

bool param_groups_equal(const char *a, const char *b) {
  return a && b ? strcmp(a, b) == 0 : a == b;
}

void param_order(const ParamTable *table, int *order) {
  for (int i = 0; i < table->count; i++) {
    int at = i;
    while (at > 0 && !param_groups_equal(param_group(table, order[at - 1]), param_group(table, i)))
      at--;
    if (at == 0) at = i;
    memmove(order + at + 1, order + at, (size_t)(i - at) * sizeof *order);
    order[at] = i;
  }
}

static bool is_among(const char *choice, const char *choices) {
  for (; choice && *choices != ' ' && *choices; choices += strcspn(choices, "| ")) {
    size_t length = strcspn(++choices, "| ");
    if (length == strlen(choice) && strncmp(choices, choice, length) == 0) return true;
  }
  return false;
}

bool param_condition_holds(const ParamTable *table, const char *condition, RowReader reader) {
  for (const char *at = condition; at && *at; at += strspn(at, " ")) {
    bool is_wanted = *at != '!';
    at += !is_wanted;
    int length = (int)strcspn(at, "= ");
    char name[80];
    snprintf(name, sizeof name, "%.*s", length, at);
    int index = param_find(table, name);
    assert(index >= 0);
    const Value *value = reader.read(reader.context, index);
    bool holds = at[length] == '=' ? is_among(value->string, at + length)
                                   : value->number != 0 || value->string || value->count ||
                                         (value->kind == VALUE_ARRAY &&
                                          strcmp(table->rows[index].initial, "null") == 0);
    if (holds != is_wanted) return false;
    at += strcspn(at, " ");
  }
  return true;
}

bool param_applies(const ParamTable *table, int index, RowReader reader) {
  const Param *heading = heading_row(table, index);
  return param_condition_holds(table, table->rows[index].when, reader) &&
         (!heading || param_condition_holds(table, heading->group_when, reader));
}
