#include "script/module_search.h"

static Sources *sources_of(lua_State *lua) { return &scripts_of(lua)->world->host->sources; }

int module_push_package_field(lua_State *lua, const char *field) {
  lua_getfield(lua, LUA_REGISTRYINDEX, KEY_PACKAGE);
  int type = lua_getfield(lua, -1, field);
  lua_remove(lua, -2);
  return type;
}

static const char *place_at(lua_State *lua, int index) {
  lua_rawgeti(lua, PLACES, index);
  const char *place = lua_touserdata(lua, -1);
  lua_pop(lua, 1);
  return place;
}

/* Pushes the name as part of a path, or returns NULL if it would lead out of the folder. */
static const char *push_stem(lua_State *lua, const char *name) {
  if (strncmp(name, "./", 2) == 0)
    name += 2;
  else if (name[0] == '.')
    name++;
  if (!name[0] || strchr("./\\", name[0]) || strstr(name, "..") || strlen(name) > LONGEST_FILE_NAME)
    return NULL;
  return luaL_gsub(lua, luaL_gsub(lua, name, ".", "/"), "\\", "/");
}

/* Returns the file if it is beside `beside`. If it is one of the player's, sets `shipped`. */
static const char *look(lua_State *lua, const char *beside, const char *file,
                        const char **shipped) {
  budget_charge(lua, SEARCH_COST);
  while (strncmp(file, "./", 2) == 0) file += 2;
  const char *path = sources_find_in(sources_of(lua), beside, "scripts/lib/", file);
  char *own = path_beside(beside, file);
  bool is_own = path && strcmp(path, own) == 0;
  free(own);
  if (path && !is_own && shipped) *shipped = path;
  return is_own ? path : NULL;
}

/* Whether the scene may read the folder that a template names before its first "?". */
static bool is_in_reach(lua_State *lua, const char *beside, const char *template) {
  char *start = text_format("%.*s", (int)strcspn(template, "?"), template),
       *from_here = path_beside(beside, start), *folder = path_beside(from_here, ".");
  Verdict verdict = reach_judge(&sources_of(lua)->reach, folder);
  bool is_inside = verdict.real != NULL;
  verdict_free(&verdict);
  free(folder);
  free(from_here);
  free(start);
  return is_inside;
}

/* Tries each of the templates, passing over the file `except` and any folder that is out of reach.
 * A link that leads out of a folder within reach counts as found, so that reading it says why not.
 */
static void look_by_templates(lua_State *lua, const char *templates, const char *stem,
                              const char *except, Found *found) {
  for (size_t length = 0; !found->path && *templates;
       templates += length + (templates[length] != '\0')) {
    length = strcspn(templates, ";");
    if (length == 0) continue;
    const char *template = lua_pushlstring(lua, templates, length),
               *path = look(lua, found->beside, luaL_gsub(lua, template, "?", stem), NULL);
    if (path && path != except) {
      if (sources_probe(sources_of(lua), path) || is_in_reach(lua, found->beside, template))
        found->path = path;
      else if (!found->passed_over)
        found->passed_over = path;
    }
    lua_pop(lua, 2);
  }
}

/* The player's own modules come after those beside the requiring file, or last of all once a script
 * has changed package.path. A file that requires its own name means another, if there is one. */
static Found find_file(lua_State *lua, const char *stem) {
  const char *own = place_at(lua, 1), *shipped = NULL;
  const char *nearest = look(lua, own, lua_pushfstring(lua, "%s.lua", stem), &shipped);
  if (nearest && nearest != own) return (Found){.path = nearest, .beside = own};
  if (module_push_package_field(lua, "path") != LUA_TSTRING)
    luaL_error(lua, "'package.path' must be a string");
  const char *templates = lua_tostring(lua, -1);
  int count = shipped && strcmp(templates, USUAL_TEMPLATES) == 0 ? 1 : (int)lua_rawlen(lua, PLACES);
  Found found = {0};
  for (int i = 1; i <= count; i++) {
    found.beside = place_at(lua, i);
    look_by_templates(lua, templates, stem, own, &found);
    if (found.path) return found;
  }
  return shipped ? (Found){.path = shipped, .beside = shipped}
                 : (Found){nearest, own, found.passed_over};
}

