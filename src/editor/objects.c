#include "editor/objects.h"

#include "base/random.h"
#include "editor/files.h"
#include "editor/references.h"
#include "scene/scene_file.h"

#include <ctype.h>

static bool is_taken(const World *world, const char *name) {
  return world_find(world, name) || value_get(scene_objects(world), name) ||
         scene_inherits(world, name) || ARRAY_FIND(&world->declarations, name, &(int){0});
}

bool editor_check_name(const World *world, const char *name, Report *report) {
  const Object *holder = world_find(world, name);
  if (!param_is_name(name))
    return report_error(report, NOWHERE,
                        "A name has up to 64 letters, digits and _, and no digit first.");
  if (holder)
    return report_error(report, NOWHERE, "\"%s\" is taken: it names this scene's %s.", name,
                        holder->type->name);
  return !is_taken(world, name) ||
         report_error(report, NOWHERE,
                      "\"%s\" is taken: the files have an object of that name, which is removed.",
                      name);
}

bool editor_check_owned(const Object *object, Report *report) {
  if (object->is_consoles)
    return report_error(report, NOWHERE, "The console made \"%s\", so no file has it.",
                        object->name);
  if (object->maker == BY_SCRIPT)
    return report_error(report, object->place, "this line makes \"%s\", so change it there",
                        object->name);
  return object->maker != BY_DEFAULT ||
         report_error(report, NOWHERE,
                      "Every scene has a %s, and this is the one that it is given.",
                      object->type->name);
}

/* Two woods of one seed would have their trunks in the same places. */
static bool is_seed(const World *world, const char *name) {
  ARRAY_EACH (object, &world->objects) {
    if ((*object)->seed == hash_string(world->seed, name)) return true;
  }
  return false;
}

/* The stem made fit for a name, with the lowest number after it that leaves it free. */
static char *free_name(const World *world, const char *stem) {
  const int longest_stem = 56;
  char *base =
      text_format("%s%.*s", isdigit((unsigned char)stem[0]) ? "_" : "", longest_stem, stem);
  for (char *at = base; *at; at++)
    if ((unsigned char)*at > 127 || !isalnum((unsigned char)*at)) *at = '_';
  char *name = memory_string(base[0] ? base : "_");
  size_t length = strlen(base);
  while (length > 1 && isdigit((unsigned char)base[length - 1])) length--;
  for (int number = 2; is_taken(world, name) || is_seed(world, name); number++) {
    free(name);
    name = text_format("%.*s%d", (int)length, base, number);
  }
  free(base);
  return name;
}

/* Says that it is done, or else why not. Takes `done` over. */
static bool conclude(Editor *editor, bool made, char *done, Report *report) {
  editor_say(editor, !made, "%s", made ? done : "");
  editor_note(editor, report);
  free(done);
  return made;
}

bool editor_add(Editor *editor, const char *stem, const Value *entry) {
  char *name = free_name(editor_world(editor), stem);
  Changes plan = {0};
  Report report = {0};
  plan_amendment(&plan, (Amendment){name, .to = entry});
  bool made = history_carry_out(&editor->history, &plan, &report);
  if (made) editor_select(editor, name, NULL, NO_ITEM);
  conclude(editor, made, text_format("Added \"%s\".", name), &report);
  free(name);
  return made;
}

/* What the scenes that this one extends say of a key, as this one would have to say it. */
static Value inherited_copy(const Object *object, const char *key) {
  const char *file = NULL;
  const Value *value = inherited_value(object->world, object->name, key, &file);
  int index = param_find(&object->type->params, key);
  if (!value || !value->string || index < 0 || object->type->params.rows[index].kind != PARAM_FILE)
    return value ? value_detached(value) : (Value){0};
  char *name = files_rename(object->world, file, value->string);
  Value copy = value_string(name);
  free(name);
  return copy;
}

static void inherit_key(const Object *object, const char *key, Value *entry) {
  const Value *own = value_get(scene_objects(object->world), object->name);
  Value value = key && !value_get(own, key) ? inherited_copy(object, key) : (Value){0};
  if (value.kind != VALUE_NULL && !value_get(entry, key))
    value_push(entry, key, value);
  else
    value_free(&value);
}

