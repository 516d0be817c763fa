/* Each script's own globals, its own `on`, and `require`.
 *
 * A read falls through three tables: the script's globals, then what the player provides, then a
 * function that refuses a name that was never set. */
#include "script/internal.h"

#include "base/missing_file.h"

#include <limits.h>

/* In instructions: for each byte, and for each search. */
enum { COMPILING_COST = 4, SEARCH_COST = 2000 };

static const ScriptFunction CALLBACKS[] = {
    {"update",
     "Runs once a tick, after the objects have stepped, and once with dt = 0 after each load.",
     "dt: number", NULL},
    {"key", "Runs when a key goes down or up.", "name: KeyName, down: boolean", NULL},
    {"pointer",
     "Runs when a mouse button goes down or up. x and y run from 0 to 1, from the top left. "
     "Returning true on a press keeps its drag from the camera.",
     "x: number, y: number, button: \"left\"|\"right\"|\"middle\", down: boolean", "boolean?"},
    {"move", "Runs when the pointer moves, whether or not a button is held.",
     "x: number, y: number", NULL},
    {"wheel",
     "Runs when the wheel turns; away from the user is positive. Returning true keeps the turn "
     "from the camera.",
     "notches: number", "boolean?"},
};

const ScriptFunction *script_callback(int index) {
  return index < COUNT_OF(CALLBACKS) ? &CALLBACKS[index] : NULL;
}

static bool is_one_of(const char *name, const char *const *names) {
  while (*names && strcmp(*names, name) != 0) names++;
  return *names != NULL;
}

static void check_callback_name(lua_State *lua) {
  Suggestion suggestion = {.typed = luaL_checkstring(lua, 2)};
  for (int i = 0; i < COUNT_OF(CALLBACKS); i++) {
    if (strcmp(CALLBACKS[i].name, suggestion.typed) == 0) return;
    suggestion_offer(&suggestion, CALLBACKS[i].name);
  }
  luaL_error(lua, "there is no callback on.%s%s", suggestion.typed, suggestion_hint(&suggestion));
}

/* Upvalue: the script's table of callbacks. */
static int get_callback(lua_State *lua) {
  check_callback_name(lua);
  lua_rawget(lua, lua_upvalueindex(1));
  return 1;
}

static int set_callback(lua_State *lua) {
  check_callback_name(lua);
  if (!lua_isnil(lua, 3) && !lua_isfunction(lua, 3))
    return luaL_error(lua, "on.%s must be a function or nil, not a %s", lua_tostring(lua, 2),
                      luaL_typename(lua, 3));
  lua_rawset(lua, lua_upvalueindex(1));
  return 0;
}

static void push_on(lua_State *lua) {
  lua_newtable(lua);
  lua_newtable(lua); /* Its metatable. */
  lua_newtable(lua); /* The callbacks. */
  lua_getfield(lua, LUA_REGISTRYINDEX, KEY_HANDLERS);
  lua_pushvalue(lua, -2);
  lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
  lua_pop(lua, 1);
  luaL_setfuncs(
      lua, (const luaL_Reg[]){{"__index", get_callback}, {"__newindex", set_callback}, {0}}, 1);
  lua_setmetatable(lua, -2);
}

