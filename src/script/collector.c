/* When garbage is collected. Lua's own pace follows the sizes of tables, which follow its hashes,
 * and so differs from run to run. That is harmless until a script can see it, through a weak table,
 * a finalizer or `collectgarbage`. From then on Lua's collector is stopped, and whole collections
 * come at times that depend only on what the scripts have done. */
#include "script/internal.h"

/* In bytes of `work`. */
enum { SHORTEST_PERIOD = 8 << 20, WORK_OF_A_TICK = 32 << 10, WORK_OF_AN_INSTRUCTION = 4 };

void collector_collect(lua_State *lua) {
  Scripts *scripts = scripts_of(lua);
  Heap *heap = &scripts->heap;
  lua_gc(lua, LUA_GCCOLLECT);
  heap->work = 0;
  heap->kept = scripts->budget.bytes;
  /* In coarse steps, because the last digits of the size are left to chance. */
  for (heap->period = SHORTEST_PERIOD; heap->period < (double)heap->kept / 2;) heap->period *= 4;
}

void collector_take_over(lua_State *lua) {
  Heap *heap = &scripts_of(lua)->heap;
  if (heap->is_paced) return;
  heap->is_paced = true;
  lua_gc(lua, LUA_GCSTOP);
  collector_collect(lua);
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
    collector_take_over(lua);
}

/* Garbage that nears the limit of memory cannot wait. */
static void collect_after(lua_State *lua, double periods) {
  Scripts *scripts = scripts_of(lua);
  const Heap *heap = &scripts->heap;
  if (!heap->is_paced || heap->is_stopped) return;
  size_t most = world_limits(scripts->world)->most[LIMIT_SCRIPT_MEMORY];
  if (heap->work > periods * heap->period || scripts->budget.bytes > heap->kept / 2 + most / 2)
    collector_collect(lua);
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
