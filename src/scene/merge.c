#include "scene/merge.h"

#include "param/json.h"
#include "scene/amendments.h"

bool merge_expect(const Merge *merge, Entry entry, ValueKind kind, const char *subject,
                  const char *wanted) {
  return entry.value->kind == kind ||
         report_error(merge->report, entry_place(entry), "\"%s\" must be %s, not %s", subject,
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

static void merge_params(Merged *merged, Entry object) {
  const Value *type = value_get(object.value, "type");
  if (type && merged->type.value && !value_equal(type, merged->type.value))
    merged->params.count = 0;
  if (type) merged->type = (Entry){type, object.file};
  merged->object = object;
  int inherited = merged->params.count;
  VALUE_EACH (member, object.value) {
    if (member == type) continue;
    for (int i = 0; i < inherited; i++) {
      Entry *old = &merged->params.items[i];
      if (old->value && strcmp(old->value->key, member->key) == 0) old->value = NULL;
    }
    ARRAY_PUSH(&merged->params, (Entry){member, object.file});
  }
}

static void warn_of_removal(Merge *merge, Entry object) {
  enum { MOST_WARNINGS = 20 };
  if (merge->warnings++ >= MOST_WARNINGS) return;
  Suggestion suggestion = {.typed = object.value->key};
  ARRAY_EACH (each, &merge->objects) suggestion_offer(&suggestion, each->name);
  report_warning(entry_key_place(object), "there is no \"%.80s\" to remove%s", object.value->key,
                 suggestion_hint(&suggestion));
}

static void merge_object(Merge *merge, Entry object) {
  const char *name = object.value->key;
  int at = 0;
  bool known = ARRAY_FIND(&merge->objects, name, &at);
  if (object.value->kind == VALUE_NULL && known) {
    ARRAY_FREE(&merge->objects.items[at].params);
    ARRAY_CLOSE_GAP(&merge->objects, at);
    Merged removal = {.name = name, .object = object, .layer = merge->layer};
    if (ARRAY_FIND(&merge->removed, name, &at))
      merge->removed.items[at] = removal;
    else
      ARRAY_INSERT(&merge->removed, at, removal);
  } else if (object.value->kind == VALUE_NULL) {
    warn_of_removal(merge, object);
  } else if (object.value->kind == VALUE_OBJECT && object.value->count > 2 * MOST_PARAMS) {
    report_error(merge->report, entry_key_place(object),
                 "\"%.80s\" has %d keys, far more than any type has parameters", name,
                 object.value->count);
  } else if (merge_expect(merge, object, VALUE_OBJECT, name,
                          "an object, such as {\"type\": \"water\"}")) {
    if (!known) ARRAY_INSERT(&merge->objects, at, (Merged){.name = name});
    merge_params(&merge->objects.items[at], object);
    merge->objects.items[at].layer = merge->layer;
  }
}

static void merge_objects(Merge *merge, Entry objects) {
  const LimitSet *limits = world_limits(merge->world);
  merge->layer++;
  bool fits = (size_t)objects.value->count <= limits->most[LIMIT_OBJECTS];
  for (int i = 0; fits && i < objects.value->count; i++)
    merge_object(merge, (Entry){&objects.value->items[i], objects.file});
  if (fits && (size_t)merge->objects.count <= limits->most[LIMIT_OBJECTS]) return;
  report_error(merge->report, entry_place(objects), "the scene is over %s",
               limit_describe(limits, LIMIT_OBJECTS).text);
}

static void read_key(Merge *merge, Entry entry) {
  static const char *const others[] = {"objects", "scripts", "extends", "description", "$schema"};
  const char *key = entry.value->key;
  int setting = param_find(scene_settings(), key);
  if (setting >= 0) {
    const Param *row = &scene_settings()->rows[setting];
    if (strcmp(key, "period") == 0) merge->period_place = entry_place(entry);
    if (merge_expect(merge, entry, VALUE_NUMBER, key, "a number"))
      param_decode(row, entry.value, param_field(row, &merge->settings), entry_place(entry),
                   merge->report);
  } else if (strcmp(key, "objects") == 0) {
    if (!merge_expect(merge, entry, VALUE_OBJECT, key, "an object that maps names to objects"))
      return;
    merge_objects(merge, entry);
  } else if (strcmp(key, "scripts") == 0) {
    if (merge_expect(merge, entry, VALUE_ARRAY, key, "a list of files, such as [\"main.lua\"]"))
      merge->scripts = entry;
  } else {
    Suggestion suggestion = {.typed = key};
    param_suggest(scene_settings(), &suggestion);
    for (int i = 0; i < COUNT_OF(others); i++) suggestion_offer(&suggestion, others[i]);
    if (strcmp(suggestion.best, key) == 0)
      merge_expect(merge, entry, VALUE_STRING, key, "a string");
    else if (value_get(entry.value, "type"))
      report_error(merge->report, entry_key_place(entry),
                   "\"%s\" looks like an object; move it inside \"objects\"", key);
    else
      report_error(merge->report, entry_key_place(entry), "a scene has no key \"%.80s\"%s", key,
                   suggestion_hint(&suggestion));
  }
}

static bool read_document(Merge *merge, const char *path, int depth);

static bool read_base(Merge *merge, Entry extends, int depth) {
  Sources *sources = &merge->world->host->sources;
  const char *base = scene_locate(sources, extends.file, extends.value->string);
  if (!base)
    return sources_require(sources, entry_place(extends), extends.value->string, merge->report) !=
           NULL;
  for (int i = 0; i <= depth; i++) {
    if (file_stamps_equal(merge->stamps[i], sources_stamp(sources, base)))
      return report_error(merge->report, entry_place(extends),
                          "\"extends\" goes round in a circle, back to \"%s\"", base);
  }
  if (depth + 1 == DEEPEST_EXTENDS)
    return report_error(merge->report, entry_place(extends),
                        "\"extends\" is over the fixed limit of %d scenes in a chain",
                        DEEPEST_EXTENDS);
  return read_document(merge, base, depth + 1);
}

static bool check_size(Merge *merge, const char *path, const Text *text) {
  const LimitSet *limits = world_limits(merge->world);
  merge->bytes += json_footprint(text->data, text->length);
  return merge->bytes <= limits->most[LIMIT_OBJECT_MEMORY] ||
         report_error(merge->report, (Place){.file = path},
                      "the file's values need %zu MiB, over %s", (merge->bytes >> 20) + 1,
                      limit_describe(limits, LIMIT_OBJECT_MEMORY).text);
}

/* Where the file has come to say something else, it wins. But two objects of one name are both
 * somebody's work, so the load fails until one gives way. */
static void amend(const Merge *merge, Value *root, const char *path) {
  World *world = merge->world;
  Value *objects = (Value *)value_get(root, "objects");
  if (!objects) objects = value_push(root, "objects", (Value){.kind = VALUE_OBJECT});
  for (int i = 0; objects->kind == VALUE_OBJECT && i < world->amendments.count; i++) {
    Amendment amendment = amendment_read(&world->amendments.items[i]);
    bool is_given = ARRAY_FIND(&merge->objects, amendment.object, &(int){0}) ||
                    default_type(world->host, amendment.object);
    const Value *rival = amendment_rival(amendment, objects);
    if (amendment_apply(amendment, objects, is_given)) continue;
    if (i >= world->proven_amendments)
      value_remove(&world->amendments, i--);
    else if (rival)
      report_error(merge->report, entry_key_place((Entry){rival, path}),
                   "\"%s\" is also the name of an object in the panel that is not saved yet; give "
                   "this one another name, or undo that one",
                   rival->key);
  }
}

/* Returns false when the rest of the scene cannot be made sense of. */
static bool read_document(Merge *merge, const char *path, int depth) {
  Value *root = &merge->documents[depth];
  Text text = {0};
  merge->paths[depth] = path;
  merge->stamps[depth] = sources_stamp(&merge->world->host->sources, path);
  bool parsed = sources_read_text(&merge->world->host->sources, path, &text, merge->report) &&
                check_size(merge, path, &text) &&
                json_parse(path, text.data, text.length, root, merge->report);
  text_free(&text);
  if (!parsed) return false;

  Place start = entry_place((Entry){root, path});
  if (root->kind != VALUE_OBJECT)
    return report_error(merge->report, start, "a scene is a JSON object, such as {\"version\": 1}");
  const Value *version = value_get(root, "version"), *extends = value_get(root, "extends");
  if (!version)
    report_error(merge->report, start, "the scene needs \"version\": %d", SCENE_VERSION);
  if (version && version->number > SCENE_VERSION) {
    read_key(merge, (Entry){version, path});
    return false;
  }
  if (extends && extends->string && !read_base(merge, (Entry){extends, path}, depth)) return false;
  if (depth == 0 && merge->world->amendments.count) amend(merge, root, path);
  VALUE_EACH (member, root) {
    if (!report_is_full(merge->report)) read_key(merge, (Entry){member, path});
  }
  return true;
}

bool merge_files(Merge *merge, World *world, const char *path, Report *report) {
  *merge = (Merge){.world = world, .report = report, .settings = {.seed = 1}};
  return read_document(merge, path, 0);
}

static void keep_documents(Merge *merge) {
  for (int i = 0; i < DEEPEST_EXTENDS && merge->paths[i]; i++) {
    Value *objects = (Value *)value_get(&merge->documents[i], "objects");
    Document document = {merge->paths[i], {.kind = VALUE_OBJECT}};
    if (objects && objects->kind == VALUE_OBJECT)
      document.objects = *objects, *objects = (Value){0};
    ARRAY_PUSH(&merge->world->documents, document);
  }
}

void merge_finish(Merge *merge) {
  ARRAY_EACH (merged, &merge->objects) ARRAY_FREE(&merged->params);
  ARRAY_FREE(&merge->objects);
  ARRAY_FREE(&merge->removed);
  keep_documents(merge);
  for (int i = 0; i < DEEPEST_EXTENDS; i++) value_free(&merge->documents[i]);
}
