/* The meter must search just as Lua does, or it would charge for some other search. */
#include "base/text.h"
#include "script/pattern_cost.h"
#include "unit.h"

#include <lauxlib.h>
#include <lualib.h>

static const char *const PIECES[] = {
    "a",  "b",  "a",    "b",    ".",      "*",     "+",  "-",  "?",    "(",      ")",   "()",
    "^",  "$",  "%a",   "%A",   "%d",     "%s",    "%z", "%.", "[ab]", "[^a]",   "[]]", "[a-c]",
    "%1", "%2", "%b()", "%baa", "%f[%w]", "[%d-]", "[",  "]",  "%",    "%f[%z]", "(a)", "(.-)"};

static size_t random_subject(Random *random, char *subject) {
  size_t length = (size_t)random_between(random, 0, 12);
  for (size_t i = 0; i < length; i++)
    subject[i] = "aaabb()1 .]\0"[(int)random_between(random, 0, 12)];
  subject[length] = '\0';
  return length;
}

static void random_pattern(Random *random, Text *pattern) {
  text_put(pattern, "");
  for (int left = (int)random_between(random, 0, 7); left > 0; left--)
    text_put(pattern, PIECES[(int)random_between(random, 0, COUNT_OF(PIECES))]);
}

/* Calls string.NAME(subject, pattern, third, plain), and tells whether it raised no error. */
static bool call_lua(lua_State *lua, const char *name, const PatternSearch *search) {
  bool is_gsub = strcmp(name, "gsub") == 0;
  lua_settop(lua, 0);
  lua_getglobal(lua, "string");
  lua_getfield(lua, 1, name);
  lua_pushlstring(lua, search->subject, search->subject_length);
  lua_pushstring(lua, search->pattern - search->is_anchored);
  lua_pushinteger(lua, (lua_Integer)search->at + 1);
  if (!is_gsub) lua_pushboolean(lua, search->is_plain);
  return lua_pcall(lua, 4 - is_gsub, 2, 0) == LUA_OK;
}

static bool compare_find(lua_State *lua, PatternSearch search) {
  /* Lua takes a pattern with no special character as plain, which differs only for a lone ). */
  if (!call_lua(lua, "find", &search)) return false;
  search.is_plain |= !search.is_anchored && !strpbrk(search.pattern, "^$*+?.([%-");
  bool found = pattern_search_next(&search);
  CHECK(found == !lua_isnil(lua, -2) &&
            (!found || (lua_Integer)search.at == lua_tointeger(lua, -1)),
        "find differs for \"%s\" in \"%s\"", search.pattern, search.subject);
  return found;
}

static void compare_gsub(lua_State *lua, PatternSearch search) {
  if (search.is_plain || !call_lua(lua, "gsub", &search)) return;
  int count = 0;
  for (search.at = 0; !(search.is_anchored && count) && pattern_search_next(&search);) count++;
  CHECK(count == lua_tointeger(lua, -1), "gsub differs for \"%s\" in \"%s\"", search.pattern,
        search.subject);
}

TEST(it_finds_what_lua_finds) {
  enum { TRIALS = 100000 };
  lua_State *lua = luaL_newstate();
  luaL_openlibs(lua);
  Random random = {1};
  int found = 0;
  for (int trial = 0; trial < TRIALS; trial++) {
    char subject[16];
    Text pattern = {0};
    random_pattern(&random, &pattern);
    PatternSearch search = {.subject = subject, .steps = INT32_MAX};
    search.subject_length = random_subject(&random, subject);
    search.at = (size_t)random_between(&random, 0, 3);
    search.is_plain = trial % 10 == 0;
    search.is_anchored = !search.is_plain && pattern.data[0] == '^';
    search.pattern = pattern.data + search.is_anchored;
    search.pattern_length = strlen(search.pattern);
    found += compare_find(lua, search);
    compare_gsub(lua, search);
    pattern_search_next(&search); /* A malformed one too must stay inside its strings. */
    text_free(&pattern);
  }
  CHECK(found > TRIALS / 10, "only %d trials matched", found);
  lua_close(lua);
}

static int64_t steps_for(const char *pattern, size_t length) {
  const int64_t allowed = 1000000;
  char *subject = memset(NEW(char, length + 1), 'a', length);
  PatternSearch search = {subject, pattern, length, strlen(pattern), .steps = allowed};
  assert_false(pattern_search_next(&search));
  free(subject);
  return allowed - search.steps;
}

TEST(its_steps_grow_as_the_search_does) {
  CHECK_NEAR((double)steps_for("ab", 2000) / (double)steps_for("ab", 200), 10, 0.5);
  CHECK_NEAR((double)steps_for("a*b", 400) / (double)steps_for("a*b", 200), 4, 0.2);
  CHECK_NEAR((double)steps_for("a*a*a*a*a*a*a*a*b", 200), 1000000, 100);
}

RUN_TESTS(CASE(it_finds_what_lua_finds), CASE(its_steps_grow_as_the_search_does))
