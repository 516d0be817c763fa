/* Between Values and Lua's own values. */
#include "script/internal.h"

#include <string.h>

enum { DEEPEST = 8 };

/* A snapshot is an empty table whose metatable holds the data, so that every write reaches
 * __newindex. The metatable also holds the data at this index, and the parameter's name at the
 * next. */
enum { SNAPSHOT_DATA = 1, SNAPSHOT_NAME };

static int refuse_write(lua_State *lua) {
  lua_getmetatable(lua, 1);
  lua_rawgeti(lua, -1, SNAPSHOT_NAME);
  const char *name = lua_tostring(lua, -1);
  return luaL_error(lua,
                    "this is a snapshot of \"%s\", so writing into it would change nothing; assign "
                    "the whole value, as in object.%s = {...}",
                    name, name);
}

void convert_unwrap(lua_State *lua) {
  int top = lua_gettop(lua);
  if (!lua_istable(lua, top) || !lua_getmetatable(lua, top)) return;
  /* Walked rather than looked up: pushing the key could allocate, and state.c has no handler on
   * this stack. */
  for (lua_pushnil(lua); lua_next(lua, top + 1); lua_pop(lua, 1)) {
    if (lua_tocfunction(lua, -1) != refuse_write) continue;
    if (lua_rawgeti(lua, top + 1, SNAPSHOT_DATA) == LUA_TTABLE) lua_replace(lua, top);
    break;
  }
  lua_settop(lua, top);
}

static int snapshot_length(lua_State *lua) {
  lua_settop(lua, 1);
  convert_unwrap(lua);
  lua_pushinteger(lua, (lua_Integer)lua_rawlen(lua, 1));
  return 1;
}

static int snapshot_pairs(lua_State *lua) {
  lua_settop(lua, 1);
  convert_unwrap(lua);
  lua_getglobal(lua, "pairs");
  lua_insert(lua, 1);
  lua_call(lua, 1, 1);
  return 1;
}

/* Shows the items, so that printing a position is of some use. */
static int snapshot_text(lua_State *lua) {
  lua_settop(lua, 1);
  convert_unwrap(lua);
  ordered_push_keys(lua, 1);
  lua_pushliteral(lua, "{");
  for (int i = 1; lua_rawgeti(lua, 2, i) != LUA_TNIL; i++) {
    const char *key = lua_type(lua, 4) == LUA_TSTRING ? lua_tostring(lua, 4) : NULL;
    lua_pushfstring(lua, "%s%s%s", i > 1 ? ", " : "", key ? key : "", key ? " = " : "");
    lua_insert(lua, 4);
    lua_rawget(lua, 1);
    luaL_tolstring(lua, -1, NULL);
    lua_remove(lua, -2);
    lua_concat(lua, 3);
  }
  lua_pushfstring(lua, "%s}", lua_tostring(lua, 3));
  return 1;
}

static void push_snapshot(lua_State *lua, const Value *value, const Param *param) {
  luaL_checkstack(lua, 8, NULL);
  lua_newtable(lua);
  lua_createtable(lua, 2, 6);
  lua_createtable(lua, value->kind == VALUE_ARRAY ? value->count : 0, 0);
  VALUE_EACH (item, value) {
    convert_push(lua, item, param);
    if (item->key)
      lua_setfield(lua, -2, item->key);
    else
      lua_rawseti(lua, -2, item - value->items + 1);
  }
  lua_pushvalue(lua, -1);
  lua_rawseti(lua, -3, SNAPSHOT_DATA);
  lua_setfield(lua, -2, "__index");
  lua_pushstring(lua, param->name);
  lua_rawseti(lua, -2, SNAPSHOT_NAME);
  static const luaL_Reg metamethods[] = {{"__newindex", refuse_write},
                                         {"__len", snapshot_length},
                                         {"__pairs", snapshot_pairs},
                                         {"__tostring", snapshot_text},
                                         {0}};
  luaL_setfuncs(lua, metamethods, 0);
  lua_pushboolean(lua, false);
  lua_setfield(lua, -2, "__metatable");
  lua_setmetatable(lua, -2);
}

void convert_push(lua_State *lua, const Value *value, const Param *param) {
  switch (value->kind) {
  case VALUE_NULL: lua_pushnil(lua); break;
  case VALUE_BOOL: lua_pushboolean(lua, value->number != 0); break;
  case VALUE_NUMBER:
    if (param->kind == PARAM_INTEGER)
      lua_pushinteger(lua, (lua_Integer)value->number);
    else
      lua_pushnumber(lua, value->number);
    break;
  case VALUE_STRING: lua_pushstring(lua, value->string); break;
  default: push_snapshot(lua, value, param);
  }
}

