#include "scene/unsaved.h"

#include "param/json.h"
#include "scene/absent.h"
#include "scene/amendments.h"

#include <string.h>

ConsoleMark unsaved_begin_line(World *world) {
  ConsoleMark mark = {world->counter, NEW(bool, world->declarations.count)};
  for (int i = 0; i < world->declarations.count; i++)
    mark.had[i] = world_find(world, world->declarations.items[i].name) != NULL;
  world->in_console = true;
  return mark;
}

void unsaved_end_line(World *world, ConsoleMark mark) {
  world->in_console = false;
  ARRAY_EACH (each, &world->objects) {
    Object *object = *each;
    object->is_consoles |= object->serial > mark.counter && object->maker == BY_SCRIPT;
    for (Slot *slot = object->slots; slot < object->slots + object->type->params.count; slot++)
      if (slot->order > mark.counter && slot->writer == BY_SCRIPT)
        slot->typed = value_hash(&slot->value, 0);
  }
  for (int i = 0; i < world->declarations.count; i++) {
    Declaration *declaration = &world->declarations.items[i];
    const Object *object = world_find(world, declaration->name);
    if (mark.had[i] && (!object || (object->serial > mark.counter && object->maker == BY_DEFAULT)))
      declaration->is_removed_in_console = true;
  }
  free(mark.had);
}

/* Whether it holds what the console gave it, or has moved on from there, and the files differ. */
static bool holds_typed_value(const Param *param, const Slot *slot) {
  return slot->typed && (param->moves || slot->typed == value_hash(&slot->value, 0)) &&
         !value_equal(&slot->value, &slot->loaded);
}

static void list_object(const Object *object, UnsavedList *list) {
  if (object->is_consoles)
    ARRAY_PUSH(list, (Unsaved){UNSAVED_CONSOLE_MADE, object->name, .object = object});
  for (int i = 0; i < object->type->params.count; i++) {
    const Param *param = &object->type->params.rows[i];
    const Slot *slot = &object->slots[i];
    if (slot->is_tuned)
      ARRAY_PUSH(list, (Unsaved){object->maker == BY_SCRIPT ? UNSAVED_SCRIPTED : UNSAVED_TUNED,
                                 object->name, param->name, &slot->tuned, object});
    else if (!object->is_consoles && holds_typed_value(param, slot))
      ARRAY_PUSH(list,
                 (Unsaved){UNSAVED_CONSOLE_SET, object->name, param->name, &slot->value, object});
  }
}

UnsavedList unsaved_list(const World *world) {
  UnsavedList list = {0};
  VALUE_EACH (amendment, &world->amendments)
    ARRAY_PUSH(&list,
               (Unsaved){UNSAVED_AMENDMENT, amendment_read(amendment).object, .value = amendment});
  ARRAY_EACH (object, &world->objects) list_object(*object, &list);
  ARRAY_EACH (absent, &world->absent) {
    if (absent_is_waiting(world, absent))
      ARRAY_PUSH(&list, (Unsaved){UNSAVED_ABSENT, absent->object, absent->param,
                                  &absent->slot.tuned, NULL});
  }
  ARRAY_EACH (declaration, &world->declarations) {
    if (!declaration->is_removed_in_console) continue;
    const Object *object = world_find(world, declaration->name);
    if (!object || object->maker == BY_DEFAULT)
      ARRAY_PUSH(&list, (Unsaved){.kind = UNSAVED_CONSOLE_REMOVED, .name = declaration->name});
  }
  return list;
}

int unsaved_count(const World *world) {
  UnsavedList list = unsaved_list(world);
  int count = list.count;
  ARRAY_FREE(&list);
  return count;
}

static void explain_amendment(Amendment amendment, Report *notes) {
  const char *name = amendment.object;
  if (amendment.name)
    report_error(notes, NOWHERE, "%s is renamed %s", name, amendment.name);
  else if (amendment.param && amendment.to)
    report_error(notes, NOWHERE, "%s.%s = %s", name, amendment.param,
                 json_quote(amendment.to).text);
  else if (amendment.param)
    report_error(notes, NOWHERE, "%s.%s leaves the file", name, amendment.param);
  else
    report_error(notes, NOWHERE, "%s is %s", name, amendment_adds(amendment) ? "added" : "deleted");
}

