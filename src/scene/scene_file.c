#include "scene/scene_file.h"

#include "base/period.h"
#include "base/random.h"
#include "param/json.h"
#include "scene/amendments.h"
#include "world/declared_type.h"
#include "world/edit.h"
#include "world/footprint.h"

#include <string.h>

enum { DEEPEST_EXTENDS = 16, MOST_SCRIPTS = 256 };

typedef struct Settings {
  int version;
  double seed, time, period;
} Settings;

static char *check_whole(const void *field) {
  return *(const double *)field == floor(*(const double *)field)
             ? NULL
             : text_format("must be a whole number");
}

static char *check_version(const void *field) {
  int version = *(const int *)field;
  return version <= SCENE_VERSION
             ? NULL
             : text_format(
                   "is %d, but this player reads scenes up to version %d; get a newer player",
                   version, SCENE_VERSION);
}

static char *check_period(const void *field) {
  double period = *(const double *)field;
  return period == 0 || period >= SHORTEST_PERIOD
             ? NULL
             : text_format("must be at least %g s, or 0 for none", SHORTEST_PERIOD);
}

static const Param SETTINGS[] = {
    PARAM(Settings, version, .min = 1, .max = 1e9, .check = check_version,
          .doc = "The format's version, which is 1."),
    PARAM(Settings, seed, .initial = "1", .min = -LARGEST_SEED, .max = LARGEST_SEED,
          .check = check_whole, .doc = "A whole number that decides everything random."),
    PARAM(Settings, time, .initial = "0", .min = -1e10, .max = 1e10, .unit = "s",
          .doc = "The clock's first value."),
    PARAM(Settings, period, .initial = "0", .min = 0, .max = LONGEST_PERIOD, .unit = "s",
          .check = check_period,
          .doc = "Waves, surf, gusts, clouds and particles repeat exactly in this time. With 0 "
                 "they never do."),
};

const ParamTable *scene_settings(void) {
  static const ParamTable table = PARAM_TABLE(Settings, SETTINGS);
  return &table;
}

/* A value, and the file that it stands in. */
typedef struct Entry {
  const Value *value;
  const char *file;
} Entry;

/* An object, merged from every file that speaks of it. */
typedef struct Draft {
  const char *name;
  Entry object, type;
  ARRAY(Entry) params;
  int layer; /* Of the last of those files, counted from the first base. */
} Draft;

typedef struct Reader {
  World *world;
  Report *report;
  Value documents[DEEPEST_EXTENDS];
  const char *paths[DEEPEST_EXTENDS];
  FileStamp stamps[DEEPEST_EXTENDS];
  Settings settings;
  Place period_place;
  size_t bytes;                 /* That parsing the documents took. */
  ARRAY(Draft) drafts, removed; /* Sorted by name. */
  int layer;
  Entry scripts;
  int warnings;
} Reader;

static Place value_place(Entry entry) {
  return (Place){entry.file, entry.value->span.line, entry.value->span.column};
}
static Place key_place(Entry entry) {
  return (Place){entry.file, entry.value->span.key_line, entry.value->span.key_column};
}

static bool expect(const Reader *reader, Entry entry, ValueKind kind, const char *subject,
                   const char *wanted) {
  return entry.value->kind == kind ||
         report_error(reader->report, value_place(entry), "\"%s\" must be %s, not %s", subject,
                      wanted, json_quote(entry.value).text);
}

const char *scene_locate(Sources *sources, const char *beside, const char *name) {
  const char *found = sources_find(sources, beside, name);
  const char *const forms[] = {"scenes/%s.json", "scenes/examples/%s.json", "scenes/%s"};
  for (int i = 0; !found && i < COUNT_OF(forms); i++) {
    char *relative = text_format(forms[i], name),
         *path = text_format("%s/%s", sources->data_folder, relative);
    if (!sources_confines(sources, beside, path) && sources_probe(sources, path) &&
        file_is_regular(path))
      found = sources_intern(sources, path);
    free(path);
    free(relative);
  }
  return found;
}

static void merge_params(Draft *draft, Entry object) {
  const Value *type = value_get(object.value, "type");
  if (type && draft->type.value && !value_equal(type, draft->type.value)) draft->params.count = 0;
  if (type) draft->type = (Entry){type, object.file};
  draft->object = object;
  int inherited = draft->params.count;
  VALUE_EACH (member, object.value) {
    if (member == type) continue;
    for (int i = 0; i < inherited; i++) {
      Entry *old = &draft->params.items[i];
      if (old->value && strcmp(old->value->key, member->key) == 0) old->value = NULL;
    }
    ARRAY_PUSH(&draft->params, (Entry){member, object.file});
  }
}