typedef struct Reading {
  const char *subject;
  size_t bytes, checked_bytes;
} Reading;

/* A table that holds one table or string many times over is small in Lua and huge as a Value. */
static void make_room(lua_State *lua, Reading *reading, size_t bytes) {
  const size_t while_growing = 3, little = 1 << 20;
  const LimitSet *limits = world_limits(scripts_of(lua)->world);
  reading->bytes += bytes;
  budget_charge(lua, (double)bytes / BYTES_PER_INSTRUCTION);
  if (reading->bytes < little) return;
  if (reading->bytes > limits->most[LIMIT_OBJECT_MEMORY] / while_growing)
    luaL_error(lua, "the value for \"%s\" would take the scene's objects over %s", reading->subject,
               limit_describe(limits, LIMIT_OBJECT_MEMORY).text);
  if (reading->bytes < reading->checked_bytes) return;
  reading->checked_bytes = reading->bytes + reading->bytes / 4;
  if (!memory_has_room(while_growing * reading->bytes))
    luaL_error(lua, OUT_OF_MEMORY " for \"%s\"", reading->subject);
}

static const char *read_string(lua_State *lua, Reading *reading) {
  size_t length = 0;
  const char *string = lua_tolstring(lua, -1, &length);
  make_room(lua, reading, length);
  if (strlen(string) < length)
    luaL_error(lua, "a string for \"%s\" cannot hold a zero byte", reading->subject);
  return string;
}

static void read_top(lua_State *lua, Value *value, Reading *reading, int depth);

static void read_table(lua_State *lua, Value *value, Reading *reading, int depth) {
  if (depth > DEEPEST)
    luaL_error(lua, "the table for \"%s\" nests too deeply, or holds itself", reading->subject);
  luaL_checkstack(lua, 12, NULL);
  convert_unwrap(lua);
  int table = lua_gettop(lua);
  ordered_push_keys(lua, table);
  value->kind = lua_rawgeti(lua, table + 1, 1) == LUA_TSTRING ? VALUE_OBJECT : VALUE_ARRAY;
  lua_pop(lua, 1);
  for (lua_Integer i = 1; lua_rawgeti(lua, table + 1, i) != LUA_TNIL; i++) {
    bool fits = value->kind == VALUE_OBJECT ? lua_type(lua, -1) == LUA_TSTRING
                                            : lua_isinteger(lua, -1) && lua_tointeger(lua, -1) == i;
    if (!fits)
      luaL_error(lua,
                 "the table for \"%s\" must be a list with no gaps, or have only names as keys",
                 reading->subject);
    make_room(lua, reading, sizeof(Value));
    Value *item = value_push(value, value->kind == VALUE_OBJECT ? read_string(lua, reading) : NULL,
                             (Value){0});
    lua_rawget(lua, table);
    read_top(lua, item, reading, depth + 1);
  }
  lua_settop(lua, table);
}

/* Pops the value on top. What is read so far is always part of the Scripts' `value`, so an error
 * leaks nothing. */
static void read_top(lua_State *lua, Value *value, Reading *reading, int depth) {
  switch (lua_type(lua, -1)) {
  case LUA_TNIL: break;
  case LUA_TBOOLEAN: value_replace(value, value_bool(lua_toboolean(lua, -1))); break;
  case LUA_TNUMBER: value->kind = VALUE_NUMBER, value->number = lua_tonumber(lua, -1); break;
  case LUA_TSTRING: value_replace(value, value_string(read_string(lua, reading))); break;
  case LUA_TTABLE: read_table(lua, value, reading, depth); break;
  default:
    luaL_error(lua, "\"%s\" holds what JSON holds, and cannot take a %s%s", reading->subject,
               luaL_typename(lua, -1),
               lua_isuserdata(lua, -1) ? "; refer to an object by its name, in quotes" : "");
  }
  lua_pop(lua, 1);
}

const Value *convert_read(lua_State *lua, int index, const char *subject) {
  Value *value = &scripts_of(lua)->value;
  Value *spare = &scripts_of(lua)->spare;
  value_recycle(value, spare);
  if (lua_istable(lua, index)) *value = *spare, *spare = (Value){0};
  lua_pushvalue(lua, index);
  read_top(lua, value, &(Reading){.subject = subject}, 0);
  return value;
}
