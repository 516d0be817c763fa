/* Lua seeds its string hashes, its random numbers and its sort's pivots from addresses and the
 * clock. These replacements give the same result in every run. */
#include "script/internal.h"

#include <string.h>

/* Whether the value on top goes before the one under it. */
typedef bool Precedes(lua_State *lua);

/* A stable merge sort of the `count` items of the plain list on top, which it replaces. */
static void sort_list(lua_State *lua, lua_Integer count, Precedes *precedes) {
  lua_createtable(lua, (int)count, 0);
  int from = lua_gettop(lua) - 1, to = from + 1;
  for (lua_Integer width = 1; width < count; width *= 2) {
    for (lua_Integer start = 1; start <= count; start += 2 * width) {
      lua_Integer middle = start + width <= count ? start + width : count + 1,
                  end = middle + width <= count ? middle + width : count + 1;
      for (lua_Integer left = start, right = middle, out = start; out < end; out++) {
        lua_rawgeti(lua, from, left);
        lua_rawgeti(lua, from, right);
        bool take_right = left == middle || (right < end && precedes(lua));
        lua_remove(lua, take_right ? -2 : -1);
        lua_rawseti(lua, to, out);
        take_right ? right++ : left++;
      }
    }
    lua_rotate(lua, from, 1);
  }
  lua_pop(lua, 1);
}

static int rank_of(int type) {
  return type == LUA_TNUMBER ? 0 : type == LUA_TSTRING ? 1 : type == LUA_TBOOLEAN ? 2 : 3;
}

/* Two long strings may differ only at their ends. */
static bool is_less(lua_State *lua, int index, int other) {
  if (lua_type(lua, index) == LUA_TSTRING)
    budget_charge(lua, (double)lua_rawlen(lua, index) / BYTES_PER_INSTRUCTION);
  return lua_compare(lua, index, other, LUA_OPLT);
}

bool ordered_precedes(lua_State *lua, int key, int other) {
  int rank = rank_of(lua_type(lua, key)), other_rank = rank_of(lua_type(lua, other));
  if (rank != other_rank) return rank < other_rank;
  if (rank < 2) return is_less(lua, key, other);
  if (rank == 2) return lua_toboolean(lua, key) < lua_toboolean(lua, other);
  const char *name = identity_object_name(lua, key), *other_name = identity_object_name(lua, other);
  if (!name != !other_name) return name != NULL;
  int order = name ? strcmp(name, other_name) : 0;
  return order ? order < 0 : identity_rank(lua, key) < identity_rank(lua, other);
}

static bool key_precedes(lua_State *lua) { return ordered_precedes(lua, -1, -2); }

void ordered_sort_keys(lua_State *lua, lua_Integer count) {
  budget_charge(lua, (double)count * 32);
  sort_list(lua, count, key_precedes);
}

void ordered_push_keys(lua_State *lua, int table) {
  table = lua_absindex(lua, table);
  lua_Integer count = 0, greatest = 0;
  lua_newtable(lua);
  for (lua_pushnil(lua); lua_next(lua, table);) {
    lua_copy(lua, -2, -1);
    lua_Integer number = lua_isinteger(lua, -1) ? lua_tointeger(lua, -1) : 0;
    if (number < 1) number = LUA_MAXINTEGER;
    if (number > greatest) greatest = number;
    lua_rawseti(lua, -3, ++count);
  }
  if (greatest != count) {
    ordered_sort_keys(lua, count);
    return;
  }
  /* They are 1 to `count`, in whatever order Lua has them. */
  budget_charge(lua, (double)count * 4);
  for (lua_Integer i = 1; i <= count; i++) lua_pushinteger(lua, i), lua_rawseti(lua, -2, i);
}

/* Whether a caller uses what `pairs` gave as it would `next`: on another table, or from another
 * key.
 */
