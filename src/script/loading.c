/* How code gets in: a script's file, `require` and `load`. */
#include "base/missing_file.h"
#include "script/internal.h"

#include <limits.h>

/* In instructions: for each byte, and for each search. */
enum { COMPILING_COST = 4, SEARCH_COST = 2000 };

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
  sandbox_refuse_withheld(lua, name);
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
  loading_push_file(lua, path);
  lua_pushvalue(lua, 1);
  lua_call(lua, 1, 1);
  if (lua_isnil(lua, -1)) lua_pushboolean(lua, true);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, 2, path);
  return 1;
}

void loading_provide(lua_State *lua, int provided, int globals, const char *path) {
  lua_getglobal(lua, "load");
  lua_pushvalue(lua, globals);
  lua_pushcclosure(lua, load_chunk, 2);
  lua_setfield(lua, provided, "load");
  lua_pushlightuserdata(lua, (void *)path);
  lua_pushcclosure(lua, require_module, 1);
  lua_setfield(lua, provided, "require");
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

void loading_push_file(lua_State *lua, const char *path) {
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