static void warn_of_removal(Reader *reader, Entry object) {
  enum { MOST_WARNINGS = 20 };
  if (reader->warnings++ >= MOST_WARNINGS) return;
  Suggestion suggestion = {.typed = object.value->key};
  ARRAY_EACH (each, &reader->drafts) suggestion_offer(&suggestion, each->name);
  report_warning(key_place(object), "there is no \"%.80s\" to remove%s", object.value->key,
                 suggestion_hint(&suggestion));
}

static void merge_object(Reader *reader, Entry object) {
  const char *name = object.value->key;
  int at = 0;
  bool known = ARRAY_FIND(&reader->drafts, name, &at);
  if (object.value->kind == VALUE_NULL && known) {
    ARRAY_FREE(&reader->drafts.items[at].params);
    ARRAY_CLOSE_GAP(&reader->drafts, at);
    Draft removal = {.name = name, .object = object, .layer = reader->layer};
    if (ARRAY_FIND(&reader->removed, name, &at))
      reader->removed.items[at] = removal;
    else
      ARRAY_INSERT(&reader->removed, at, removal);
  } else if (object.value->kind == VALUE_NULL) {
    warn_of_removal(reader, object);
  } else if (object.value->kind == VALUE_OBJECT && object.value->count > 2 * MOST_PARAMS) {
    report_error(reader->report, key_place(object),
                 "\"%.80s\" has %d keys, far more than any type has parameters", name,
                 object.value->count);
  } else if (expect(reader, object, VALUE_OBJECT, name,
                    "an object, such as {\"type\": \"water\"}")) {
    if (!known) ARRAY_INSERT(&reader->drafts, at, (Draft){.name = name});
    merge_params(&reader->drafts.items[at], object);
    reader->drafts.items[at].layer = reader->layer;
  }
}

static void merge_objects(Reader *reader, Entry objects) {
  const LimitSet *limits = world_limits(reader->world);
  reader->layer++;
  bool fits = (size_t)objects.value->count <= limits->most[LIMIT_OBJECTS];
  for (int i = 0; fits && i < objects.value->count; i++)
    merge_object(reader, (Entry){&objects.value->items[i], objects.file});
  if (fits && (size_t)reader->drafts.count <= limits->most[LIMIT_OBJECTS]) return;
  report_error(reader->report, value_place(objects), "the scene is over %s",
               limit_describe(limits, LIMIT_OBJECTS).text);
}

static void read_key(Reader *reader, Entry entry) {
  static const char *const others[] = {"objects", "scripts", "extends", "description", "$schema"};
  const char *key = entry.value->key;
  int setting = param_find(scene_settings(), key);
  if (setting >= 0) {
    if (strcmp(key, "period") == 0) reader->period_place = value_place(entry);
    if (expect(reader, entry, VALUE_NUMBER, key, "a number"))
      param_decode(&SETTINGS[setting], entry.value,
                   param_field(&SETTINGS[setting], &reader->settings), value_place(entry),
                   reader->report);
  } else if (strcmp(key, "objects") == 0) {
    if (!expect(reader, entry, VALUE_OBJECT, key, "an object that maps names to objects")) return;
    merge_objects(reader, entry);
  } else if (strcmp(key, "scripts") == 0) {
    if (expect(reader, entry, VALUE_ARRAY, key, "a list of files, such as [\"main.lua\"]"))
      reader->scripts = entry;
  } else {
    Suggestion suggestion = {.typed = key};
    param_suggest(scene_settings(), &suggestion);
    for (int i = 0; i < COUNT_OF(others); i++) suggestion_offer(&suggestion, others[i]);
    if (strcmp(suggestion.best, key) == 0)
      expect(reader, entry, VALUE_STRING, key, "a string");
    else if (value_get(entry.value, "type"))
      report_error(reader->report, key_place(entry),
                   "\"%s\" looks like an object; move it inside \"objects\"", key);
    else
      report_error(reader->report, key_place(entry), "a scene has no key \"%.80s\"%s", key,
                   suggestion_hint(&suggestion));
  }
}

static bool read_document(Reader *reader, const char *path, int depth);

static bool read_base(Reader *reader, Entry extends, int depth) {
  Sources *sources = &reader->world->host->sources;
  const char *base = scene_locate(sources, extends.file, extends.value->string);
  if (!base)
    return sources_require(sources, value_place(extends), extends.value->string, reader->report) !=
           NULL;
  for (int i = 0; i <= depth; i++) {
    if (file_stamps_equal(reader->stamps[i], sources_stamp(sources, base)))
      return report_error(reader->report, value_place(extends),
                          "\"extends\" goes round in a circle, back to \"%s\"", base);
  }
  if (depth + 1 == DEEPEST_EXTENDS)
    return report_error(reader->report, value_place(extends),
                        "\"extends\" is over the fixed limit of %d scenes in a chain",
                        DEEPEST_EXTENDS);
  return read_document(reader, base, depth + 1);
}

