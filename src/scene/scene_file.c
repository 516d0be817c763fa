#include "scene/scene_file.h"

#include "param/json.h"
#include "scene/declared_type.h"
#include "scene/edit.h"

#include <string.h>

enum { DEEPEST_EXTENDS = 16 };

typedef struct Settings {
  int version;
  double seed, time;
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

static const Param SETTINGS[] = {
    PARAM(Settings, version, .min = 1, .max = 1e9, .check = check_version,
          .doc = "The format's version, which is 1."),
    PARAM(Settings, seed, .initial = "1", .min = -LARGEST_SEED, .max = LARGEST_SEED,
          .check = check_whole, .doc = "A whole number that decides everything random."),
    PARAM(Settings, time, .initial = "0", .min = -1e10, .max = 1e10, .unit = "s",
          .doc = "The clock's first value."),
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
  Entry object, type;
  ARRAY(Entry) params;
} Draft;

typedef struct Reader {
  World *world;
  Report *report;
  Value documents[DEEPEST_EXTENDS];
  FileStamp stamps[DEEPEST_EXTENDS];
  Settings settings;
  ARRAY(Draft) drafts;
  Entry scripts;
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
    if (file_exists(path)) found = sources_intern(sources, path);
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

static void merge_object(Reader *reader, Entry object) {
  Suggestion suggestion = {.typed = object.value->key};
  Draft *draft = NULL;
  ARRAY_EACH (each, &reader->drafts) {
    if (strcmp(each->object.value->key, object.value->key) == 0) draft = each;
  }
  if (object.value->kind == VALUE_NULL && draft) {
    ARRAY_FREE(&draft->params);
    ARRAY_REMOVE(&reader->drafts, draft - reader->drafts.items);
  } else if (object.value->kind == VALUE_NULL) {
    ARRAY_EACH (each, &reader->drafts) suggestion_offer(&suggestion, each->object.value->key);
    report_warning(key_place(object), "there is no \"%s\" to remove%s", object.value->key,
                   suggestion_hint(&suggestion));
  } else if (expect(reader, object, VALUE_OBJECT, object.value->key,
                    "an object, such as {\"type\": \"water\"}")) {
    if (!draft) ARRAY_PUSH(&reader->drafts, (Draft){0});
    merge_params(draft ? draft : &reader->drafts.items[reader->drafts.count - 1], object);
  }
}

static void read_key(Reader *reader, Entry entry) {
  static const char *const others[] = {"objects", "scripts", "extends", "description", "$schema"};
  const char *key = entry.value->key;
  int setting = param_find(scene_settings(), key);
  if (setting >= 0) {
    if (expect(reader, entry, VALUE_NUMBER, key, "a number"))
      param_decode(&SETTINGS[setting], entry.value,
                   param_field(&SETTINGS[setting], &reader->settings), value_place(entry),
                   reader->report);
  } else if (strcmp(key, "objects") == 0) {
    if (!expect(reader, entry, VALUE_OBJECT, key, "an object that maps names to objects")) return;
    if (entry.value->count > MOST_OBJECTS) {
      report_error(reader->report, value_place(entry), "the scene is over the limit of %d objects",
                   MOST_OBJECTS);
      return;
    }
    VALUE_EACH (object, entry.value) merge_object(reader, (Entry){object, entry.file});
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
    if (file_stamps_equal(reader->stamps[i], file_stamp(base)))
      return report_error(reader->report, value_place(extends),
                          "\"extends\" goes round in a circle, back to \"%s\"", base);
  }
  if (depth + 1 == DEEPEST_EXTENDS)
    return report_error(reader->report, value_place(extends),
                        "\"extends\" is over the limit of %d scenes in a chain", DEEPEST_EXTENDS);
  return read_document(reader, base, depth + 1);
}

/* Returns false when the rest of the scene cannot be made sense of. */
static bool read_document(Reader *reader, const char *path, int depth) {
  Value *root = &reader->documents[depth];
  Text text = {0};
  reader->stamps[depth] = file_stamp(path);
  bool parsed = sources_read_text(&reader->world->host->sources, path, &text, reader->report) &&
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
  VALUE_EACH (member, root) read_key(reader, (Entry){member, path});
  return true;
}

static void build_object(const Reader *reader, const Draft *draft) {
  World *world = reader->world;
  const char *name = draft->object.value->key;
  const ObjectType *type = NULL;
  /* The default camera and sky are there to be tuned, with no need to say their type. */
  for (int i = 0; !draft->type.value && i < world->host->types.count; i++) {
    const ObjectType *each = world->host->types.items[i];
    if ((each->is_view || each->is_sky) && strcmp(each->name, name) == 0) type = each;
  }
  if (!type)
    type = type_find(world->host->types, draft->type.value,
                     key_place(draft->type.value ? draft->type : draft->object), reader->report);
  ARRAY_EACH (entry, &draft->params) {
    if (!type || !type->declares || !entry->value || strcmp(entry->value->key, type->declares) != 0)
      continue;
    type = declared_type(world->host, type, entry->value, value_place(*entry), reader->report);
    entry->value = NULL;
  }
  Object *object =
      type ? object_create(world, name, type, BY_FILE, key_place(draft->object), reader->report)
           : NULL;
  if (!object) return;

  bool whole = true;
  ARRAY_EACH (entry, &draft->params) {
    int index = entry->value
                    ? object_param(object, entry->value->key, key_place(*entry), reader->report)
                    : -1;
    if (index < 0) continue;
    bool written = object_write(world, object, index, entry->value, BY_FILE, value_place(*entry),
                                reader->report);
    whole &= written || type->params.rows[index].initial;
  }
  if (whole) object_complete(world, object, reader->report);
  world_insert(world, object);
}

bool scene_read(World *world, const char *path, const uint64_t *seed, ScriptPaths *scripts,
                Report *report) {
  Reader reader = {.world = world, .report = report, .settings = {.seed = 1}};
  bool understood = read_document(&reader, path, 0);
  if (understood) {
    world->seed = seed ? *seed : (uint64_t)(int64_t)reader.settings.seed;
    world->stamp = reader.stamps[0];
    world->time = world->start_time = reader.settings.time;
    ARRAY_EACH (draft, &reader.drafts) build_object(&reader, draft);
    world_add_defaults(world, report);
    world_accept_names(world);
  }
  for (int i = 0; understood && reader.scripts.value && i < reader.scripts.value->count; i++) {
    Entry script = {&reader.scripts.value->items[i], reader.scripts.file};
    if (!expect(&reader, script, VALUE_STRING, "scripts", "made of files' names")) continue;
    const char *found =
        sources_require(&world->host->sources, value_place(script), script.value->string, report);
    if (found) ARRAY_PUSH(scripts, found);
  }
  if (understood && report_failed(report)) world_check(world, report);

  ARRAY_EACH (draft, &reader.drafts) ARRAY_FREE(&draft->params);
  ARRAY_FREE(&reader.drafts);
  for (int i = 0; i < DEEPEST_EXTENDS; i++) value_free(&reader.documents[i]);
  return !report_failed(report);
}
