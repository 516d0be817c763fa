/* `collectgarbage`, with answers that are the same in every run. */
#include "script/internal.h"

#include <lualib.h>

static void charge_for_collecting(lua_State *lua) {
  budget_charge(lua, (double)scripts_of(lua)->budget.bytes / BYTES_PER_INSTRUCTION);
}

static int collect_garbage(lua_State *lua) {
  Heap *heap = &scripts_of(lua)->heap;
  const char *option = luaL_optstring(lua, 1, "collect");
  bool stops = strcmp(option, "stop") == 0;
  if (strcmp(option, "count") == 0) {
    collector_take_over(lua);
    lua_pushnumber(lua, (double)heap->value_bytes / 1024);
  } else if (strcmp(option, "isrunning") == 0) {
    lua_pushboolean(lua, !heap->is_stopped);
  } else if (strcmp(option, "collect") == 0) {
    charge_for_collecting(lua);
    collector_collect(lua);
    lua_pushinteger(lua, 0);
  } else if (strcmp(option, "step") == 0) {
    charge_for_collecting(lua);
    if (heap->is_paced)
      collector_collect(lua);
    else
      wrapper_call_original(lua);
    lua_pushboolean(lua, true);
  } else if (stops || strcmp(option, "restart") == 0) {
    heap->is_stopped = stops;
    if (!heap->is_paced) return wrapper_call_original(lua);
    lua_pushinteger(lua, 0);
  } else {
    charge_for_collecting(lua);
    return wrapper_call_original(lua);
  }
  return 1;
}

void collectgarbage_install(lua_State *lua) {
  wrapper_install(lua, LUA_GNAME, "collectgarbage", collect_garbage, NULL);
}