/* The entry that the object would need under any other name, with the panel's values. */
static Value whole_entry(const Object *object) {
  const World *world = object->world;
  const ParamTable *table = &object->type->params;
  Value entry = {.kind = VALUE_OBJECT};
  value_push(&entry, "type", value_string(object->type->name));
  for (int depth = world->documents.count - 1; depth >= 0; depth--) {
    const Value *given = value_get(&world->documents.items[depth].objects, object->name);
    for (int i = 0; given && i < given->count; i++) {
      const Value *member = &given->items[i];
      if (depth > 0)
        inherit_key(object, member->key, &entry);
      else
        value_put(&entry, member->key, value_detached(member));
    }
  }
  for (int i = 0; i < table->count; i++) {
    const Slot *slot = &object->slots[i];
    if (slot->is_tuned) value_put(&entry, table->rows[i].name, value_detached(&slot->tuned));
    if (slot->is_tuned && slot->tuned.kind == VALUE_NULL) value_drop(&entry, table->rows[i].name);
  }
  return entry;
}

static bool find_owned(const Editor *editor, const char *name, const Object **object,
                       Report *report) {
  *object = world_find(editor_world(editor), name);
  return *object ? editor_check_owned(*object, report)
                 : report_error(report, NOWHERE, "There is no \"%.80s\".", name);
}

bool editor_duplicate(Editor *editor, const char *name) {
  const Object *object = NULL;
  Report report = {0};
  if (find_owned(editor, name, &object, &report) && (object->type->is_view || object->type->is_sky))
    report_error(&report, NOWHERE, "A scene has only one %s.", object->type->name);
  if (!object || report_failed(&report)) return conclude(editor, false, NULL, &report);
  Value entry = whole_entry(object);
  if (object->type->seeded) value_drop(&entry, SEED_KEY);
  bool made = editor_add(editor, name, &entry);
  value_free(&entry);
  return made;
}

/* A rename or a delete, while it is planned. */
typedef struct Renaming {
  const char *name, *new_name; /* The second is NULL for a delete. */
  Changes resets, amendments, tunings;
} Renaming;

/* What the files say of a parameter, once the panel's value is in them. */
static const Value *final_value(const Object *object, int index) {
  const Value *saved = saved_value(object, index);
  return saved ? saved
               : inherited_value(object->world, object->name, object->type->params.rows[index].name,
                                 NULL);
}

static bool is_concerned(const Object *object, const char *name) {
  const Value *entry = value_get(scene_objects(object->world), object->name);
  for (int i = 0; i < object->type->params.count; i++) {
    const Param *param = &object->type->params.rows[i];
    const Value *written = value_get(entry, param->name);
    if (param->roles && !written)
      written = inherited_value(object->world, object->name, param->name, NULL);
    if (param->roles && (value_names(final_value(object, i), name) || value_names(written, name)))
      return true;
  }
  return false;
}

/* The panel's values become amendments first, so that there is only the file's word to follow. */
static void plan_folding(Renaming *renaming, const Object *object) {
  for (int i = 0; i < object->type->params.count; i++)
    if (object->slots[i].is_tuned) plan_tuning(&renaming->resets, object, i, NULL);
  Value list = amendments_for_tuning(object);
  VALUE_EACH (amendment, &list) plan_amendment(&renaming->amendments, amendment_read(amendment));
  value_free(&list);
}

static void plan_references(Renaming *renaming, const Object *object) {
  for (int i = 0; i < object->type->params.count; i++) {
    const Param *param = &object->type->params.rows[i];
    const Slot *slot = &object->slots[i];
    bool is_scripted = object->maker == BY_SCRIPT;
    const Value *value = !is_scripted     ? final_value(object, i)
                         : slot->is_tuned ? &slot->tuned
                                          : NULL;
    if (!param->roles || !value_names(value, renaming->name)) continue;
    Value renamed = value_renamed(value, renaming->name, renaming->new_name);
    bool is_needed = renamed.string || renamed.count ||
                     inherited_value(object->world, object->name, param->name, NULL);
    if (is_scripted)
      plan_tuning(&renaming->tunings, object, i, &renamed);
    else
      plan_amendment(&renaming->amendments, (Amendment){object->name, NULL, param->name,
                                                        .to = is_needed ? &renamed : NULL});
    value_free(&renamed);
  }
}

/* It looks as it did. Tells whether that now takes no seed, as when it gets its first name back. */
static bool keep_seed(const Renaming *renaming, Value *entry) {
  const Value *seed = value_get(entry, SEED_KEY);
  bool is_needless = seed && strcmp(seed->string, renaming->new_name) == 0;
  if (is_needless) value_drop(entry, SEED_KEY);
  if (!seed) value_push(entry, SEED_KEY, value_string(renaming->name));
  return is_needless;
}

