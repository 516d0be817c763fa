/* A `next` that is the same in every run, where Lua's follows hashes of addresses and of the clock.
 *
 * A small table is searched for the least key after the given one. A larger one gets a Walk: its
 * keys in order, kept for as long as the table is. Lua cannot tell us when a key is added, and
 * looking takes a pass over the table, so we look only when a traversal comes to the Walk's end,
 * and add what is new there. The next traversal to begin sorts all keys again if there are more. */
#include "script/internal.h"

enum { MOST_SEARCHED = 12, STEP_COST = 4 };

/* Places on the stack. The last two are the Walk's user values, and hold their keys weakly. */
enum { TABLE = 1, KEY, WALK, KEYS, PLACES };

typedef struct Walk {
  lua_Integer count;
  lua_Integer cleared; /* So many keys at the start were gone when a traversal last began. */
  bool has_ended;      /* A traversal has, and none has begun since. */
} Walk;

/* Pushes the least key after KEY, or nil. Returns false, and pushes nothing, for a large table. */
static bool search(lua_State *lua) {
  int least = lua_gettop(lua) + 1, count = 0;
  lua_pushnil(lua);
  for (lua_pushnil(lua); lua_next(lua, TABLE);) {
    lua_pop(lua, 1);
    if (++count > MOST_SEARCHED) {
      lua_settop(lua, least - 1);
      return false;
    }
    if ((lua_isnil(lua, KEY) || ordered_precedes(lua, KEY, least + 1)) &&
        (lua_isnil(lua, least) || ordered_precedes(lua, least + 1, least)))
      lua_copy(lua, least + 1, least);
  }
  budget_charge(lua, STEP_COST * count);
  return true;
}

/* These two are of the key on top, and leave it there. */
static bool is_present(lua_State *lua) {
  lua_pushvalue(lua, -1);
  bool present = lua_rawget(lua, TABLE) != LUA_TNIL;
  lua_pop(lua, 1);
  return present;
}

/* -1 if it has none. */
static lua_Integer place_of(lua_State *lua) {
  lua_pushvalue(lua, -1);
  lua_Integer place = lua_rawget(lua, PLACES) == LUA_TNIL ? -1 : lua_tointeger(lua, -1);
  lua_pop(lua, 1);
  return place;
}

/* Pushes a list of the table's keys that the Walk would pass over, and returns their number. */
static lua_Integer push_new_keys(lua_State *lua, const Walk *walk) {
  lua_Integer count = 0, seen = 0;
  lua_newtable(lua);
  for (lua_pushnil(lua); lua_next(lua, TABLE); seen++) {
    lua_pop(lua, 1);
    lua_Integer place = place_of(lua);
    lua_rawgeti(lua, KEYS, place);
    bool is_listed = place > walk->cleared && lua_rawequal(lua, -1, -2);
    lua_pop(lua, 1);
    if (is_listed) continue;
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, -3, ++count);
  }
  budget_charge(lua, STEP_COST * (double)seen);
  return count;
}

/* Pops a key, and gives it the place `count` in the two tables from `keys` on. A key that is gone
 * shares the place of the one before it, because a traversal may still be there. */
static void list_key(lua_State *lua, int keys, lua_Integer *count, bool is_gone) {
  if (!is_gone) {
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, keys, ++*count);
  }
  lua_pushinteger(lua, *count);
  lua_rawset(lua, keys + 1);
}

/* Pops a list of `added` keys, and makes the Walk its first `kept` keys followed by those. Returns
 * how many come before them. */