static bool check_size(Reader *reader, const char *path, const Text *text) {
  const LimitSet *limits = world_limits(reader->world);
  reader->bytes += json_footprint(text->data, text->length);
  return reader->bytes <= limits->most[LIMIT_OBJECT_MEMORY] ||
         report_error(reader->report, (Place){.file = path},
                      "the file's values need %zu MiB, over %s", (reader->bytes >> 20) + 1,
                      limit_describe(limits, LIMIT_OBJECT_MEMORY).text);
}

/* Where the file has come to say something else, it wins. But two objects of one name are both
 * somebody's work, so the load fails until one gives way. */
static void amend(const Reader *reader, Value *root, const char *path) {
  World *world = reader->world;
  Value *objects = (Value *)value_get(root, "objects");
  if (!objects) objects = value_push(root, "objects", (Value){.kind = VALUE_OBJECT});
  for (int i = 0; objects->kind == VALUE_OBJECT && i < world->amendments.count; i++) {
    Amendment amendment = amendment_read(&world->amendments.items[i]);
    bool is_given = ARRAY_FIND(&reader->drafts, amendment.object, &(int){0}) ||
                    default_type(world->host, amendment.object);
    const Value *rival = amendment_rival(amendment, objects);
    if (amendment_apply(amendment, objects, is_given)) continue;
    if (i >= world->proven_amendments)
      value_remove(&world->amendments, i--);
    else if (rival)
      report_error(reader->report, key_place((Entry){rival, path}),
                   "\"%s\" is also the name of an object in the panel that is not saved yet; give "
                   "this one another name, or undo that one",
                   rival->key);
  }
}

/* Returns false when the rest of the scene cannot be made sense of. */
static bool read_document(Reader *reader, const char *path, int depth) {
  Value *root = &reader->documents[depth];
  Text text = {0};
  reader->paths[depth] = path;
  reader->stamps[depth] = sources_stamp(&reader->world->host->sources, path);
  bool parsed = sources_read_text(&reader->world->host->sources, path, &text, reader->report) &&
                check_size(reader, path, &text) &&
                json_parse(path, text.data, text.length, root, reader->report);
  text_free(&text);
  if (!parsed) return false;

  Place start = value_place((Entry){root, path});
  if (root->kind != VALUE_OBJECT)
    return report_error(reader->report, start,
                        "a scene is a JSON object, such as {\"version\": 1}");
  const Value *version = value_get(root, "version"), *extends = value_get(root, "extends");
  if (!version)
    report_error(reader->report, start, "the scene needs \"version\": %d", SCENE_VERSION);
  if (version && version->number > SCENE_VERSION) {
    read_key(reader, (Entry){version, path});
    return false;
  }
  if (extends && extends->string && !read_base(reader, (Entry){extends, path}, depth)) return false;
  if (depth == 0 && reader->world->amendments.count) amend(reader, root, path);
  VALUE_EACH (member, root) {
    if (!report_is_full(reader->report)) read_key(reader, (Entry){member, path});
  }
  return true;
}

/* A base's object goes with the ground, water or wind that a later file removes, unless that file
 * speaks of it. So a base can gain objects without breaking what extends it. */
static bool goes_with_another(const Reader *reader, const Draft *draft, const ObjectType *type) {
  ARRAY_EACH (entry, &draft->params) {
    const char *named = entry->value ? entry->value->string : NULL;
    int at = 0, row = named ? param_find(&type->params, entry->value->key) : -1;
    if (row < 0 || type->params.rows[row].kind != PARAM_REF ||
        type->params.rows[row].roles & ~(unsigned)(ROLE_GROUND | ROLE_WATER | ROLE_FLOW) ||
        ARRAY_FIND(&reader->drafts, named, &at) || !ARRAY_FIND(&reader->removed, named, &at) ||
        reader->removed.items[at].layer <= draft->layer)
      continue;
    report_warning(
        key_place(reader->removed.items[at].object),
        "\"%s\" is removed with \"%s\", which is its \"%s\"; give it another, or remove it too",
        draft->name, named, entry->value->key);
    return true;
  }
  return false;
}

