#include "world/type.h"

#include "param/json.h"
#include "world/noun.h"

#include <string.h>

unsigned type_roles(const ObjectType *type) {
  return (type->body.position ? ROLE_BODY : 0U) | (type->ground.at ? ROLE_GROUND : 0U) |
         (type->water.height ? ROLE_WATER : 0U) | (type->flow.velocity ? ROLE_FLOW : 0U) |
         (type->path.at ? ROLE_PATH : 0U) | (type->obstacle.balls ? ROLE_OBSTACLE : 0U);
}

char *type_describe_roles(TypeList types, unsigned roles) {
  int left = 0;
  for (int i = 0; i < types.count; i++) left += (type_roles(types.items[i]) & roles) != 0;
  Text text = {0};
  text_put(&text, "");
  for (int i = 0; i < types.count; i++) {
    if (!(type_roles(types.items[i]) & roles)) continue;
    left--;
    text_printf(&text, "%s%s", noun_of(types.items[i]->name).text,
                left > 1    ? ", "
                : left == 1 ? " or "
                            : "");
  }
  return text.data;
}

const ObjectType *type_find(TypeList types, const Value *name, Place place, Report *report) {
  Suggestion suggestion = {.typed = name && name->string ? name->string : ""};
  Text all = {0};
  for (int i = 0; i < types.count; i++)
    if (strcmp(types.items[i]->name, suggestion.typed) == 0) return types.items[i];
  for (int i = 0; i < types.count; i++) {
    suggestion_offer(&suggestion, types.items[i]->name);
    text_printf(&all, "%s%s", i ? ", " : "", types.items[i]->name);
  }
  if (!name)
    report_error(report, place, "an object needs a \"type\", one of: %s", all.data);
  else if (suggestion_is_close(&suggestion))
    report_error(report, place_of_value(place, name), "there is no type %s%s",
                 json_quote(name).text, suggestion_hint(&suggestion));
  else
    report_error(report, place_of_value(place, name), "there is no type %s; the types are: %s",
                 json_quote(name).text, all.data);
  text_free(&all);
  return NULL;
}
