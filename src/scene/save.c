#include "scene/save.h"

#include "param/json_edit.h"

#include <string.h>

int scene_count_unsaved(const World *world) {
  int count = 0;
  ARRAY_EACH (object, &world->objects) {
    for (int i = 0; i < (*object)->type->params.count; i++) count += (*object)->slots[i].is_tuned;
  }
  return count;
}

void scene_describe_unsaved(const World *world, Text *text) {
  ARRAY_EACH (each, &world->objects) {
    const Object *object = *each;
    for (int i = 0; i < object->type->params.count; i++) {
      if (!object->slots[i].is_tuned) continue;
      Text json = {0};
      json_write(&object->slots[i].tuned, &json);
      for (const char *quote; (quote = strchr(json.data, '\''));)
        text_splice(&json, (size_t)(quote - json.data), 1, "\\u0027");
      text_printf(text, "  " SET_OPTION " '%s.%s=%s'\n", object->name,
                  object->type->params.rows[i].name, json.data);
      text_free(&json);
    }
  }
}

static bool write_value(Text *text, const Object *object, const char *key, const Value *value,
                        const char *path, Report *notes) {
  return json_edit(text, (const char *[]){"objects", object->name, key}, 3, value, path, notes);
}

/* Returns how many values it wrote, or -1. */
static int write_object(Text *text, const Object *object, const char *path, Report *notes) {
  int count = 0;
  for (int i = 0; i < object->type->params.count; i++) {
    const Slot *slot = &object->slots[i];
    const char *name = object->type->params.rows[i].name;
    if (!slot->is_tuned) continue;
    if (object->maker == BY_SCRIPT) {
      report_error(notes, object->place,
                   "this line makes \"%s\", so it was not saved; put %s = %s there", object->name,
                   name, json_quote(&slot->tuned).text);
      continue;
    }
    Value type = value_string(object->type->name);
    bool written =
        (object->maker != BY_DEFAULT || write_value(text, object, "type", &type, path, notes)) &&
        write_value(text, object, name, &slot->tuned, path, notes);
    value_free(&type);
    if (!written) return -1;
    if (slot->script_place.file)
      report_error(notes, slot->script_place,
                   "this line sets %s.%s, and will override the saved value", object->name, name);
    if (slot->loaded_writer == BY_SET)
      report_error(notes, NOWHERE, SET_OPTION " gives %s.%s, and will override the saved value",
                   object->name, name);
    count++;
  }
  return count;
}

void scene_release_pins(World *world) {
  ARRAY_EACH (each, &world->objects) {
    for (int i = 0; (*each)->maker != BY_SCRIPT && i < (*each)->type->params.count; i++) {
      Slot *slot = &(*each)->slots[i];
      if (slot->is_tuned && slot->writer == BY_PANEL)
        slot->writer = slot->loaded_writer == BY_SET ? BY_SET : BY_FILE;
      slot->is_tuned = false;
    }
  }
}

static bool is_unchanged(const World *world, const char *path, Report *notes) {
  return file_stamps_equal(world->stamp, file_stamp(path)) ||
         report_error(notes, (Place){.file = path},
                      "nothing was saved, because the file has been edited since it last loaded; "
                      "save again once it has");
}

int scene_save(World *world, const char *path, Report *notes) {
  Text text = {0};
  if (!is_unchanged(world, path, notes) ||
      !file_read_within(path, world_limits(world), LIMIT_TEXT_FILE, &text, notes))
    return -1;
  Encoding encoding = text_decode(&text);
  int total = 0;
  for (int i = 0; total >= 0 && i < world->objects.count; i++) {
    int count = write_object(&text, world->objects.items[i], path, notes);
    total = count < 0 ? -1 : total + count;
  }
  text_encode(&text, encoding);
  if (total > 0 &&
      !(is_unchanged(world, path, notes) && file_write(path, text.data, text.length, notes)))
    total = -1;
  if (total > 0) scene_release_pins(world);
  text_free(&text);
  return total;
}