void unsaved_explain(const Unsaved *unsaved, Report *notes) {
  const char *name = unsaved->name, *param = unsaved->param;
  Quoted value = unsaved->value ? json_quote(unsaved->value) : (Quoted){0};
  if (unsaved->kind == UNSAVED_TUNED)
    report_error(notes, NOWHERE, "%s.%s = %s", name, param, value.text);
  else if (unsaved->kind == UNSAVED_AMENDMENT && unsaved->value)
    explain_amendment(amendment_read(unsaved->value), notes);
  else if (unsaved->kind == UNSAVED_SCRIPTED && !unsaved->object->is_consoles)
    report_error(notes, unsaved->object->place,
                 "this line makes \"%s\", so it is not saved; put %s = %s there", name, param,
                 value.text);
  else if (unsaved->kind == UNSAVED_SCRIPTED)
    report_error(notes, NOWHERE, "%s.%s = %s is not saved, because the console made \"%s\"", name,
                 param, value.text, name);
  else if (unsaved->kind == UNSAVED_ABSENT)
    report_error(notes, NOWHERE, "%s.%s = %s is not saved, because the scene does not have it now",
                 name, param, value.text);
  else if (unsaved->kind == UNSAVED_CONSOLE_SET)
    report_error(notes, NOWHERE, "%s.%s = %s is not saved, because it was set in the console", name,
                 param, value.text);
  else
    report_error(notes, NOWHERE, "the console %s \"%s\", which is not saved",
                 unsaved->kind == UNSAVED_CONSOLE_MADE ? "made" : "removed", name);
}

static void describe_value(const Unsaved *unsaved, Text *text) {
  Text json = {0};
  json_write(unsaved->value, &json);
  for (const char *quote; (quote = strchr(json.data, '\''));)
    text_splice(&json, (size_t)(quote - json.data), 1, "\\u0027");
  text_printf(text, SET_OPTION " '%s.%s=%s'", unsaved->name, unsaved->param, json.data);
  text_free(&json);
}

static void describe_object(const Object *object, Text *text) {
  text_printf(text, "\"%s\": {\"type\": \"%s\"", object->name, object->type->name);
  for (int i = 0; i < object->type->params.count; i++) {
    if (object->slots[i].writer == BY_DEFAULT) continue;
    text_printf(text, ", \"%s\": ", object->type->params.rows[i].name);
    json_write(&object->slots[i].value, text);
  }
  text_put(text, "}");
}

static void describe_amendment(Amendment amendment, Text *text) {
  const Value none = {0}, *value = amendment.to ? amendment.to : &none;
  if (amendment.name) {
    text_printf(text, "\"%s\" is renamed \"%s\"", amendment.object, amendment.name);
  } else if (amendment.param) {
    describe_value(&(Unsaved){.name = amendment.object, amendment.param, value}, text);
  } else if (!amendment.to && amendment_adds(amendment)) {
    text_printf(text, "\"%s\" is no longer removed", amendment.object);
  } else {
    json_write_key(amendment.object, text);
    json_write(value, text);
  }
}

void unsaved_describe(const World *world, Text *text) {
  UnsavedList list = unsaved_list(world);
  ARRAY_EACH (unsaved, &list) {
    text_put(text, "  ");
    if (unsaved->value && unsaved->kind == UNSAVED_AMENDMENT)
      describe_amendment(amendment_read(unsaved->value), text);
    else if (unsaved->value)
      describe_value(unsaved, text);
    else if (unsaved->object)
      describe_object(unsaved->object, text);
    else
      text_printf(text, "\"%s\": null", unsaved->name);
    text_put(text, "\n");
  }
  ARRAY_FREE(&list);
}
