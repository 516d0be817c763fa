/* Replacing a function of Lua's libraries with one that may call it. */
#include "script/internal.h"

void wrapper_install(lua_State *lua, const char *library, const char *name, lua_CFunction wrapper,
                     const void *context) {
  lua_getglobal(lua, library);
  lua_getfield(lua, -1, name);
  lua_pushlightuserdata(lua, (void *)context);
  lua_pushcclosure(lua, wrapper, 2);
  lua_setfield(lua, -2, name);
  lua_pop(lua, 1);
}

int wrapper_call_original(lua_State *lua) { return lua_tocfunction(lua, lua_upvalueindex(1))(lua); }
