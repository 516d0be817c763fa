/* `require` and `package`.
 *
 * One name may mean different files to scripts in different folders, so a module is known by its
 * path. `package.loaded` has the latest under each name, and what a script puts there comes first.
 */
#include "script/module_search.h"

#include <lualib.h>

#define KEY_LOADED "eelgrass.loaded"
/* Each file's module, in a list of one. It is false while the file loads. */
#define KEY_BY_PATH "eelgrass.by_path"
#define KEY_FIRST_PLACES "eelgrass.first_places"
#define KEY_PATH_OF "eelgrass.path_of" /* For each name, the file that `loaded` got it from. */

/* The upvalues of `require`, after PLACES. */
#define GLOBALS lua_upvalueindex(2)
#define IS_MODULE lua_upvalueindex(3)

/* Its stack. */
enum { NAME = 1, LOADED, BY_PATH, PATH_OF };

static PushRequire push_require;

/* Replaces a list of places on top with the function that runs the file, in fresh globals. */
static void push_file(lua_State *lua, const char *path, bool is_module) {
  loading_push_file(lua, path);
  lua_insert(lua, -2);
  environment_push(lua, is_module, push_require);
  if (!lua_setupvalue(lua, -2, 1)) lua_pop(lua, 1);
}

void modules_push_globals(lua_State *lua, const char *path) {
  module_push_places(lua, path);
  environment_push(lua, false, push_require);
}

void modules_push_script(lua_State *lua, const char *path) {
  module_push_places(lua, path);
  push_file(lua, path, false);
}

/* Pushes the function that runs a module's file. */
static void push_loader(lua_State *lua, Found found) {
  module_push_own_places(lua, found);
  push_file(lua, found.path, true);
}

/* Upvalue: the places of the first script. `require` does not call this, but knows its own. */
static int search_files(lua_State *lua) {
  Found found = module_find(lua, luaL_checkstring(lua, 1));
  if (!found.path) {
    lua_pushfstring(lua, "no file for '%s'", lua_tostring(lua, 1));
    return 1;
  }
  push_loader(lua, found);
  lua_pushstring(lua, found.path);
  return 2;
}

/* Upvalue: package.preload. */
static int search_preloaded(lua_State *lua) {
  const char *name = luaL_checkstring(lua, 1);
  if (lua_getfield(lua, lua_upvalueindex(1), name) == LUA_TNIL) {
    lua_pushfstring(lua, "no field package.preload['%s']", name);
    return 1;
  }
  lua_pushliteral(lua, ":preload:");
  return 2;
}

/* Replaces a loader on top, and the value after it, with the two results of `require`. */
static int run_loader(lua_State *lua) {
  int loader = lua_gettop(lua) - 1;
  const char *name = lua_tostring(lua, NAME);
  lua_pushvalue(lua, loader), lua_pushvalue(lua, NAME), lua_pushvalue(lua, loader + 1);
  lua_call(lua, 2, 1);
  if (lua_isnil(lua, -1) && lua_getfield(lua, LOADED, name) == LUA_TNIL) lua_pushboolean(lua, true);
  lua_copy(lua, -1, loader);
  lua_setfield(lua, LOADED, name);
  lua_settop(lua, loader + 1);
  return 2;
}

/* Upvalue: a file's path. If it has failed to load, it may be tried again. */
static int forget_unless_loaded(lua_State *lua) {
  const char *path = lua_touserdata(lua, lua_upvalueindex(1));
  lua_getfield(lua, LUA_REGISTRYINDEX, KEY_BY_PATH);
  if (lua_getfield(lua, -1, path) == LUA_TTABLE) return 0;
  lua_pushnil(lua);
  lua_setfield(lua, -3, path);
  return 0;
}

static void mark_as_loading(lua_State *lua, const char *path) {
  lua_pushboolean(lua, false);
  lua_setfield(lua, BY_PATH, path);
  lua_newtable(lua);
  lua_newtable(lua);
  lua_pushlightuserdata(lua, (void *)path);
  lua_pushcclosure(lua, forget_unless_loaded, 1);
  lua_setfield(lua, -2, "__close");
  lua_setmetatable(lua, -2);
  lua_toclose(lua, -1);
}

static int require_file(lua_State *lua, Found found) {
  const char *name = lua_tostring(lua, NAME);
  int known = lua_getfield(lua, BY_PATH, found.path), results = 1;
  if (known == LUA_TBOOLEAN) return luaL_error(lua, "the module \"%s\" requires itself", name);
  if (known == LUA_TTABLE) {
    lua_rawgeti(lua, -1, 1);
  } else {
    mark_as_loading(lua, found.path);
    lua_pushnil(lua);
    lua_setfield(lua, LOADED, name);
    lua_pushnil(lua);
    lua_setfield(lua, PATH_OF, name);
    push_loader(lua, found);
    lua_pushstring(lua, found.path);
    results = run_loader(lua);
    lua_createtable(lua, 1, 0);
    lua_pushvalue(lua, -3);
    lua_rawseti(lua, -2, 1);
    lua_setfield(lua, BY_PATH, found.path);
  }
  lua_pushvalue(lua, -results);
  lua_setfield(lua, LOADED, name);
  lua_pushstring(lua, found.path);
  lua_setfield(lua, PATH_OF, name);
  return results;
}

/* Pushes what package.loaded has under the name, and tells whether a file put it there. If a script
 * has cleared it since, that file will run again. */