Found module_find(lua_State *lua, const char *name) {
  int top = lua_gettop(lua);
  const char *stem = push_stem(lua, name);
  Found found = stem ? find_file(lua, stem) : (Found){0};
  lua_settop(lua, top);
  return found;
}

int module_refuse(lua_State *lua, const char *name) {
  budget_charge(lua, 10 * SEARCH_COST);
  const char *stem = push_stem(lua, name);
  if (!stem)
    return luaL_error(lua,
                      "\"%s\" is not a module's name; write \"helper\" for helper.lua, or "
                      "\"lib.helper\" for lib/helper.lua",
                      name);
  const char *file = lua_pushfstring(lua, "%s.lua", stem),
             *passed_over = module_find(lua, name).passed_over;
  Report reach = {0};
  if (passed_over) sources_admit(sources_of(lua), NOWHERE, passed_over, &reach);
  const Problem *refusal = reach.problems.items;
  char *cause = text_ends_with(name, ".lua")
                    ? memory_string("; leave out the \".lua\"")
                    : sources_missing_cause(sources_of(lua), place_at(lua, 1), file);
  report_error(&scripts_of(lua)->refusal, NOWHERE,
               "module '%s' not found: there is no %s or %s/init.lua beside this script, on "
               "package.path or in the player's scripts/lib%s%s%s",
               name, file, stem, cause, refusal ? "\n" : "", refusal ? refusal->message : "");
  report_clear(&reach);
  free(cause);
  return script_raise(lua);
}

/* To the list on top, unless it has a place in the same folder. */
static void add_place(lua_State *lua, const char *place) {
  int count = (int)lua_rawlen(lua, -1);
  size_t length = place ? (size_t)(path_name(place) - place) : 0;
  for (int i = 1; i <= count; i++) {
    lua_rawgeti(lua, -1, i);
    const char *other = lua_touserdata(lua, -1);
    lua_pop(lua, 1);
    if (other && place && (size_t)(path_name(other) - other) == length &&
        strncmp(other, place, length) == 0)
      return;
  }
  lua_pushlightuserdata(lua, (void *)place);
  lua_rawseti(lua, -2, count + 1);
}

void module_push_places(lua_State *lua, const char *path) {
  lua_newtable(lua);
  add_place(lua, path);
}

void module_push_own_places(lua_State *lua, Found found) {
  size_t root = found.beside ? (size_t)(path_name(found.beside) - found.beside) : 0;
  bool is_under =
      root ? strncmp(found.path, found.beside, root) == 0 : !path_root_length(found.path);
  module_push_places(lua, found.path);
  for (size_t end = strlen(found.path); is_under && end > root; end--) {
    if (found.path[end - 1] != '/') continue;
    const char *folder = sources_intern(sources_of(lua), lua_pushlstring(lua, found.path, end));
    lua_pop(lua, 1);
    add_place(lua, folder);
  }
  for (int i = 1; i <= (int)lua_rawlen(lua, PLACES); i++) add_place(lua, place_at(lua, i));
}

int module_search_path(lua_State *lua) {
  const char *name = luaL_checkstring(lua, 1), *templates = luaL_checkstring(lua, 2),
             *separator = luaL_optstring(lua, 3, "."), *slash = luaL_optstring(lua, 4, "/");
  const char *stem = separator[0] ? luaL_gsub(lua, name, separator, slash) : name;
  Found found = {.beside = place_at(lua, 1)};
  look_by_templates(lua, templates, stem, NULL, &found);
  if (lua_pushstring(lua, found.path)) return 1;
  lua_pushfstring(lua, "no file for '%s' on '%s'", name, templates);
  return 2;
}
