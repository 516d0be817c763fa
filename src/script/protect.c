/* How C calls Lua: under a budget, and with Lua's errors turned into Reports. */
#include "script/internal.h"

static int note_failure(lua_State *lua) {
  Scripts *scripts = scripts_of(lua);
  Place place = script_caller(lua);
  const char *message = lua_tostring(lua, 1);
  if (!message && luaL_callmeta(lua, 1, "__tostring")) message = lua_tostring(lua, -1);
  if (!message)
    message = lua_pushfstring(
        lua, "the script raised an error whose value is a %s; give error() a string",
        luaL_typename(lua, 1));
  message = script_take_places(scripts, message, &place);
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

int script_note_error(lua_State *lua) {
  const double cost = 1000;
  Scripts *scripts = scripts_of(lua);
  Place place = scripts->running;
  budget_charge(lua, cost);
  const char *message = script_take_places(scripts, luaL_checkstring(lua, 1), &place);
  report_error(&scripts->noted, place, "%s", message);
  return 0;
}