/* Upvalues of these two: the names that have been set, and what the player provides. */
static int read_unset_global(lua_State *lua) {
  lua_pushvalue(lua, 2);
  if (lua_type(lua, 2) != LUA_TSTRING || lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 0;
  Suggestion suggestion = {.typed = lua_tostring(lua, 2)};
  if (is_one_of(suggestion.typed,
                (const char *[]){"io", "os", "debug", "dofile", "loadfile", NULL}))
    return luaL_error(lua,
                      "\"%s\" reaches outside the scene; run the player with --trust to allow it",
                      suggestion.typed);
  if (world_find(scripts_of(lua)->world, suggestion.typed))
    return luaL_error(lua, "the global \"%s\" was never set; did you mean scene.%s?",
                      suggestion.typed, suggestion.typed);
  script_suggest_keys(lua, lua_upvalueindex(1), &suggestion);
  script_suggest_keys(lua, lua_upvalueindex(2), &suggestion);
  return luaL_error(lua, "the global \"%s\" was never set%s", suggestion.typed,
                    suggestion_hint(&suggestion));
}

static int write_new_global(lua_State *lua) {
  if (lua_type(lua, 2) == LUA_TSTRING &&
      is_one_of(lua_tostring(lua, 2), (const char *[]){"scene", "state", "on", "player", NULL})) {
    lua_pushvalue(lua, 2);
    lua_rawget(lua, lua_upvalueindex(2));
    if (lua_rawequal(lua, 3, -1)) return 0; /* As in `state = state or {}`. */
    return luaL_error(lua, "\"%s\" cannot be replaced; assign to its fields instead",
                      lua_tostring(lua, 2));
  }
  lua_pushvalue(lua, 2);
  lua_pushboolean(lua, true);
  lua_rawset(lua, lua_upvalueindex(1));
  lua_rawset(lua, 1);
  return 0;
}

/* Upvalue: a function that gives a chunk piece by piece, and may be written in C. */
static int read_piece(lua_State *lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_call(lua, 0, 1);
  if (lua_isstring(lua, -1) && lua_tostring(lua, -1))
    budget_charge(lua, COMPILING_COST * (double)lua_rawlen(lua, -1));
  return 1;
}

/* Upvalues: Lua's `load`, and the script's globals. */
static int load_chunk(lua_State *lua) {
  if (lua_type(lua, 1) == LUA_TSTRING)
    budget_charge(lua, COMPILING_COST * (double)lua_rawlen(lua, 1));
  if (lua_isfunction(lua, 1)) {
    lua_pushvalue(lua, 1);
    lua_pushcclosure(lua, read_piece, 1);
    lua_replace(lua, 1);
  }
  if (lua_gettop(lua) < 4) {
    lua_settop(lua, 3);
    lua_pushvalue(lua, lua_upvalueindex(2));
  }
  if (!scripts_of(lua)->options.trust) {
    lua_pushliteral(lua, "t");
    lua_replace(lua, 3);
  }
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
  return lua_gettop(lua);
}

static const char *push_module_file(lua_State *lua, const char *name) {
  return lua_pushfstring(lua, "%s.lua", luaL_gsub(lua, name, ".", "/"));
}

/* NULL if there is no such module. */
static const char *find_module(lua_State *lua, const char *beside, const char *name) {
  budget_charge(lua, SEARCH_COST);
  return sources_find_in(&scripts_of(lua)->world->host->sources, beside, "scripts/lib/",
                         push_module_file(lua, name));
}

static int refuse_module(lua_State *lua, const char *beside, const char *name) {
  budget_charge(lua, 10 * SEARCH_COST);
  const char *file = push_module_file(lua, name);
  char *cause = text_ends_with(name, ".lua") ? memory_string("; leave out the \".lua\"")
                                             : missing_file_cause(beside, file);
  report_error(&scripts_of(lua)->refusal, NOWHERE,
               "cannot find the module \"%s\": there is no %s beside this script or in the "
               "player's scripts/lib%s",
               name, file, cause);
  free(cause);
  return script_raise(lua);
}

/* Upvalue: the requiring file's path. A light userdata marks a module that is still loading. */
static int require_module(lua_State *lua) {
  const char *name = luaL_checkstring(lua, 1), *beside = lua_touserdata(lua, lua_upvalueindex(1));
  lua_settop(lua, 1);
  lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  if (strcmp(name, LUA_GNAME) != 0 && lua_getfield(lua, 2, name) != LUA_TNIL) return 1;
  if (is_one_of(name, (const char *[]){"io", "os", "debug", NULL}))
    return luaL_error(
        lua, "\"%s\" reaches outside the scene; run the player with --trust to allow it", name);
  if (!name[0] || strchr("./\\", name[0]) || strstr(name, "..") || strlen(name) > NAME_MAX)
    return luaL_error(lua,
                      "\"%s\" is not a module's name; write \"helper\" for helper.lua, or "
                      "\"lib.helper\" for lib/helper.lua",
                      name);
  const char *path = find_module(lua, beside, name);
  if (!path) return refuse_module(lua, beside, name);

  lua_settop(lua, 1);
  lua_getfield(lua, LUA_REGISTRYINDEX, KEY_MODULES);
  int known = lua_getfield(lua, 2, path);
  if (known == LUA_TLIGHTUSERDATA)
    return luaL_error(lua, "the module \"%s\" requires itself, or failed earlier", name);
  if (known != LUA_TNIL) return 1;
  lua_pushlightuserdata(lua, NULL);
  lua_setfield(lua, 2, path);
  environment_load_file(lua, path);
  lua_pushvalue(lua, 1);
  lua_call(lua, 1, 1);
  if (lua_isnil(lua, -1)) lua_pushboolean(lua, true);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, 2, path);
  return 1;
}

