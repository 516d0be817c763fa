#include "scene/save.h"

#include "base/random.h"
#include "param/json_edit.h"
#include "scene/amendments.h"
#include "scene/unsaved.h"

/* Whether the parameter would have this value if the file said nothing of it. */
static bool goes_without_saying(const Object *object, int index, const Value *value) {
  const ParamTable *table = &object->type->params;
  const Param *param = &table->rows[index];
  const Value *inherited = inherited_value(object->world, object->name, param->name, NULL);
  if (inherited) return param->kind != PARAM_FILE && value_equal(inherited, value);
  Writer chooser = object->slots->writer;
  if (!param->initial || (param_has_presets(table) && (chooser == BY_SCRIPT || chooser == BY_SET)))
    return false;
  Value usual = param_default(table, param, object->params);
  /* Under presets the first row decides the rest, so a value that is left out would follow it. */
  bool is_usual = value_equal(&usual, value) &&
                  (index == 0 || !param_has_presets(table) || value->kind == VALUE_NULL);
  value_free(&usual);
  return is_usual;
}

const Value *saved_value(const Object *object, int index) {
  const Slot *slot = &object->slots[index];
  const Value *written = value_get(value_get(scene_objects(object->world), object->name),
                                   object->type->params.rows[index].name);
  if (!slot->is_tuned) return written;
  bool is_spared = (!written || slot->tuned.kind == VALUE_NULL) &&
                   goes_without_saying(object, index, &slot->tuned);
  return is_spared ? NULL : &slot->tuned;
}

Value amendments_for_tuning(const Object *object) {
  Value list = {.kind = VALUE_ARRAY};
  const Value *entry = value_get(scene_objects(object->world), object->name);
  for (int i = 0; object->maker != BY_SCRIPT && i < object->type->params.count; i++) {
    const char *param = object->type->params.rows[i].name;
    const Value *from = value_get(entry, param), *to = saved_value(object, i);
    if (from == to || (from && to && value_equal(from, to))) continue;
    value_push(&list, NULL, amendment_write((Amendment){object->name, NULL, param, from, to}));
  }
  return list;
}

void scene_amend_with_tuning(World *world) {
  ARRAY_EACH (object, &world->objects) {
    Value list = amendments_for_tuning(*object);
    VALUE_EACH (amendment, &list) {
      amendment_apply(amendment_read(amendment), &world->documents.items->objects, true);
      amendments_add(&world->amendments, amendment);
    }
    value_free(&list);
  }
}

