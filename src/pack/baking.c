#include "pack/baking.h"

#include "param/json_edit.h"
#include "scene/scene_file.h"

bool baking_is_needed(const Options *options) {
  return options->overrides.count || options->scripts.count || options->has_seed;
}

/* Takes `value` over. With no `object`, the key is the scene's own. */
static bool put(const Session *session, Text *scene, const char *object, const char *key,
                Value value, Report *report) {
  const char *const keys[] = {"objects", object, key};
  bool edited = json_edit(scene, object ? keys : keys + 2, object ? 3 : 1, &value,
                          session->scene_path, report);
  value_free(&value);
  return edited;
}

/* A name that was found in the player's data stays as it is. */
static Value value_in_pack(const Layout *layout, const Param *param, const Value *value) {
  bool is_near = false;
  ARRAY_EACH (naming, &layout->sources->namings) {
    is_near |= param->kind == PARAM_FILE && value->string && naming->beside &&
               strcmp(naming->beside, SET_OPTION) == 0 && naming_is_near(naming) &&
               strncmp(naming->name, value->string, strcspn(value->string, "*")) == 0;
  }
  char *name = is_near ? layout_rename(layout, 0, value->string) : NULL;
  Value packed = name ? value_string(name) : value_copy(value);
  free(name);
  return packed;
}

static bool bake_override(const Session *session, const Layout *layout, const Override *override,
                          Text *scene, Report *report) {
  const Object *object = world_find(session->world, override->object);
  const Slot *slot = world_slot(session->world, override->object, override->param);
  if (!object || !slot || object->maker == BY_SCRIPT || slot->script_place.file)
    return report_error(report,
                        slot && slot->script_place.file ? slot->script_place
                        : object                        ? object->place
                                                        : NOWHERE,
                        "a script decides %s.%s, so a pack cannot keep what " SET_OPTION
                        " gives it; change the script instead",
                        override->object, override->param);
  const Param *param = &object->type->params.rows[slot - object->slots];
  return put(session, scene, object->name, param->name,
             value_in_pack(layout, param, &override->value), report);
}

/* A scene's list replaces its base's, so it must have them all. */
static bool bake_scripts(Session *session, const Layout *layout, Text *scene, Report *report) {
  Sources *sources = &session->host.sources;
  World *world = world_create(&session->host);
  ScriptPaths paths = {0};
  bool read = scene_read(world, session->scene_path, NULL, &paths, report);
  world_destroy(world);
  ARRAY_EACH (name, &session->options->scripts)
    ARRAY_PUSH(&paths, sources_find(sources, NULL, *name));
  Value list = {.kind = VALUE_ARRAY};
  ARRAY_EACH (path, &paths) {
    char *route = layout_route(layout, *path);
    if (*path)
      value_push(&list, NULL,
                 value_string(route ? route : *path + strlen(sources->data_folder) + 1));
    free(route);
  }
  ARRAY_FREE(&paths);
  return put(session, scene, NULL, "scripts", list, report) && read;
}

bool baking_apply(Session *session, const Layout *layout, Text *scene, Report *report) {
  const Options *options = session->options;
  text_decode(scene);
  bool baked = !options->has_seed || put(session, scene, NULL, "seed",
                                         value_number((double)(int64_t)options->seed), report);
  ARRAY_EACH (override, &options->overrides)
    baked &= bake_override(session, layout, override, scene, report);
  return baked && (!options->scripts.count || bake_scripts(session, layout, scene, report));
}
