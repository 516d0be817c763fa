#include "script/script.h"

#include "script/internal.h"
#include "world/edit.h"

#include <string.h>

static int push_kept(lua_State *lua) {
  lua_getfield(lua, LUA_REGISTRYINDEX, KEY_KEPT);
  return 1;
}

static int open_world(lua_State *lua) {
  luaL_checkstack(lua, 2 * LUA_MINSTACK, NULL);
  sandbox_open_libraries(lua);
  identity_install(lua);
  collectgarbage_install(lua);
  metered_install(lua);
  ordered_install(lua);
  next_install(lua);
  stand_ins_install(lua);
  bind_scene(lua);
  lua_setglobal(lua, "scene");
  bind_player(lua);
  lua_setglobal(lua, "player");
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, KEY_STATE);
  lua_setglobal(lua, "state");
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, KEY_KEPT);
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, KEY_HANDLERS);
  lua_getfield(lua, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
  lua_pushcfunction(lua, script_note_error);
  lua_setfield(lua, -2, "eelgrass.report");
  lua_pushcfunction(lua, push_kept);
  lua_setfield(lua, -2, "eelgrass.kept");
  modules_install(lua);
  lua_getglobal(lua, "player");
  lua_setfield(lua, -2, "player");
  function_names_install(lua);
  return 0;
}

Scripts *scripts_create(World *world, ScriptOptions options) {
  Scripts *scripts = NEW(Scripts, 1);
  scripts->world = world;
  scripts->options = options;
  scripts->lua = budget_create_state(scripts);
  lua_pushcfunction(scripts->lua, open_world);
  lua_call(scripts->lua, 0, 0);
  return scripts;
}

void scripts_destroy(Scripts *scripts) {
  if (!scripts) return;
  lua_close(scripts->lua);
  ARRAY_FREE(&scripts->files);
  report_clear(&scripts->refusal);
  report_clear(&scripts->failure);
  report_clear(&scripts->noted);
  value_free(&scripts->value);
  value_free(&scripts->spare);
  text_free(&scripts->text);
  text_free(&scripts->hints);
  free(scripts->list);
  free(scripts->records);
  free(scripts);
}

bool scripts_want_quit(const Scripts *scripts, int *status) {
  if (scripts->wants_quit) *status = scripts->quit_status;
  return scripts->wants_quit;
}

const char *scripts_hints(const Scripts *scripts) { return text_string(&scripts->hints); }

static int run_file(lua_State *lua) {
  modules_push_script(lua, lua_touserdata(lua, 1));
  lua_call(lua, 0, 0);
  return 0;
}

bool scripts_run_file(Scripts *scripts, const char *path, Report *report) {
  scripts->running = (Place){.file = path};
  bool ran = script_protect(scripts, run_file, (void *)path, report);
  world_accept_names(scripts->world);
  return ran;
}

typedef struct ConsoleLine {
  const char *line;
  Text *answer;
} ConsoleLine;

static int run_line(lua_State *lua) {
  const int most_shown = 100;
  const ConsoleLine *console = lua_touserdata(lua, 1);
  collector_read_code(lua, console->line, strlen(console->line));
  const char *expression = lua_pushfstring(lua, "return %s", console->line);
  if (luaL_loadbufferx(lua, expression, strlen(expression), "=console", "t") != LUA_OK &&
      luaL_loadbufferx(lua, console->line, strlen(console->line), "=console", "t") != LUA_OK)
    return lua_error(lua);
  if (lua_getfield(lua, LUA_REGISTRYINDEX, KEY_CONSOLE) == LUA_TNIL) {
    const Scripts *scripts = scripts_of(lua);
    lua_pop(lua, 1);
    modules_push_globals(lua, scripts->files.count ? scripts->files.items[0] : NULL);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, LUA_REGISTRYINDEX, KEY_CONSOLE);
  }
  lua_setupvalue(lua, -2, 1);
  int first = lua_gettop(lua);
  lua_call(lua, 0, LUA_MULTRET);
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  for (int i = first, last = lua_gettop(lua); i <= last && i < first + most_shown;
       i++, lua_pop(lua, 1))
    text_printf(console->answer, "%s%.2000s", i > first ? "  " : "", identity_push_text(lua, i));
  return 0;
}

bool scripts_run_line(Scripts *scripts, const char *line, Text *answer, Report *report) {
  scripts->running = NOWHERE;
  bool ran = script_protect(scripts, run_line, &(ConsoleLine){line, answer}, report);
  return world_commit(scripts->world, report) && ran;
}

