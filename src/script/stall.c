/* Chains of metamethods, which Lua follows within one instruction, where no hook runs.
 *
 * For each link of a chain of __call, Lua moves the call's arguments up the stack by one. A cycle
 * ends only when the stack overflows, in a time that is the square of the room on it. So
 * `setmetatable` refuses a long chain. One that is made by assigning to a metatable afterwards
 * shows as a stack that keeps doubling, ever more slowly, with no instruction in between; and it
 * shows soon, because the room that a deep recursion leaves on the stack is given back. */
#include "platform/clock.h"
#include "script/internal.h"

enum { LONGEST_CALL_CHAIN = 100, LONGEST_INDEX_CHAIN = 2000 /* Lua's own limit. */ };

void stall_check_metatable(lua_State *lua) {
  int top = lua_gettop(lua);
  lua_pushvalue(lua, 2);
  for (int links = 0; links <= LONGEST_CALL_CHAIN; links++) {
    lua_pushliteral(lua, "__call");
    int type = lua_rawget(lua, top + 1);
    if (lua_rawequal(lua, -1, 1)) {
      lua_pushvalue(lua, 2);
    } else if (type == LUA_TNIL || type == LUA_TFUNCTION || !lua_getmetatable(lua, -1)) {
      lua_settop(lua, top);
      return;
    }
    lua_replace(lua, top + 1);
    lua_pop(lua, 1);
  }
  luaL_error(lua,
             "__call must lead to a function within the fixed limit of %d tables; is a table its "
             "own __call?",
             LONGEST_CALL_CHAIN);
}

void stall_note_block(Stall *stall, size_t size) {
  /* Honest work that fills the largest of these takes a thousandth of that time. */
  const size_t least = 16 << 10, most = 4 << 20;
  const double slow = 0.1; /* s */
  if (size < least || size > most || stall->is_excused) return;
  double now = clock_thread_seconds(), growth = (double)size / fmax((double)stall->block, 1);
  stall->doublings = growth > 1.9 && growth < 2.1 ? stall->doublings + 1 : 0;
  stall->has_stalled |= stall->doublings >= 2 && now - stall->grown_at > slow;
  stall->block = size, stall->grown_at = now;
}

static bool is_as_deep_as(lua_State *lua, int levels) {
  lua_Debug frame;
  return lua_getstack(lua, levels, &frame);
}

/* Finding a level walks all those above it, so the deeper the stack, the more seldom we look. It
 * takes an instruction at least to leave a level, so no fall is missed for long. A script that goes
 * deep again and again is left its room, or it would spend its time on this. */
void stall_note_progress(lua_State *lua, int instructions) {
  const int shallow = 4096, most_shrinks = 6, bytes_per_level = 1024;
  Scripts *scripts = scripts_of(lua);
  Stall *stall = &scripts->budget.stall;
  /* A larger heap takes longer to collect, so only a deeper stack is worth it. */
  int deep = (int)clamp((double)scripts->heap.value_bytes / bytes_per_level, 2 * shallow, 32768);
  stall->block = 0, stall->is_excused = false;
  if (stall->shrinks == most_shrinks || (stall->until_look -= instructions) > 0) return;
  if (!stall->deep || stall->deep == lua) {
    int deeper = stall->deep ? 2 * stall->depth : deep;
    if (is_as_deep_as(lua, deeper)) {
      stall->deep = lua, stall->depth = deeper;
    } else if (stall->deep && !is_as_deep_as(lua, stall->depth / 4)) {
      lua_gc(lua, LUA_GCCOLLECT); /* Which is what shrinks a stack. */
      stall->shrinks++;
      stall->depth /= 4;
      if (stall->depth < shallow) stall->deep = NULL;
    }
  }
  stall->until_look = stall->deep ? stall->depth / 4 : deep;
}

int stall_index_chain(lua_State *lua, int index) {
  static const char *const events[] = {"__index", "__newindex"};
  if (!lua_istable(lua, index) || !lua_getmetatable(lua, index)) return 1;
  int longest = 1;
  for (int i = 0; i < COUNT_OF(events); i++) {
    int top = lua_gettop(lua), length = 1;
    lua_pushvalue(lua, index);
    while (length < LONGEST_INDEX_CHAIN && luaL_getmetafield(lua, -1, events[i]) == LUA_TTABLE)
      lua_remove(lua, -2), length++;
    lua_settop(lua, top);
    if (length > longest) longest = length;
  }
  lua_pop(lua, 1);
  return longest;
}
