/* `state`, the plain data that outlives a reload: copying it to the next Lua state, and hashing it.
 * Both keep a table of the tables already seen, so shared tables stay shared and cycles end. */
#include "base/random.h"
#include "script/internal.h"

enum { DEEPEST = 1000, STACK_PER_LEVEL = 12 };

typedef struct Copy {
  lua_State *from; /* Only read, with calls that cannot raise an error. */
  int seen;
  const char *dropped_key, *dropped_type;
} Copy;

static bool copy_top(lua_State *to, Copy *copy, int depth);

static void copy_table(lua_State *to, Copy *copy, int depth) {
  lua_State *from = copy->from;
  if (depth > DEEPEST || !lua_checkstack(from, STACK_PER_LEVEL) ||
      !lua_checkstack(to, STACK_PER_LEVEL))
    luaL_error(to, "`state` nests deeper than the fixed limit of %d tables", DEEPEST);
  convert_unwrap(from);
  if (lua_rawgetp(to, copy->seen, lua_topointer(from, -1)) != LUA_TNIL) return;
  lua_pop(to, 1);
  lua_newtable(to);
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
      copy->dropped_key = lua_type(from, -1) == LUA_TSTRING ? lua_tostring(from, -1) : "an item";
      copy->dropped_type = type;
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
  Copy copy = {.from = lua_touserdata(lua, 1), .seen = 2};
  lua_newtable(lua);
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

/* Pops the value on top. */
static uint64_t hash_top(lua_State *lua, int seen, uint64_t hash, int depth) {
  int top = lua_gettop(lua), type = lua_type(lua, top);
  hash = hash_add(hash, (uint64_t)type);
  if (type == LUA_TBOOLEAN) hash = hash_add(hash, (uint64_t)lua_toboolean(lua, top));
  if (type == LUA_TNUMBER)
    hash = lua_isinteger(lua, top) ? hash_add(hash, (uint64_t)lua_tointeger(lua, top))
                                   : hash_number(hash, lua_tonumber(lua, top));
  if (type == LUA_TSTRING) {
    budget_charge(lua, (double)lua_rawlen(lua, top) / BYTES_PER_INSTRUCTION);
    hash = hash_bytes(hash, lua_tostring(lua, top), lua_rawlen(lua, top));
  }
  if (type == LUA_TTABLE && depth <= DEEPEST) {
    luaL_checkstack(lua, STACK_PER_LEVEL, NULL);
    convert_unwrap(lua);
    if (lua_rawgetp(lua, seen, lua_topointer(lua, top)) == LUA_TNIL) {
      lua_pushboolean(lua, true);
      lua_rawsetp(lua, seen, lua_topointer(lua, top));
      ordered_push_keys(lua, top);
      /* Keys that have no order come last, and are left out. */
      for (lua_Integer i = 1;
           lua_rawgeti(lua, top + 2, i), lua_isstring(lua, -1) || lua_isboolean(lua, -1); i++) {
        lua_pushvalue(lua, -1);
        lua_rawget(lua, top);
        hash = hash_top(lua, seen, hash_top(lua, seen, hash, depth + 1), depth + 1);
      }
    }
  }
  lua_settop(lua, top - 1);
  return hash;
}

uint64_t state_hash(lua_State *lua, uint64_t hash) {
  lua_newtable(lua);
  lua_getfield(lua, LUA_REGISTRYINDEX, KEY_STATE);
  hash = hash_top(lua, lua_gettop(lua) - 1, hash, 0);
  lua_pop(lua, 1);
  return hash;
}

static int hash_all(lua_State *lua) {
  uint64_t *hash = lua_touserdata(lua, 1);
  *hash = state_hash(lua, *hash);
  return 0;
}

uint64_t scripts_hash(Scripts *scripts) {
  uint64_t hash = world_hash(scripts->world);
  /* A `state` that is too large to walk is left out, in every run alike. */
  Report ignored = {0};
  script_protect(scripts, hash_all, &hash, &ignored);
  report_clear(&ignored);
  return hash;
}