typedef struct Callback {
  const char *name;
  int script;
  double dt;
  const InputEvent *event;
  bool claimed; /* Some script has returned true. */
} Callback;

static int push_arguments(lua_State *lua, const Callback *callback) {
  const InputEvent *event = callback->event;
  if (!event) {
    lua_pushnumber(lua, callback->dt);
    return 1;
  }
  int top = lua_gettop(lua);
  if (event->kind == INPUT_WHEEL) lua_pushnumber(lua, event->wheel);
  if (event->kind == INPUT_BUTTON || event->kind == INPUT_MOTION) {
    lua_pushnumber(lua, event->pointer.x);
    lua_pushnumber(lua, event->pointer.y);
  }
  if (event->kind == INPUT_BUTTON || event->kind == INPUT_KEY) {
    lua_pushstring(lua, event->kind == INPUT_KEY ? input_key_name(event->code)
                                                 : input_button_name((Button)event->code));
    lua_pushboolean(lua, event->down);
  }
  return lua_gettop(lua) - top;
}

/* Leaves the script's table of callbacks at index 3. */
static int push_callback(lua_State *lua, const Callback *callback) {
  lua_getfield(lua, LUA_REGISTRYINDEX, KEY_HANDLERS);
  lua_rawgeti(lua, 2, callback->script);
  return lua_getfield(lua, 3, callback->name);
}

static int run_callback(lua_State *lua) {
  Callback *callback = lua_touserdata(lua, 1);
  if (push_callback(lua, callback) != LUA_TFUNCTION) return 0;
  Scripts *scripts = scripts_of(lua);
  lua_Debug about;
  lua_pushvalue(lua, -1);
  lua_getinfo(lua, ">S", &about);
  ARRAY_EACH (file, &scripts->files) {
    if (strcmp(*file, about.source + 1) == 0)
      scripts->running = (Place){*file, about.linedefined, 0};
  }
  lua_call(lua, push_arguments(lua, callback), 1);
  callback->claimed |= lua_isboolean(lua, -1) && lua_toboolean(lua, -1);
  return 0;
}

static int rest_callback(lua_State *lua) {
  const Callback *callback = lua_touserdata(lua, 1);
  push_callback(lua, callback);
  lua_pushnil(lua);
  lua_setfield(lua, 3, callback->name);
  return 0;
}

static bool call_each(Scripts *scripts, Callback callback, Report *report) {
  lua_getfield(scripts->lua, LUA_REGISTRYINDEX, KEY_HANDLERS);
  int count = (int)lua_rawlen(scripts->lua, -1);
  lua_pop(scripts->lua, 1);
  bool all_ran = true;
  for (callback.script = 1; callback.script <= count; callback.script++) {
    bool ran = script_protect(scripts, run_callback, &callback, report);
    ran &= world_commit(scripts->world, report);
    if (!ran) script_protect(scripts, rest_callback, &callback, report);
    all_ran &= ran && !report_failed(&scripts->noted);
    report_move(report, &scripts->noted);
  }
  if (callback.claimed && callback.event) input_claim(&scripts->world->input, callback.event);
  return all_ran;
}

bool scripts_update(Scripts *scripts, double dt, Report *report) {
  if (scripts->heap.is_paced) script_protect(scripts, collector_tick, NULL, report);
  return call_each(scripts, (Callback){.name = "update", .dt = dt}, report);
}

bool scripts_input(Scripts *scripts, const InputEvent *event, Report *report) {
  static const char *const names[] = {[INPUT_KEY] = "key",
                                      [INPUT_BUTTON] = "pointer",
                                      [INPUT_MOTION] = "move",
                                      [INPUT_WHEEL] = "wheel"};
  return call_each(scripts, (Callback){.name = names[event->kind], .event = event}, report);
}

/* It walks the tables, since to look a name up would make a string, and move the collector on. */
bool scripts_take_clicks(const Scripts *scripts) {
  lua_State *lua = scripts->lua;
  int top = lua_gettop(lua);
  bool found = false;
  lua_getfield(lua, LUA_REGISTRYINDEX, KEY_HANDLERS);
  for (int i = 1; !found && lua_rawgeti(lua, top + 1, i) == LUA_TTABLE; i++, lua_pop(lua, 1))
    for (lua_pushnil(lua); !found && lua_next(lua, top + 2); lua_pop(lua, 1))
      found = lua_type(lua, -2) == LUA_TSTRING && strcmp(lua_tostring(lua, -2), "pointer") == 0;
  lua_settop(lua, top);
  return found;
}

const char *scripts_file(const Scripts *scripts, int index) {
  return index < scripts->files.count ? scripts->files.items[index] : NULL;
}