static bool is_used_as_next(lua_State *lua, lua_Integer visited) {
  if (!lua_istable(lua, 1)) return false;
  lua_settop(lua, 2);
  lua_rawgeti(lua, lua_upvalueindex(2), visited);
  bool goes_on = lua_rawequal(lua, 1, lua_upvalueindex(1)) && lua_rawequal(lua, 2, 3);
  lua_pop(lua, 1);
  return !goes_on;
}

/* Upvalues: the table, its keys, and how many have been visited. A key cleared meanwhile is
 * skipped. */
static int next_in_order(lua_State *lua) {
  lua_Integer visited = lua_tointeger(lua, lua_upvalueindex(3));
  if (is_used_as_next(lua, visited)) {
    lua_getglobal(lua, "next");
    lua_insert(lua, 1);
    lua_call(lua, 2, LUA_MULTRET);
    return lua_gettop(lua);
  }
  while (lua_rawgeti(lua, lua_upvalueindex(2), ++visited) != LUA_TNIL) {
    lua_pushvalue(lua, -1);
    if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
      lua_pushinteger(lua, visited);
      lua_replace(lua, lua_upvalueindex(3));
      return 2;
    }
    lua_pop(lua, 2);
  }
  return 1;
}

static int finish_pairs(lua_State *lua, int status, lua_KContext context) {
  (void)lua, (void)status, (void)context;
  return 3;
}

static int ordered_pairs(lua_State *lua) {
  luaL_checkany(lua, 1);
  if (luaL_getmetafield(lua, 1, "__pairs") != LUA_TNIL) {
    lua_pushvalue(lua, 1);
    lua_callk(lua, 1, 3, 0, finish_pairs);
    return 3;
  }
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_pushvalue(lua, 1);
  ordered_push_keys(lua, 1);
  lua_pushinteger(lua, 0);
  lua_pushcclosure(lua, next_in_order, 3);
  lua_pushvalue(lua, 1);
  lua_pushnil(lua);
  return 3;
}

static bool item_precedes(lua_State *lua) {
  if (lua_isnil(lua, 2)) return is_less(lua, -1, -2);
  lua_pushvalue(lua, 2);
  lua_pushvalue(lua, -2);
  lua_pushvalue(lua, -4);
  lua_call(lua, 2, 1);
  bool precedes = lua_toboolean(lua, -1);
  lua_pop(lua, 1);
  return precedes;
}

static int stable_sort(lua_State *lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  if (!lua_isnoneornil(lua, 2)) luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_settop(lua, 2);
  lua_Integer count = luaL_len(lua, 1);
  luaL_argcheck(lua, count >= 0 && count < INT32_MAX, 1, "array too big");
  budget_charge(lua, (double)count * (30 + 2 * stall_index_chain(lua, 1)));
  lua_createtable(lua, (int)count, 0);
  for (lua_Integer i = 1; i <= count; i++) {
    lua_geti(lua, 1, i);
    lua_rawseti(lua, 3, i);
  }
  sort_list(lua, count, item_precedes);
  for (lua_Integer i = 1; i <= count; i++) {
    lua_rawgeti(lua, 3, i);
    lua_seti(lua, 1, i);
  }
  return 0;
}

/* With no argument, Lua's own would read the clock. */
static int seed_random(lua_State *lua) {
  if (lua_gettop(lua) == 0) lua_pushinteger(lua, (lua_Integer)scripts_of(lua)->world->seed);
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
  return lua_gettop(lua);
}

void ordered_install(lua_State *lua) {
  lua_register(lua, "pairs", ordered_pairs);
  lua_getglobal(lua, "table");
  lua_pushcfunction(lua, stable_sort);
  lua_setfield(lua, -2, "sort");

  lua_getglobal(lua, "math");
  lua_getfield(lua, -1, "randomseed");
  lua_pushcclosure(lua, seed_random, 1);
  lua_pushvalue(lua, -1);
  lua_call(lua, 0, 0);
  lua_setfield(lua, -2, "randomseed");
  lua_pop(lua, 2);
}
