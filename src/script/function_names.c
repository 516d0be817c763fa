/* The names by which Lua's messages call the libraries' functions. */
#include "script/internal.h"

/* Ranks the functions of the table on top, and gives each that has no name yet one in `names`. */
static void name_functions(lua_State *lua, int names, const char *library) {
  int table = lua_gettop(lua);
  ordered_push_keys(lua, table);
  for (int i = 1; lua_rawgeti(lua, table + 1, i) != LUA_TNIL; i++, lua_settop(lua, table + 1)) {
    const char *name = lua_tostring(lua, -1);
    if (lua_getfield(lua, table, name) != LUA_TFUNCTION) continue;
    identity_rank(lua, -1);
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, names) != LUA_TNIL) continue;
    lua_pop(lua, 1);
    lua_pushfstring(lua, "%s.%s", library, name);
    lua_rawset(lua, names);
  }
  lua_settop(lua, table);
}

/* Lua's messages name a function by the first place where a search of the loaded libraries meets
 * it. So that table is replaced by one that has each function once, and that no script changes. */
void function_names_install(lua_State *lua) {
  int names = lua_gettop(lua) + 1, loaded = names + 1;
  lua_newtable(lua);
  lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  ordered_push_keys(lua, loaded);
  for (int i = 1; lua_rawgeti(lua, loaded + 1, i) != LUA_TNIL; i++, lua_pop(lua, 2)) {
    const char *library = lua_tostring(lua, -1);
    if (lua_getfield(lua, loaded, library) == LUA_TTABLE) name_functions(lua, names, library);
  }
  lua_newtable(lua);
  for (lua_pushnil(lua); lua_next(lua, names);) {
    lua_pushvalue(lua, -2);
    lua_rawset(lua, -4);
  }
  lua_setfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_settop(lua, names - 1);
}
