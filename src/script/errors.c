/* Between Lua's errors and the Reports of C, both ways. */
#include "script/internal.h"

#include <ctype.h>
#include <string.h>

/* Finding a level of the stack walks all those above it. */
enum { DEEPEST_LOOK = 64, LONGEST_PLACES = 4096 };

/* The chunk that Lua calls `name`, which for a long path is "..." and its end. */
static const char *file_called(const Scripts *scripts, const char *name, size_t length) {
  bool cut = length > 3 && strncmp(name, "...", 3) == 0;
  if (cut) name += 3, length -= 3;
  ARRAY_EACH (file, &scripts->files) {
    size_t whole = strlen(*file);
    if ((cut ? whole >= length : whole == length) &&
        memcmp(*file + whole - length, name, length) == 0)
      return *file;
  }
  return NULL;
}

Place script_place(lua_State *lua, int level) {
  const Scripts *scripts = scripts_of(lua);
  lua_Debug frame;
  for (int last = level + DEEPEST_LOOK; level < last && lua_getstack(lua, level, &frame); level++) {
    lua_getinfo(lua, "Sl", &frame);
    const char *file =
        frame.source[0] == '@' ? file_called(scripts, frame.source + 1, frame.srclen - 1) : NULL;
    if (file) return (Place){file, frame.currentline, 0};
  }
  return scripts->running;
}

/* Takes each leading `FILE:LINE: ` off a message. The last is where the error began. */
static const char *take_places(const Scripts *scripts, const char *message, Place *place) {
  const char *last = message + strnlen(message, LONGEST_PLACES);
  for (const char *colon = strchr(message, ':'); colon && colon < last;
       colon = strchr(colon + 1, ':')) {
    char *end = NULL;
    long line = isdigit((unsigned char)colon[1]) ? strtol(colon + 1, &end, 10) : 0;
    const char *file = end && strncmp(end, ": ", 2) == 0
                           ? file_called(scripts, message, (size_t)(colon - message))
                           : NULL;
    if (!file) continue;
    *place = (Place){file, line <= INT32_MAX ? (int)line : 0, 0};
    message = end + 2;
    colon = end;
  }
  return message;
}

static int note_failure(lua_State *lua) {
  Scripts *scripts = scripts_of(lua);
  Place place = script_caller(lua);
  const char *message = lua_tostring(lua, 1);
  if (!message && luaL_callmeta(lua, 1, "__tostring")) message = lua_tostring(lua, -1);
  if (!message)
    message = lua_pushfstring(
        lua, "the script raised an error whose value is a %s; give error() a string",
        luaL_typename(lua, 1));
  message = take_places(scripts, message, &place);
  if (scripts->budget.stopped_at.file) place = scripts->budget.stopped_at;

  luaL_traceback(lua, lua, NULL, 1);
  const char *trace = lua_tostring(lua, -1), *host_frame = strrchr(trace, '\n');
  lua_pushlstring(lua, trace, host_frame ? (size_t)(host_frame - trace) : 0);
  report_clear(&scripts->failure);
  report_error(&scripts->failure, place, "%s", message);
  if (strchr(lua_tostring(lua, -1), '\n')) report_trace(&scripts->failure, lua_tostring(lua, -1));
  return 0;
}

bool script_protect(Scripts *scripts, lua_CFunction function, void *context, Report *report) {
  lua_State *lua = scripts->lua;
  budget_refill(scripts);
  report_clear(&scripts->failure);
  lua_pushcfunction(lua, note_failure);
  lua_pushcfunction(lua, function);
  lua_pushlightuserdata(lua, context);
  int status = lua_pcall(lua, 1, 0, -3);
  lua_settop(lua, 0);
  value_recycle(&scripts->value, &scripts->spare); /* It may be a long list. */
  Place stopped_at = scripts->budget.stopped_at;
  if (status == LUA_OK && !stopped_at.file) return true;

  /* Lua calls no handler when memory runs out, or when the handler itself fails. A limit's error
   * that was caught by the last thing a script did has reached none either. */
  if (status == LUA_ERRMEM || status == LUA_OK)
    return report_error(report, stopped_at.file ? stopped_at : scripts->running, "%s",
                        budget_describe(scripts, status == LUA_ERRMEM).text);
  if (!report_failed(&scripts->failure))
    return report_error(report, scripts->running,
                        "the script failed, and so did describing its error");
  report_move(report, &scripts->failure);
  return false;
}

int script_raise(lua_State *lua) {
  Scripts *scripts = scripts_of(lua);
  const Problem *problem = scripts->refusal.problems.items;
  Place caller = script_caller(lua);
  luaL_where(lua, 1);
  /* A fault in another file, such as an asset, names that file. */
  if (problem->file && (!caller.file || strcmp(problem->file, caller.file) != 0))
    lua_pushfstring(lua, "%s: %s", problem->file, problem->message);
  else
    lua_pushstring(lua, problem->message);
  report_clear(&scripts->refusal);
  lua_concat(lua, 2);
  return lua_error(lua);
}

int script_note_error(lua_State *lua) {
  const double cost = 1000;
  Scripts *scripts = scripts_of(lua);
  Place place = scripts->running;
  budget_charge(lua, cost);
  const char *message = take_places(scripts, luaL_checkstring(lua, 1), &place);
  report_error(&scripts->noted, place, "%s", message);
  return 0;
}

void script_suggest_keys(lua_State *lua, int index, Suggestion *suggestion) {
  const double cost = 20;
  index = lua_absindex(lua, index);
  for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
    budget_charge(lua, cost);
    if (lua_type(lua, -2) == LUA_TSTRING) suggestion_offer(suggestion, lua_tostring(lua, -2));
  }
}
