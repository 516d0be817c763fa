#include "scene/scene_file.h"

#include "base/random.h"
#include "scene/amendments.h"
#include "world/declared_type.h"
#include "world/edit.h"
#include "world/footprint.h"

#include <string.h>

enum { MOST_SCRIPTS = 256 };

/* A base's object goes with the ground, water or wind that a later file removes, unless that file
 * speaks of it. So a base can gain objects without breaking what extends it. */
static bool goes_with_another(const Merge *merge, const Merged *merged, const ObjectType *type) {
  ARRAY_EACH (entry, &merged->params) {
    const char *named = entry->value ? entry->value->string : NULL;
    int at = 0, row = named ? param_find(&type->params, entry->value->key) : -1;
    if (row < 0 || type->params.rows[row].kind != PARAM_REF ||
        type->params.rows[row].roles & ~(unsigned)(ROLE_GROUND | ROLE_WATER | ROLE_FLOW) ||
        ARRAY_FIND(&merge->objects, named, &at) || !ARRAY_FIND(&merge->removed, named, &at) ||
        merge->removed.items[at].layer <= merged->layer)
      continue;
    report_warning(
        entry_key_place(merge->removed.items[at].object),
        "\"%s\" is removed with \"%s\", which is its \"%s\"; give it another, or remove it too",
        merged->name, named, entry->value->key);
    return true;
  }
  return false;
}

static void build_object(const Merge *merge, const Merged *merged) {
  World *world = merge->world;
  const char *name = merged->name;
  /* The default camera and sky are there to be tuned, with no need to say their type. */
  const ObjectType *type = merged->type.value ? NULL : default_type(world->host, name);
  if (!type)
    type = type_find(world->host->types, merged->type.value,
                     entry_key_place(merged->type.value ? merged->type : merged->object),
                     merge->report);
  ARRAY_EACH (entry, &merged->params) {
    if (!type || !type->declares || !entry->value || strcmp(entry->value->key, type->declares) != 0)
      continue;
    type = declared_type(world->host, type, entry->value, entry_place(*entry), merge->report);
    entry->value = NULL;
  }
  if (type && goes_with_another(merge, merged, type)) return;
  Object *object = type ? object_create(world, name, type, BY_FILE, entry_key_place(merged->object),
                                        merge->report)
                        : NULL;
  if (!object) return;

  bool whole = true;
  ARRAY_EACH (entry, &merged->params) {
    if (type->seeded && entry->value && strcmp(entry->value->key, SEED_KEY) == 0) {
      if (merge_expect(merge, *entry, VALUE_STRING, SEED_KEY, "a word, such as \"wood\""))
        object->seed = hash_string(world->seed, entry->value->string);
      continue;
    }
    int index = entry->value ? object_param(object, entry->value->key, entry_key_place(*entry),
                                            merge->report)
                             : -1;
    if (index < 0) continue;
    bool written = object_write(world, object, index, entry->value, BY_FILE, entry_place(*entry),
                                merge->report);
    whole &= written || type->params.rows[index].initial;
    /* As with a tuned value, what an amendment names may have left the file since. */
    if (!entry->value->span.line) object->slots[index].names_checked = true;
  }
  if (whole)
    object_complete(world, object, merge->report);
  else
    footprint_allows(world, name, object->bytes, object->place, merge->report);
  world_insert(world, object);
}

/* The object that passed the limit has been reported, and each further one would only say it again.
 */
static bool is_overfull(const World *world) {
  return world->bytes > world_limits(world)->most[LIMIT_OBJECT_MEMORY];
}

static void find_scripts(const Merge *merge, ScriptPaths *scripts) {
  if (merge->scripts.value->count > MOST_SCRIPTS) {
    report_error(merge->report, entry_place(merge->scripts),
                 "\"scripts\" is over the fixed limit of %d; have one script require the others",
                 MOST_SCRIPTS);
    return;
  }
  VALUE_EACH (name, merge->scripts.value) {
    Entry script = {name, merge->scripts.file};
    if (!merge_expect(merge, script, VALUE_STRING, "scripts", "made of files' names")) continue;
    const char *found = sources_require(&merge->world->host->sources, entry_place(script),
                                        name->string, merge->report);
    if (found) ARRAY_PUSH(scripts, found);
  }
}

bool scene_read(World *world, const char *path, const uint64_t *seed, ScriptPaths *scripts,
                Report *report) {
  Merge merge;
  if (!world->host->sources.pack.path) reach_add_scene(&world->host->sources.reach, path);
  bool understood = merge_files(&merge, world, path, report);
  if (understood) {
    world->seed = seed ? *seed : (uint64_t)(int64_t)merge.settings.seed;
    world->stamp = merge.stamps[0];
    world->time = world->start_time = merge.settings.time;
    bool is_replaced = world->host->period > 0;
    world->period = is_replaced ? world->host->period : merge.settings.period;
    world->period_place = is_replaced ? (Place){.file = PERIOD_OPTION} : merge.period_place;
    ARRAY_EACH (merged, &merge.objects) {
      if (!report_is_full(report) && !is_overfull(world)) build_object(&merge, merged);
    }
    if (!is_overfull(world)) world_add_defaults(world, report);
    world_accept_names(world);
    if (merge.scripts.value) find_scripts(&merge, scripts);
  }
  if (understood && report_failed(report) && !is_overfull(world)) world_check(world, report);
  merge_finish(&merge);
  return !report_failed(report);
}
