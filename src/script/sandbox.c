/* What a script may use, and how much. Limits count instructions and bytes, never seconds, so a
 * script that passes on one machine passes on all. */
#include "script/internal.h"

#include <lualib.h>
#include <string.h>

enum {
  MOST_BYTES = 512 << 20,
  MOST_INSTRUCTIONS = 200 * 1000 * 1000, /* In one callback, or in one script's top-level code. */
  INSTRUCTIONS_PER_HOOK = 1000,
  PRINT_COST = 200,
  BYTES_PER_INSTRUCTION = 16 /* Allocating is work too, and one instruction can do a lot of it. */
};

static void *allocate(void *context, void *block, size_t old_size, size_t size) {
  Scripts *scripts = context;
  if (!block) old_size = 0;
  if (size == 0) {
    free(block);
    scripts->bytes -= old_size;
    return NULL;
  }
  if (size > old_size) {
    scripts->budget -= (int64_t)((size - old_size < MOST_BYTES ? size - old_size : MOST_BYTES) /
                                 BYTES_PER_INSTRUCTION);
    if (size - old_size > MOST_BYTES - scripts->bytes) return NULL;
  }
  void *moved = realloc(block, size);
  if (moved) scripts->bytes += size - old_size;
  return moved;
}

#define OVER_BUDGET                                                                                \
  "the script ran past the limit of %d million instructions in one go; is this an endless loop?"

/* Once the budget is spent every instruction raises the error again, so no pcall can swallow it. */
static void count_instructions(lua_State *lua, lua_Debug *frame) {
  Scripts *scripts = scripts_of(lua);
  scripts->budget -= lua_gethookcount(lua);
  /* Setting a hook walks the whole call stack, so it is done only for a change. */
  int period = scripts->budget < 0 ? 1 : INSTRUCTIONS_PER_HOOK;
  if (period != lua_gethookcount(lua)) lua_sethook(lua, count_instructions, LUA_MASKCOUNT, period);
  if (scripts->budget >= 0) return;
  lua_getinfo(lua, "Sl", frame);
  lua_pushfstring(lua, "%s:%d: " OVER_BUDGET, frame->short_src, frame->currentline,
                  MOST_INSTRUCTIONS / 1000000);
  lua_error(lua);
}

void sandbox_charge(lua_State *lua, double instructions) {
  Scripts *scripts = scripts_of(lua);
  scripts->budget -= (int64_t)clamp(instructions, 0, 2.0 * MOST_INSTRUCTIONS);
  if (scripts->budget < 0) luaL_error(lua, OVER_BUDGET, MOST_INSTRUCTIONS / 1000000);
}

void sandbox_refill_budget(Scripts *scripts) {
  scripts->budget = MOST_INSTRUCTIONS;
  lua_sethook(scripts->lua, count_instructions, LUA_MASKCOUNT, INSTRUCTIONS_PER_HOOK);
}

lua_State *sandbox_create(Scripts *scripts) {
  lua_State *lua = lua_newstate(allocate, scripts);
  if (!lua) abort();
  *(Scripts **)lua_getextraspace(lua) = scripts;
  return lua;
}

static int finish_call(lua_State *lua, int status, lua_KContext context) {
  (void)status, (void)context;
  return lua_gettop(lua);
}

/* Passes every argument on to the function in upvalue 1. */
static int call_original(lua_State *lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_callk(lua, lua_gettop(lua) - 1, LUA_MULTRET, 0, finish_call);
  return lua_gettop(lua);
}

/* A handler for the hook's own error would run with hooks off, where nothing could stop it. */
static int guarded_handler(lua_State *lua) {
  return scripts_of(lua)->budget < 0 ? 1 : call_original(lua);
}

static int safe_xpcall(lua_State *lua) {
  luaL_checktype(lua, 2, LUA_TFUNCTION);
  lua_pushvalue(lua, 2);
  lua_pushcclosure(lua, guarded_handler, 1);
  lua_replace(lua, 2);
  return call_original(lua);
}