void environment_push(lua_State *lua, const char *path) {
  lua_newtable(lua);
  int globals = lua_gettop(lua), provided = globals + 1, set = globals + 2;
  lua_newtable(lua);
  lua_newtable(lua);

  lua_pushglobaltable(lua);
  for (lua_pushnil(lua); lua_next(lua, -2);) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, provided);
  }
  lua_getfield(lua, -1, "load");
  lua_pushvalue(lua, globals);
  lua_pushcclosure(lua, load_chunk, 2);
  lua_setfield(lua, provided, "load");
  lua_pushlightuserdata(lua, (void *)path);
  lua_pushcclosure(lua, require_module, 1);
  lua_setfield(lua, provided, "require");
  lua_pushvalue(lua, globals);
  lua_setfield(lua, provided, LUA_GNAME);
  push_on(lua);
  lua_setfield(lua, provided, "on");

  const luaL_Reg guards[2][2] = {{{"__newindex", write_new_global}},
                                 {{"__index", read_unset_global}}};
  for (int table = globals; table <= provided; table++) {
    lua_newtable(lua);
    lua_pushvalue(lua, provided);
    lua_setfield(lua, -2, "__index");
    lua_pushvalue(lua, set);
    lua_pushvalue(lua, provided);
    luaL_setfuncs(lua, guards[table - globals], 2);
    lua_setmetatable(lua, table);
  }
  lua_settop(lua, globals);
}

/* Lua names a character that a word processor has put in only by its first byte. */
static void explain_syntax(lua_State *lua, const char *text) {
  const char *message = lua_tostring(lua, -1), *cause = NULL;
  if (strstr(message, "invalid escape sequence"))
    cause = "write a backslash as \\\\, or use / in a path";
  const char *near = strstr(message, "near '<\\");
  if (near) {
    const char *number = strstr(message, ": ");
    while (number > message && number[-1] != ':') number--;
    for (long line = strtol(number, NULL, 10); line > 1 && strchr(text, '\n'); line--)
      text = strchr(text, '\n') + 1;
    for (; *text && *text != '\n' && !cause; text++) cause = text_explain_lookalike(text);
    if (!cause) cause = "outside strings and comments, Lua takes only ASCII";
  }
  if (cause) lua_pushfstring(lua, "%s; %s", message, cause);
}

void environment_load_file(lua_State *lua, const char *path) {
  Scripts *scripts = scripts_of(lua);
  Text *text = &scripts->text;
  ARRAY_PUSH(&scripts->files, path);
  text_free(text);
  if (!sources_read_text(&scripts->world->host->sources, path, text, &scripts->refusal))
    script_raise(lua);
  if (strncmp(text->data, "#!", 2) == 0) text->data[0] = text->data[1] = '-';
  if (text->data[0] == LUA_SIGNATURE[0] && !scripts->options.trust)
    luaL_error(lua, "%s is Lua bytecode, which needs --trust", path);

  int status =
      luaL_loadbufferx(lua, text->data, text->length, lua_pushfstring(lua, "@%s", path), NULL);
  if (status == LUA_ERRSYNTAX) explain_syntax(lua, text->data);
  if (status != LUA_OK) lua_error(lua);
  lua_remove(lua, -2);
  environment_push(lua, path);
  if (!lua_setupvalue(lua, -2, 1)) lua_pop(lua, 1);
}
