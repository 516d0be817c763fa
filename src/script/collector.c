/* When garbage is collected. Lua's own pace follows the sizes of tables, which follow its hashes,
 * and so differs from run to run. That is harmless until a script can see it, through a weak table,
 * a finalizer or `collectgarbage`. From then on Lua's collector is stopped, and whole collections
 * come at times that depend only on what the scripts have done. */
#include "script/internal.h"

#include <lualib.h>

/* In bytes of `work`. */
enum { SHORTEST_PERIOD = 8 << 20, WORK_OF_A_TICK = 32 << 10, WORK_OF_AN_INSTRUCTION = 4 };

static void collect(lua_State *lua) {
  Scripts *scripts = scripts_of(lua);
  Heap *heap = &scripts->heap;
  lua_gc(lua, LUA_GCCOLLECT);
  heap->work = 0;
  heap->kept = scripts->budget.bytes;
  /* In coarse steps, because the last digits of the size are left to chance. */
  for (heap->period = SHORTEST_PERIOD; heap->period < (double)heap->kept / 2;) heap->period *= 4;
}

static void take_over(lua_State *lua) {
  Heap *heap = &scripts_of(lua)->heap;
  if (heap->is_paced) return;
  heap->is_paced = true;
  lua_gc(lua, LUA_GCSTOP);
  collect(lua);
}

static bool mentions(const char *code, size_t length, const char *word) {
  size_t size = strlen(word);
  const char *end = code + length;
  for (; (code = memchr(code, word[0], (size_t)(end - code))); code++)
    if ((size_t)(end - code) >= size && memcmp(code, word, size) == 0) return true;
  return false;
}

/* A metatable may get these fields at any time, and nothing tells us when it does. */
void collector_read_code(lua_State *lua, const char *code, size_t length) {
  if (mentions(code, length, "__mode") ||
      (scripts_of(lua)->options.trust && mentions(code, length, "__gc")))
    take_over(lua);
}

/* Garbage that nears the limit of memory cannot wait. */
static void collect_after(lua_State *lua, double periods) {
  Scripts *scripts = scripts_of(lua);
  const Heap *heap = &scripts->heap;
  if (!heap->is_paced || heap->is_stopped) return;
  size_t most = world_limits(scripts->world)->most[LIMIT_SCRIPT_MEMORY];
  if (heap->work > periods * heap->period || scripts->budget.bytes > heap->kept / 2 + most / 2)
    collect(lua);
}

int collector_tick(lua_State *lua) {
  scripts_of(lua)->heap.work += WORK_OF_A_TICK;
  collect_after(lua, 1);
  return 0;
}

/* This waits longer, because between calls no stack holds leftovers. */
void collector_note_work(lua_State *lua, double instructions) {
  scripts_of(lua)->heap.work += WORK_OF_AN_INSTRUCTION * greater(instructions, 0);
  collect_after(lua, 2);
}

static void charge_for_collecting(lua_State *lua) {
  budget_charge(lua, (double)scripts_of(lua)->budget.bytes / BYTES_PER_INSTRUCTION);
}

static int collect_garbage(lua_State *lua) {
  Heap *heap = &scripts_of(lua)->heap;
  const char *option = luaL_optstring(lua, 1, "collect");
  bool stops = strcmp(option, "stop") == 0;
  if (strcmp(option, "count") == 0) {
    take_over(lua);
    lua_pushnumber(lua, (double)heap->value_bytes / 1024);
  } else if (strcmp(option, "isrunning") == 0) {
    lua_pushboolean(lua, !heap->is_stopped);
  } else if (strcmp(option, "collect") == 0) {
    charge_for_collecting(lua);
    collect(lua);
    lua_pushinteger(lua, 0);
  } else if (strcmp(option, "step") == 0) {
    charge_for_collecting(lua);
    if (heap->is_paced)
      collect(lua);
    else
      sandbox_call_original(lua);
    lua_pushboolean(lua, true);
  } else if (stops || strcmp(option, "restart") == 0) {
    heap->is_stopped = stops;
    if (!heap->is_paced) return sandbox_call_original(lua);
    lua_pushinteger(lua, 0);
  } else {
    charge_for_collecting(lua);
    return sandbox_call_original(lua);
  }
  return 1;
}

void collector_install(lua_State *lua) {
  sandbox_wrap(lua, LUA_GNAME, "collectgarbage", collect_garbage, NULL);
}

void collector_push_weak(lua_State *lua, const char *mode) {
  lua_newtable(lua);
  lua_createtable(lua, 0, 1);
  lua_pushstring(lua, mode);
  lua_setfield(lua, -2, "__mode");
  lua_setmetatable(lua, -2);
}