/* No hook runs inside a finalizer either. */
static int safe_setmetatable(lua_State *lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_argexpected(lua, lua_isnil(lua, 2) || lua_istable(lua, 2), 2, "nil or table");
  lua_settop(lua, 2);
  lua_pushliteral(lua, "__gc");
  if (lua_istable(lua, 2) && lua_rawget(lua, 2) != LUA_TNIL)
    return luaL_error(lua, "__gc needs --trust, because a finalizer cannot be stopped");
  if (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL)
    return luaL_error(lua, "cannot change a protected metatable");
  lua_settop(lua, 2);
  lua_setmetatable(lua, 1);
  return 1;
}

/* These two can loop for ever inside one call, without allocating. */
static int counted_rep(lua_State *lua) {
  sandbox_charge(lua, (double)luaL_checkinteger(lua, 2) / BYTES_PER_INSTRUCTION);
  return call_original(lua);
}

static int counted_move(lua_State *lua) {
  sandbox_charge(lua, 2 * ((double)luaL_checkinteger(lua, 3) - (double)luaL_checkinteger(lua, 2)));
  return call_original(lua);
}

static void wrap_function(lua_State *lua, const char *library, const char *name,
                          lua_CFunction wrapper) {
  lua_getglobal(lua, library);
  lua_getfield(lua, -1, name);
  lua_pushcclosure(lua, wrapper, 1);
  lua_setfield(lua, -2, name);
  lua_pop(lua, 1);
}

static int print_line(lua_State *lua) {
  sandbox_charge(lua, PRINT_COST);
  int count = lua_gettop(lua);
  luaL_Buffer buffer;
  luaL_buffinit(lua, &buffer);
  for (int i = 1; i <= count; i++) {
    if (i > 1) luaL_addchar(&buffer, '\t');
    luaL_tolstring(lua, i, NULL);
    luaL_addvalue(&buffer);
  }
  luaL_pushresult(&buffer);
  size_t length = 0;
  const char *line = lua_tolstring(lua, -1, &length);
  fwrite(line, 1, length, stdout);
  fputc('\n', stdout);
  fflush(stdout);
  const ScriptOptions *options = &scripts_of(lua)->options;
  if (options->echo) options->echo(options->echo_context, line);
  return 0;
}

static void open_all(lua_State *lua, const luaL_Reg *libraries) {
  for (; libraries->name; libraries++) {
    luaL_requiref(lua, libraries->name, libraries->func, true);
    lua_pop(lua, 1);
  }
}

void sandbox_open_libraries(lua_State *lua) {
  open_all(lua, (const luaL_Reg[]){{LUA_GNAME, luaopen_base},
                                   {LUA_COLIBNAME, luaopen_coroutine},
                                   {LUA_TABLIBNAME, luaopen_table},
                                   {LUA_STRLIBNAME, luaopen_string},
                                   {LUA_MATHLIBNAME, luaopen_math},
                                   {LUA_UTF8LIBNAME, luaopen_utf8},
                                   {0}});
  lua_register(lua, "print", print_line);
  wrap_function(lua, LUA_GNAME, "xpcall", safe_xpcall);
  wrap_function(lua, LUA_STRLIBNAME, "rep", counted_rep);
  wrap_function(lua, LUA_TABLIBNAME, "move", counted_move);
  if (scripts_of(lua)->options.trust) {
    open_all(lua, (const luaL_Reg[]){{LUA_IOLIBNAME, luaopen_io},
                                     {LUA_OSLIBNAME, luaopen_os},
                                     {LUA_DBLIBNAME, luaopen_debug},
                                     {0}});
    return;
  }
  lua_register(lua, "setmetatable", safe_setmetatable);
  lua_pushnil(lua);
  lua_setglobal(lua, "dofile");
  lua_pushnil(lua);
  lua_setglobal(lua, "loadfile");
  lua_getglobal(lua, LUA_STRLIBNAME);
  lua_pushnil(lua);
  lua_setfield(lua, -2, "dump");
  lua_pop(lua, 1);
}