/* One that is inherited is written out under its new name, and removed under its old one. */
static void plan_new_name(Renaming *renaming, const Object *object) {
  Changes *plan = &renaming->amendments;
  Value entry = whole_entry(object);
  for (int i = 0; i < object->type->params.count; i++) {
    const Param *param = &object->type->params.rows[i];
    const Value *value = param->roles ? value_get(&entry, param->name) : NULL;
    if (value)
      value_put(&entry, param->name, value_renamed(value, renaming->name, renaming->new_name));
  }
  const Value *own = value_get(scene_objects(object->world), object->name);
  bool is_inherited = scene_inherits(object->world, object->name),
       loses_seed = object->type->seeded && keep_seed(renaming, &entry);
  /* Its type keeps the entry from going with its last key. */
  if (own) plan_amendment(plan, (Amendment){object->name, NULL, "type", .to = entry.items});
  plan_folding(renaming, object);
  if (own) {
    plan_amendment(plan, (Amendment){object->name, .name = renaming->new_name});
    VALUE_EACH (member, &entry)
      plan_amendment(plan, (Amendment){renaming->new_name, NULL, member->key, .to = member});
    if (loses_seed) plan_amendment(plan, (Amendment){renaming->new_name, .param = SEED_KEY});
  } else {
    plan_amendment(plan, (Amendment){renaming->new_name, .to = &entry});
  }
  if (is_inherited) plan_amendment(plan, (Amendment){object->name, .to = &(Value){0}});
  value_free(&entry);
}

static void plan_deletion(Renaming *renaming, const Object *object) {
  plan_folding(renaming, object);
  bool is_inherited = scene_inherits(object->world, object->name);
  plan_amendment(&renaming->amendments,
                 (Amendment){object->name, .to = is_inherited ? &(Value){0} : NULL});
}

static bool rename_or_delete(Editor *editor, const Object *subject, Renaming renaming,
                             Report *report) {
  /* A camera that is deleted gives way to the default one, which has the same name. */
  ARRAY_EACH (each, &subject->world->objects) {
    const Object *object = *each;
    if (object == subject || subject->type->is_view || !is_concerned(object, renaming.name))
      continue;
    if (object->maker != BY_SCRIPT) plan_folding(&renaming, object);
    plan_references(&renaming, object);
  }
  (renaming.new_name ? plan_new_name : plan_deletion)(&renaming, subject);
  ARRAY_EACH (change, &renaming.amendments) ARRAY_PUSH(&renaming.resets, *change);
  ARRAY_EACH (change, &renaming.tunings) ARRAY_PUSH(&renaming.resets, *change);
  ARRAY_FREE(&renaming.amendments);
  ARRAY_FREE(&renaming.tunings);
  bool made = history_carry_out(&editor->history, &renaming.resets, report);
  references_in_scripts(editor_world(editor), renaming.name, report);
  return made;
}

bool editor_rename(Editor *editor, const char *name, const char *new_name) {
  const Object *object = NULL;
  Report report = {0};
  if (find_owned(editor, name, &object, &report) && object->type->is_view)
    report_error(&report, NOWHERE, "The view is always named \"%s\".", name);
  if (!object || report_failed(&report) ||
      !editor_check_name(editor_world(editor), new_name, &report))
    return conclude(editor, false, NULL, &report);
  char *old = memory_string(name), *fresh = memory_string(new_name);
  bool made = rename_or_delete(editor, object, (Renaming){old, .new_name = fresh}, &report);
  if (made && strcmp(editor->selection.object, old) == 0)
    editor_select(editor, fresh, NULL, NO_ITEM);
  conclude(editor, made, text_format("Renamed \"%s\" to \"%s\".", old, fresh), &report);
  free(old);
  free(fresh);
  return made;
}

bool editor_delete(Editor *editor, const char *name) {
  const Object *object = NULL;
  Report report = {0};
  if (!find_owned(editor, name, &object, &report) || !object)
    return conclude(editor, false, NULL, &report);
  char *old = memory_string(name);
  Text cleared = {0};
  if (!object->type->is_view) references_describe(editor_world(editor), old, &cleared);
  char *done = text_format("Deleted \"%s\"%s%s.", old,
                           cleared.length ? ", and cleared it from " : "", text_string(&cleared));
  bool made = rename_or_delete(editor, object, (Renaming){.name = old}, &report);
  if (made && strcmp(editor->selection.object, old) == 0)
    editor_select(editor, NULL, NULL, NO_ITEM);
  text_free(&cleared);
  free(old);
  return conclude(editor, made, done, &report);
}
