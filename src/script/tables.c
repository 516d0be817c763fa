/* What several files do with Lua's tables. */
#include "script/internal.h"

void script_copy_fields(lua_State *lua, int from, int to) {
  from = lua_absindex(lua, from), to = lua_absindex(lua, to);
  for (lua_pushnil(lua); lua_next(lua, from);) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, to);
  }
}

void script_suggest_keys(lua_State *lua, int index, Suggestion *suggestion) {
  const double cost = 20;
  index = lua_absindex(lua, index);
  for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
    budget_charge(lua, cost);
    if (lua_type(lua, -2) == LUA_TSTRING) suggestion_offer(suggestion, lua_tostring(lua, -2));
  }
}

void script_push_weak(lua_State *lua, const char *mode) {
  lua_newtable(lua);
  lua_createtable(lua, 0, 1);
  lua_pushstring(lua, mode);
  lua_setfield(lua, -2, "__mode");
  lua_setmetatable(lua, -2);
}
