#include "script/state_hash.h"

#include "base/random.h"
#include "script/internal.h"

/* In values, of which a string counts one more for each BYTES_PER_VALUE. */
enum { CHECKED_PER_TICK = 1024, LARGEST_SKIMMED = 64, BYTES_PER_VALUE = 64 };

typedef struct Sum {
  uint64_t hash;
  int seen; /* A table of the tables met so far, so that cycles end. */
  int64_t values;
  bool skims; /* Leaves out what is large, and stops at CHECKED_PER_TICK. */
} Sum;

static bool is_small(lua_State *lua, int table) {
  int count = 0;
  for (lua_pushnil(lua); count <= LARGEST_SKIMMED && lua_next(lua, table); lua_pop(lua, 1)) count++;
  lua_settop(lua, table);
  return count <= LARGEST_SKIMMED;
}

static void add_top(lua_State *lua, Sum *sum, int depth);

static void add_table(lua_State *lua, Sum *sum, int depth) {
  int table = lua_gettop(lua);
  luaL_checkstack(lua, STACK_PER_LEVEL, NULL);
  convert_unwrap(lua);
  if (sum->skims && (sum->values > CHECKED_PER_TICK || !is_small(lua, table))) {
    sum->values += LARGEST_SKIMMED;
    return;
  }
  if (lua_rawgetp(lua, sum->seen, lua_topointer(lua, table)) != LUA_TNIL) return;
  lua_pushboolean(lua, true);
  lua_rawsetp(lua, sum->seen, lua_topointer(lua, table));
  ordered_push_keys(lua, table);
  /* Keys of other kinds come last, and are left out. */
  for (lua_Integer i = 1;
       lua_rawgeti(lua, table + 2, i), lua_isstring(lua, -1) || lua_isboolean(lua, -1); i++) {
    lua_pushvalue(lua, -1);
    lua_rawget(lua, table);
    add_top(lua, sum, depth + 1);
    add_top(lua, sum, depth + 1);
  }
}

/* Pops the value on top. */
static void add_top(lua_State *lua, Sum *sum, int depth) {
  int top = lua_gettop(lua), type = lua_type(lua, top);
  sum->values++;
  sum->hash = hash_add(sum->hash, (uint64_t)type);
  if (type == LUA_TBOOLEAN) sum->hash = hash_add(sum->hash, (uint64_t)lua_toboolean(lua, top));
  if (type == LUA_TNUMBER)
    sum->hash = lua_isinteger(lua, top) ? hash_add(sum->hash, (uint64_t)lua_tointeger(lua, top))
                                        : hash_number(sum->hash, lua_tonumber(lua, top));
  if (type == LUA_TSTRING) {
    size_t length = lua_rawlen(lua, top), longest = (size_t)LARGEST_SKIMMED * BYTES_PER_VALUE;
    if (sum->skims && length > longest) length = longest;
    budget_charge(lua, (double)length / BYTES_PER_INSTRUCTION);
    sum->hash = hash_bytes(sum->hash, lua_tostring(lua, top), length);
    sum->values += (int64_t)(length / BYTES_PER_VALUE);
  }
  if (type == LUA_TTABLE && depth <= DEEPEST_STATE) add_table(lua, sum, depth);
  lua_settop(lua, top - 1);
}

static void add_state(lua_State *lua, Sum *sum) {
  lua_newtable(lua);
  sum->seen = lua_gettop(lua);
  lua_getfield(lua, LUA_REGISTRYINDEX, KEY_STATE);
  add_top(lua, sum, 0);
  lua_pop(lua, 1);
}

uint64_t state_hash(lua_State *lua, uint64_t hash) {
  Sum sum = {.hash = hash};
  add_state(lua, &sum);
  return sum.hash;
}

static int add_protected(lua_State *lua) {
  add_state(lua, lua_touserdata(lua, 1));
  return 0;
}

/* A `state` that is too large to walk is left out, in every run alike. */
static Sum sum_up(Scripts *scripts, bool skims) {
  uint64_t of_world = world_hash(scripts->world);
  Sum sum = {.hash = of_world, .skims = skims};
  Report ignored = {0};
  scripts->heap.is_aside = true;
  if (!script_protect(scripts, add_protected, &sum, &ignored)) sum.hash = of_world;
  scripts->heap.is_aside = false;
  report_clear(&ignored);
  return sum;
}

uint64_t scripts_hash(Scripts *scripts) { return sum_up(scripts, false).hash; }

uint64_t scripts_check(Scripts *scripts) {
  int64_t tick = scripts->world->tick;
  Sum sum = sum_up(scripts, tick < scripts->next_whole_check);
  if (!sum.skims) scripts->next_whole_check = tick + 1 + sum.values / CHECKED_PER_TICK;
  return sum.hash;
}