static bool push_loaded(lua_State *lua, const char *name) {
  int top = lua_gettop(lua) + 1, type = lua_getfield(lua, LOADED, name);
  bool is_of_file = false;
  if (lua_getfield(lua, PATH_OF, name) != LUA_TNIL) {
    const char *path = lua_tostring(lua, -1);
    if (lua_getfield(lua, BY_PATH, path) == LUA_TTABLE) {
      lua_rawgeti(lua, -1, 1);
      is_of_file = lua_rawequal(lua, top, -1);
      lua_pushnil(lua);
      if (type == LUA_TNIL) lua_setfield(lua, BY_PATH, path);
    }
  }
  lua_settop(lua, top);
  return is_of_file;
}

static int find_and_run(lua_State *lua) {
  const char *name = luaL_checkstring(lua, NAME);
  if (strcmp(name, LUA_GNAME) == 0) {
    lua_pushvalue(lua, GLOBALS);
    return 1;
  }
  if (!lua_toboolean(lua, IS_MODULE)) sandbox_refuse_withheld(lua, name);
  lua_settop(lua, NAME);
  lua_getfield(lua, LUA_REGISTRYINDEX, KEY_LOADED);
  lua_getfield(lua, LUA_REGISTRYINDEX, KEY_BY_PATH);
  lua_getfield(lua, LUA_REGISTRYINDEX, KEY_PATH_OF);
  if (push_loaded(lua, name)) {
    Found found = module_find(lua, name);
    return found.path ? require_file(lua, found) : 1;
  }
  if (lua_toboolean(lua, -1)) return 1;

  if (module_push_package_field(lua, "searchers") != LUA_TTABLE)
    return luaL_error(lua, "'package.searchers' must be a table");
  for (int list = lua_gettop(lua), i = 1; lua_rawgeti(lua, list, i) != LUA_TNIL; i++) {
    budget_charge(lua, SEARCH_COST);
    if (lua_tocfunction(lua, -1) == search_files) {
      Found found = module_find(lua, name);
      if (found.path) return require_file(lua, found);
    } else {
      lua_pushvalue(lua, NAME);
      lua_call(lua, 1, 2);
      if (lua_isfunction(lua, -2)) return run_loader(lua);
    }
    lua_settop(lua, list);
  }
  return module_refuse(lua, name);
}

/* A scene's script gets the module alone, and so may write `table.unpack(require "points")`. */
static int require_module(lua_State *lua) {
  int results = find_and_run(lua);
  if (lua_toboolean(lua, IS_MODULE)) return results;
  lua_pop(lua, results - 1);
  return 1;
}

static void push_require(lua_State *lua, int places, int globals, bool is_module) {
  lua_getfield(lua, LUA_REGISTRYINDEX, KEY_FIRST_PLACES);
  if (lua_rawlen(lua, -1) == 0) {
    lua_rawgeti(lua, places, 1);
    lua_rawseti(lua, -2, 1);
  }
  lua_pop(lua, 1);
  lua_pushvalue(lua, places), lua_pushvalue(lua, globals), lua_pushboolean(lua, is_module);
  lua_pushcclosure(lua, require_module, 3);
}

static int refuse_native_code(lua_State *lua) {
  lua_pushnil(lua);
  lua_pushliteral(lua, "a scene cannot load native code");
  lua_pushliteral(lua, "absent");
  return 3;
}

/* Pushes package.loaded. The real globals are left out, since their `load` takes bytecode. */
static void push_libraries(lua_State *lua) {
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, KEY_LOADED);
  int loaded = lua_gettop(lua);
  const char *const lists[] = {LUA_LOADED_TABLE, KEY_STAND_INS};
  for (int i = 0; i < COUNT_OF(lists); i++, lua_pop(lua, 1)) {
    lua_getfield(lua, LUA_REGISTRYINDEX, lists[i]);
    script_copy_fields(lua, -1, loaded);
  }
  const char *const others[] = {LUA_GNAME, "dofile", "loadfile"};
  for (int i = 0; i < COUNT_OF(others); i++) lua_pushnil(lua), lua_setfield(lua, loaded, others[i]);
}

void modules_install(lua_State *lua) {
  int package = lua_gettop(lua) + 1, places = package + 1;
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, KEY_PACKAGE);
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, KEY_FIRST_PLACES);
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, KEY_BY_PATH);
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, KEY_PATH_OF);
  lua_pushliteral(lua, USUAL_TEMPLATES), lua_setfield(lua, package, "path");
  lua_pushliteral(lua, ""), lua_setfield(lua, package, "cpath");
  lua_pushliteral(lua, "/\n;\n?\n!\n-\n"), lua_setfield(lua, package, "config");
  lua_pushcfunction(lua, refuse_native_code), lua_setfield(lua, package, "loadlib");
  lua_pushvalue(lua, places), lua_pushcclosure(lua, module_search_path, 1);
  lua_setfield(lua, package, "searchpath");

  luaL_getsubtable(lua, package, "searchers");
  luaL_getsubtable(lua, package, "preload"), lua_pushcclosure(lua, search_preloaded, 1);
  lua_rawseti(lua, -2, 1);
  lua_pushvalue(lua, places), lua_pushcclosure(lua, search_files, 1);
  lua_rawseti(lua, -2, 2);

  push_libraries(lua);
  lua_pushvalue(lua, package), lua_setfield(lua, -2, LUA_LOADLIBNAME);
  lua_setfield(lua, package, "loaded");
  lua_settop(lua, package);
  lua_setglobal(lua, LUA_LOADLIBNAME);
}