static void build_object(const Reader *reader, const Draft *draft) {
  World *world = reader->world;
  const char *name = draft->name;
  /* The default camera and sky are there to be tuned, with no need to say their type. */
  const ObjectType *type = draft->type.value ? NULL : default_type(world->host, name);
  if (!type)
    type = type_find(world->host->types, draft->type.value,
                     key_place(draft->type.value ? draft->type : draft->object), reader->report);
  ARRAY_EACH (entry, &draft->params) {
    if (!type || !type->declares || !entry->value || strcmp(entry->value->key, type->declares) != 0)
      continue;
    type = declared_type(world->host, type, entry->value, value_place(*entry), reader->report);
    entry->value = NULL;
  }
  if (type && goes_with_another(reader, draft, type)) return;
  Object *object =
      type ? object_create(world, name, type, BY_FILE, key_place(draft->object), reader->report)
           : NULL;
  if (!object) return;

  bool whole = true;
  ARRAY_EACH (entry, &draft->params) {
    if (type->seeded && entry->value && strcmp(entry->value->key, SEED_KEY) == 0) {
      if (expect(reader, *entry, VALUE_STRING, SEED_KEY, "a word, such as \"wood\""))
        object->seed = hash_string(world->seed, entry->value->string);
      continue;
    }
    int index = entry->value
                    ? object_param(object, entry->value->key, key_place(*entry), reader->report)
                    : -1;
    if (index < 0) continue;
    bool written = object_write(world, object, index, entry->value, BY_FILE, value_place(*entry),
                                reader->report);
    whole &= written || type->params.rows[index].initial;
    /* As with a tuned value, what an amendment names may have left the file since. */
    if (!entry->value->span.line) object->slots[index].names_checked = true;
  }
  if (whole)
    object_complete(world, object, reader->report);
  else
    footprint_allows(world, name, object->bytes, object->place, reader->report);
  world_insert(world, object);
}

/* The object that passed the limit has been reported, and each further one would only say it again.
 */
static bool is_overfull(const World *world) {
  return world->bytes > world_limits(world)->most[LIMIT_OBJECT_MEMORY];
}

static void find_scripts(const Reader *reader, ScriptPaths *scripts) {
  if (reader->scripts.value->count > MOST_SCRIPTS) {
    report_error(reader->report, value_place(reader->scripts),
                 "\"scripts\" is over the fixed limit of %d; have one script require the others",
                 MOST_SCRIPTS);
    return;
  }
  VALUE_EACH (name, reader->scripts.value) {
    Entry script = {name, reader->scripts.file};
    if (!expect(reader, script, VALUE_STRING, "scripts", "made of files' names")) continue;
    const char *found = sources_require(&reader->world->host->sources, value_place(script),
                                        name->string, reader->report);
    if (found) ARRAY_PUSH(scripts, found);
  }
}

static void keep_documents(Reader *reader) {
  for (int i = 0; i < DEEPEST_EXTENDS && reader->paths[i]; i++) {
    Value *objects = (Value *)value_get(&reader->documents[i], "objects");
    Document document = {reader->paths[i], {.kind = VALUE_OBJECT}};
    if (objects && objects->kind == VALUE_OBJECT)
      document.objects = *objects, *objects = (Value){0};
    ARRAY_PUSH(&reader->world->documents, document);
  }
}

bool scene_read(World *world, const char *path, const uint64_t *seed, ScriptPaths *scripts,
                Report *report) {
  Reader reader = {.world = world, .report = report, .settings = {.seed = 1}};
  if (!world->host->sources.pack.path) reach_add_scene(&world->host->sources.reach, path);
  bool understood = read_document(&reader, path, 0);
  if (understood) {
    world->seed = seed ? *seed : (uint64_t)(int64_t)reader.settings.seed;
    world->stamp = reader.stamps[0];
    world->time = world->start_time = reader.settings.time;
    bool is_replaced = world->host->period > 0;
    world->period = is_replaced ? world->host->period : reader.settings.period;
    world->period_place = is_replaced ? (Place){.file = PERIOD_OPTION} : reader.period_place;
    ARRAY_EACH (draft, &reader.drafts) {
      if (!report_is_full(report) && !is_overfull(world)) build_object(&reader, draft);
    }
    if (!is_overfull(world)) world_add_defaults(world, report);
    world_accept_names(world);
    if (reader.scripts.value) find_scripts(&reader, scripts);
  }
  if (understood && report_failed(report) && !is_overfull(world)) world_check(world, report);

  ARRAY_EACH (draft, &reader.drafts) ARRAY_FREE(&draft->params);
  ARRAY_FREE(&reader.drafts);
  ARRAY_FREE(&reader.removed);
  keep_documents(&reader);
  for (int i = 0; i < DEEPEST_EXTENDS; i++) value_free(&reader.documents[i]);
  return !report_failed(report);
}