void scene_release_pins(World *world) {
  ARRAY_EACH (each, &world->objects) {
    for (int i = 0; (*each)->maker != BY_SCRIPT && i < (*each)->type->params.count; i++) {
      Slot *slot = &(*each)->slots[i];
      if (slot->is_tuned && slot->writer == BY_PANEL)
        slot->writer = slot->loaded_writer == BY_SET ? BY_SET : BY_FILE;
      if (slot->is_tuned) slot->typed = 0;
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

/* What one save is making of the file. */
typedef struct Saving {
  const World *world;
  const char *path;
  Report *notes;
  Original original;
  Value objects; /* What the file is to say. */
  int count;
} Saving;

static Value objects_in(const Saving *saving, const Text *text) {
  Value root = {0};
  json_parse(saving->path, text->data, text->length, &root, saving->notes);
  const Value *objects = value_get(&root, "objects");
  Value copy = objects ? value_copy(objects) : (Value){.kind = VALUE_OBJECT};
  value_free(&root);
  return copy;
}

static void take_amendments(Saving *saving) {
  VALUE_EACH (each, &saving->world->amendments) {
    Amendment amendment = amendment_read(each);
    if (amendment_apply(amendment, &saving->objects,
                        scene_gives(saving->world, amendment.object))) {
      saving->count++;
      if (!amendment.param) amendments_add(&saving->original.amendments, each);
    } else {
      report_error(saving->notes, NOWHERE,
                   "the file has come to say something else of \"%s\", so this is left out:",
                   amendment.object);
      unsaved_explain(&(Unsaved){UNSAVED_AMENDMENT, .value = each}, saving->notes);
    }
  }
}

static void take_tuning(Saving *saving) {
  ARRAY_EACH (object, &saving->world->objects) {
    Value list = amendments_for_tuning(*object);
    VALUE_EACH (each, &list) amendment_apply(amendment_read(each), &saving->objects, true);
    value_free(&list);
  }
}

static bool write_key(const Saving *saving, Text *text, const char *object, const char *param,
                      const Value *value) {
  return json_edit(text, (const char *[]){"objects", object, param}, param ? 3 : 2, value,
                   saving->path, saving->notes);
}

/* Renames and deletes are made one by one, since comparing cannot tell the two apart. */
static bool write_names(const Saving *saving, Text *text) {
  bool written = true;
  VALUE_EACH (each, &saving->original.amendments) {
    Amendment amendment = amendment_read(each);
    if (amendment.name)
      written = written && json_rename(text, (const char *[]){"objects", amendment.object}, 2,
                                       amendment.name, saving->path, saving->notes);
    else if (!amendment.to)
      written = written && write_key(saving, text, amendment.object, NULL, NULL);
  }
  return written;
}

/* `name` is that of the object whose keys these are, or NULL if they are the objects. */
static bool write_differences(const Saving *saving, Text *text, const char *name, const Value *old,
                              const Value *wanted) {
  bool written = true;
  VALUE_EACH (member, wanted) {
    const Value *was = value_get(old, member->key);
    if (!written || (was && value_equal(was, member))) continue;
    if (!name && was && was->kind == VALUE_OBJECT && member->kind == VALUE_OBJECT)
      written = write_differences(saving, text, member->key, was, member);
    else
      written =
          write_key(saving, text, name ? name : member->key, name ? member->key : NULL, member);
  }
  VALUE_EACH (member, old) {
    /* An entry goes with its last key, but one that was typed with none stays. */
    bool is_bare = !name && member->kind == VALUE_OBJECT && !member->count;
    if (written && !is_bare && !value_get(wanted, member->key))
      written = write_key(saving, text, name ? name : member->key, name ? member->key : NULL, NULL);
  }
  return written;
}

static bool write_text(const Saving *saving, Text *text) {
  text_add(text, saving->original.text.data, saving->original.text.length);
  if (!write_names(saving, text)) return false;
  Value old = objects_in(saving, text);
  bool written = write_differences(saving, text, NULL, &old, &saving->objects);
  value_free(&old);
  return written;
}

static bool write_file(Saving *saving, Encoding encoding) {
  Text text = {0};
  bool written = write_text(saving, &text);
  saving->original.written = hash_string(0, text.data);
  written = written &&
            (text_encode(&text, encoding) ||
             report_error(saving->notes, (Place){.file = saving->path},
                          "nothing was saved, because the file or a value has a broken letter, "
                          "which UTF-16 cannot hold; save the file as UTF-8")) &&
            is_unchanged(saving->world, saving->path, saving->notes) &&
            file_write(saving->path, text.data, text.length, saving->notes);
  text_free(&text);
  return written;
}

static void explain(const Unsaved *unsaved, Report *notes) {
  if (!unsaved_can_be_saved(unsaved)) unsaved_explain(unsaved, notes);
  if (unsaved->kind != UNSAVED_TUNED) return;
  const Slot *slot = world_slot(unsaved->object->world, unsaved->name, unsaved->param);
  if (slot->script_place.file)
    report_error(notes, slot->script_place,
                 "this line sets %s.%s, and will override the saved value", unsaved->name,
                 unsaved->param);
  if (slot->loaded_writer == BY_SET)
    report_error(notes, NOWHERE, SET_OPTION " gives %s.%s, and will override the saved value",
                 unsaved->name, unsaved->param);
}

void original_free(Original *original) {
  text_free(&original->text);
  value_free(&original->amendments);
}

static Original original_of(const Text *text, const Original *known) {
  bool is_ours = known && known->text.data && known->written == hash_string(0, text->data);
  Original original = {.amendments = is_ours ? value_copy(&known->amendments) : (Value){0}};
  text_put(&original.text, is_ours ? known->text.data : text->data);
  return original;
}

int scene_save(World *world, const char *path, Original *original, Report *notes) {
  Text text = {0};
  const Mount *pack = &world->host->sources.pack;
  if (mount_holds(pack, path)) {
    report_error(notes, (Place){.file = pack->path},
                 "nothing was saved, because the player never changes a pack; unzip it and play "
                 "the folder, giving it the " SET_OPTION " options that quitting prints");
    return -1;
  }
  if (!is_unchanged(world, path, notes) ||
      !file_read_within(path, world_limits(world), LIMIT_TEXT_FILE, &text, notes))
    return -1;
  Encoding encoding = text_decode(&text);
  Saving saving = {world, path, notes, .original = original_of(&text, original)};
  saving.objects = objects_in(&saving, &text);
  take_amendments(&saving);
  take_tuning(&saving);
  UnsavedList list = unsaved_list(world);
  ARRAY_EACH (unsaved, &list) saving.count += unsaved->kind == UNSAVED_TUNED;
  if (saving.count > 0 && !write_file(&saving, encoding)) saving.count = -1;
  ARRAY_EACH (unsaved, &list) {
    if (saving.count >= 0) explain(unsaved, notes);
  }
  ARRAY_FREE(&list);
  if (saving.count >= 0) value_replace(&world->amendments, (Value){0});
  if (saving.count > 0) {
    value_replace(&world->documents.items->objects, value_copy(&saving.objects));
    scene_release_pins(world);
  }
  if (saving.count > 0 && original) {
    original_free(original);
    *original = saving.original;
  } else {
    original_free(&saving.original);
  }
  value_free(&saving.objects);
  text_free(&text);
  return saving.count;
}