static lua_Integer rebuild(lua_State *lua, Walk *walk, lua_Integer kept, lua_Integer added) {
  int list = lua_gettop(lua), keys = list + 1;
  lua_Integer count = 0;
  budget_charge(lua, STEP_COST * (double)(kept + added));
  script_push_weak(lua, "v");
  script_push_weak(lua, "k");
  for (lua_Integer i = 1; i <= kept; i++) {
    if (lua_rawgeti(lua, KEYS, i) == LUA_TNIL)
      lua_pop(lua, 1);
    else
      list_key(lua, keys, &count, i <= walk->cleared || !is_present(lua));
  }
  for (lua_Integer i = 1; i <= added; i++) {
    lua_rawgeti(lua, list, i);
    list_key(lua, keys, &count, false);
  }
  lua_copy(lua, keys, KEYS), lua_copy(lua, keys + 1, PLACES);
  lua_setiuservalue(lua, WALK, 2), lua_setiuservalue(lua, WALK, 1);
  lua_pop(lua, 1);
  *walk = (Walk){.count = count};
  return count - added;
}

static void sort_afresh(lua_State *lua, Walk *walk) {
  ordered_push_keys(lua, TABLE);
  rebuild(lua, walk, 0, (lua_Integer)lua_rawlen(lua, -1));
}

/* Returns the place after which the new keys are, or -1 if there are none. */
static lua_Integer add_new_keys(lua_State *lua, Walk *walk) {
  lua_Integer added = push_new_keys(lua, walk);
  if (added == 0) {
    lua_pop(lua, 1);
    return -1;
  }
  ordered_sort_keys(lua, added);
  return rebuild(lua, walk, walk->count, added);
}

/* Pushes the first key after `place` that is still there, and returns its place; or returns 0. */
static lua_Integer push_key_after(lua_State *lua, const Walk *walk, lua_Integer place) {
  while (++place <= walk->count) {
    budget_charge(lua, STEP_COST);
    lua_rawgeti(lua, KEYS, place);
    if (is_present(lua)) return place;
    lua_pop(lua, 1);
  }
  return 0;
}

static lua_Integer place_to_go_on_from(lua_State *lua, Walk *walk) {
  if (lua_isnil(lua, KEY)) {
    if (walk->has_ended && push_new_keys(lua, walk) > 0) sort_afresh(lua, walk);
    walk->has_ended = false;
    return walk->cleared;
  }
  lua_pushvalue(lua, KEY);
  if (place_of(lua) < 0) add_new_keys(lua, walk);
  lua_Integer place = place_of(lua);
  if (place < 0) luaL_error(lua, "invalid key to 'next'");
  return place > walk->cleared ? place : walk->cleared;
}

/* Pushes the next key, or nil. */
static void walk_on(lua_State *lua, Walk *walk) {
  bool begins = lua_isnil(lua, KEY);
  lua_Integer place = push_key_after(lua, walk, place_to_go_on_from(lua, walk));
  if (!place && begins) walk->cleared = walk->count;
  if (!place) {
    lua_Integer before_new = add_new_keys(lua, walk);
    place = before_new < 0 ? 0 : push_key_after(lua, walk, before_new);
  }
  if (place && begins) walk->cleared = place - 1;
  if (place) return;
  walk->has_ended = true;
  lua_pushnil(lua);
}

/* Upvalue: the Walks, by their tables. */
static int next_key(lua_State *lua) {
  luaL_checktype(lua, TABLE, LUA_TTABLE);
  lua_settop(lua, KEY);
  lua_pushvalue(lua, TABLE);
  if (lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) {
    lua_getiuservalue(lua, WALK, 1), lua_getiuservalue(lua, WALK, 2);
    walk_on(lua, lua_touserdata(lua, WALK));
  } else if (!search(lua)) {
    lua_settop(lua, KEY);
    Walk *walk = lua_newuserdatauv(lua, sizeof *walk, 2);
    lua_settop(lua, PLACES);
    sort_afresh(lua, walk);
    lua_pushvalue(lua, TABLE), lua_pushvalue(lua, WALK);
    lua_rawset(lua, lua_upvalueindex(1));
    walk_on(lua, walk);
  }
  if (lua_isnil(lua, -1)) return 1;
  lua_pushvalue(lua, -1);
  lua_rawget(lua, TABLE);
  return 2;
}

void next_install(lua_State *lua) {
  script_push_weak(lua, "k");
  lua_pushcclosure(lua, next_key, 1);
  lua_setglobal(lua, "next");
}
