/* Copies `state`, the plain data that outlives a reload, to the next Lua state. Shared tables stay
 * shared, cycles end, and tables keep their order as keys. */
#include "script/internal.h"
#include "script/script.h"

typedef struct Copy {
  lua_State *from; /* Only read, with calls that cannot raise an error. */
  int seen;
  int64_t first_rank; /* What is copied comes after all that the new state has made so far. */
  const char *dropped_key, *dropped_type;
} Copy;

static bool copy_top(lua_State *to, Copy *copy, int depth);

/* The warning names the first by the alphabet, whatever the order of the copying. */
static void note_dropped(Copy *copy, const char *key, const char *type) {
  int order = copy->dropped_key ? strcmp(key, copy->dropped_key) : -1;
  if (order < 0 || (order == 0 && strcmp(type, copy->dropped_type) < 0))
    copy->dropped_key = key, copy->dropped_type = type;
}

/* Pushes an empty table with room for all of the one on top of `from`. Where a list has holes, `#`
 * depends on that room, which would otherwise depend on the order in which the keys came. */
static void push_table_like(lua_State *to, lua_State *from) {
  int count = 0, numbered = 0, in_list = 0;
  for (lua_pushnil(from); lua_next(from, -2); lua_pop(from, 1))
    count++, numbered += lua_isinteger(from, -2) && lua_tointeger(from, -2) > 0;
  lua_Integer last = 0;
  for (lua_pushnil(from); lua_next(from, -2); lua_pop(from, 1)) {
    lua_Integer key = lua_isinteger(from, -2) ? lua_tointeger(from, -2) : 0;
    if (key < 1 || key > 2 * (lua_Integer)numbered) continue;
    in_list++;
    if (key > last) last = key;
  }
  lua_createtable(to, (int)last, count - in_list);
}

static void copy_table(lua_State *to, Copy *copy, int depth) {
  lua_State *from = copy->from;
  if (depth > DEEPEST_STATE || !lua_checkstack(from, STACK_PER_LEVEL) ||
      !lua_checkstack(to, STACK_PER_LEVEL))
    luaL_error(to, "`state` nests deeper than the fixed limit of %d tables", DEEPEST_STATE);
  convert_unwrap(from);
  if (lua_rawgetp(to, copy->seen, lua_topointer(from, -1)) != LUA_TNIL) return;
  lua_pop(to, 1);
  push_table_like(to, from);
  identity_set_rank(to, -1, copy->first_rank + identity_rank(from, -1));
  lua_pushvalue(to, -1);
  lua_rawsetp(to, copy->seen, lua_topointer(from, -1));

  int table = lua_gettop(to);
  for (lua_pushnil(from); lua_next(from, -2); lua_settop(to, table)) {
    const char *type = luaL_typename(from, -1);
    bool plain = copy_top(to, copy, depth + 1);
    lua_pushvalue(from, -1);
    if (copy_top(to, copy, depth + 1) && plain) {
      lua_insert(to, -2);
      lua_rawset(to, table);
    } else {
      note_dropped(copy, lua_type(from, -1) == LUA_TSTRING ? lua_tostring(from, -1) : "an item",
                   type);
    }
  }
}

/* Lua shares short strings by itself. A long one that stands in many places is copied once. */
static void copy_string(lua_State *to, const Copy *copy) {
  const size_t short_length = 40;
  size_t length = 0;
  const char *string = lua_tolstring(copy->from, -1, &length);
  if (length > short_length) {
    if (lua_rawgetp(to, copy->seen, string) != LUA_TNIL) return;
    lua_pop(to, 1);
  }
  lua_pushlstring(to, string, length);
  if (length <= short_length) return;
  lua_pushvalue(to, -1);
  lua_rawsetp(to, copy->seen, string);
}

/* Pops a value from one state and pushes it on the other, unless it is not plain data. */
static bool copy_top(lua_State *to, Copy *copy, int depth) {
  lua_State *from = copy->from;
  int type = lua_type(from, -1);
  if (type == LUA_TTABLE)
    copy_table(to, copy, depth);
  else if (type == LUA_TBOOLEAN)
    lua_pushboolean(to, lua_toboolean(from, -1));
  else if (type == LUA_TSTRING)
    copy_string(to, copy);
  else if (lua_isinteger(from, -1))
    lua_pushinteger(to, lua_tointeger(from, -1));
  else if (type == LUA_TNUMBER)
    lua_pushnumber(to, lua_tonumber(from, -1));
  lua_pop(from, 1);
  return type == LUA_TTABLE || type == LUA_TBOOLEAN || type == LUA_TSTRING || type == LUA_TNUMBER;
}

static int copy_state(lua_State *lua) {
  Scripts *scripts = scripts_of(lua);
  Copy copy = {.from = lua_touserdata(lua, 1), .seen = 2};
  lua_newtable(lua);
  copy.first_rank = scripts->heap.serial;
  scripts->heap.serial += scripts_of(copy.from)->heap.serial;
  scripts->shown = scripts_of(copy.from)->shown;
  lua_getfield(copy.from, LUA_REGISTRYINDEX, KEY_KEPT);
  copy_top(lua, &copy, 0);
  lua_setfield(lua, LUA_REGISTRYINDEX, KEY_KEPT);
  lua_getfield(copy.from, LUA_REGISTRYINDEX, KEY_STATE);
  copy_top(lua, &copy, 0);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, KEY_STATE);
  lua_setglobal(lua, "state");
  if (copy.dropped_key)
    report_warning(NOWHERE,
                   "`state` keeps only numbers, strings, booleans and tables of them, so the "
                   "reload dropped %.80s, a %s",
                   copy.dropped_key, copy.dropped_type);
  return 0;
}

bool scripts_copy_state(Scripts *scripts, Scripts *from, Report *report) {
  bool copied = script_protect(scripts, copy_state, from->lua, report);
  lua_settop(from->lua, 0);
  return copied;
}
