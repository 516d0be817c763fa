/* A Lua pattern, a new line, and a subject. The meter must find just what Lua then does. */
#include "fuzz.h"
#include "script/pattern_cost.h"

#include <lauxlib.h>
#include <lualib.h>

static void compare(PatternSearch search) {
  lua_State *lua = luaL_newstate();
  luaL_requiref(lua, "string", luaopen_string, false);
  lua_getfield(lua, 1, "gsub");
  lua_pushlstring(lua, search.subject, search.subject_length);
  lua_pushlstring(lua, search.pattern, search.pattern_length);
  lua_pushstring(lua, "");
  search.is_anchored = search.pattern[0] == '^';
  search.pattern += search.is_anchored, search.pattern_length -= search.is_anchored;
  int count = 0;
  while (!(search.is_anchored && count) && pattern_search_next(&search)) count++;
  /* A search that the meter lets through must end, or the fuzzer's own time limit tells. */
  if (search.steps >= 0 && lua_pcall(lua, 3, 2, 0) == LUA_OK)
    REQUIRE(count == lua_tointeger(lua, -1));
  lua_close(lua);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  const uint8_t *line = memchr(bytes, '\n', size);
  if (!line) return 0;
  Text pattern = {0}, subject = {0};
  text_add(&pattern, (const char *)bytes, (size_t)(line - bytes));
  text_add(&subject, (const char *)line + 1, size - pattern.length - 1);
  compare(
      (PatternSearch){subject.data, pattern.data, subject.length, pattern.length, .steps = 20000});
  text_free(&pattern);
  text_free(&subject);
  return 0;
}
