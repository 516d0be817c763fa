/* How code is compiled: a file, and `load`. */
#include "script/internal.h"

enum { COMPILING_COST = 4 }; /* In instructions, for each byte. */

/* Of the string at `index`. */
static void note_code(lua_State *lua, int index) {
  size_t length = 0;
  const char *code = lua_tolstring(lua, index, &length);
  budget_charge(lua, COMPILING_COST * (double)length);
  collector_read_code(lua, code, length);
}

/* Upvalue: a function that gives a chunk piece by piece, and may be written in C. */
static int read_piece(lua_State *lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_call(lua, 0, 1);
  if (lua_isstring(lua, -1)) note_code(lua, -1);
  return 1;
}

/* Upvalues: Lua's `load`, and the script's globals. */
static int load_chunk(lua_State *lua) {
  if (lua_type(lua, 1) == LUA_TSTRING) note_code(lua, 1);
  if (lua_isfunction(lua, 1)) {
    lua_pushvalue(lua, 1);
    lua_pushcclosure(lua, read_piece, 1);
    lua_replace(lua, 1);
  }
  if (lua_gettop(lua) < 4) {
    lua_settop(lua, 3);
    lua_pushvalue(lua, lua_upvalueindex(2));
  }
  if (!scripts_of(lua)->options.trust) {
    lua_pushliteral(lua, "t");
    lua_replace(lua, 3);
  }
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
  return lua_gettop(lua);
}

void loading_push_load(lua_State *lua, int globals) {
  lua_getglobal(lua, "load");
  lua_pushvalue(lua, globals);
  lua_pushcclosure(lua, load_chunk, 2);
}

/* Lua names a character that a word processor has put in only by its first byte. */
static void explain_syntax(lua_State *lua, const char *text) {
  const char *message = lua_tostring(lua, -1), *cause = NULL;
  if (strstr(message, "invalid escape sequence"))
    cause = "write a backslash as \\\\, or use / in a path";
  const char *near = strstr(message, "near '<\\");
  if (near) {
    const char *number = strstr(message, ": ");
    while (number > message && number[-1] != ':') number--;
    for (long line = strtol(number, NULL, 10); line > 1 && strchr(text, '\n'); line--)
      text = strchr(text, '\n') + 1;
    for (; *text && *text != '\n' && !cause; text++) cause = text_explain_lookalike(text);
    if (!cause) cause = "outside strings and comments, Lua takes only ASCII";
  }
  if (cause) lua_pushfstring(lua, "%s; %s", message, cause);
}

void loading_push_file(lua_State *lua, const char *path) {
  Scripts *scripts = scripts_of(lua);
  Text *text = &scripts->text;
  ARRAY_PUSH(&scripts->files, path);
  text_free(text);
  if (!sources_read_text(&scripts->world->host->sources, path, text, &scripts->refusal))
    script_raise(lua);
  if (text->data[0] == '#') memset(text->data, ' ', strcspn(text->data, "\n"));
  if (text->data[0] == LUA_SIGNATURE[0] && !scripts->options.trust)
    luaL_error(lua, "%s is Lua bytecode, which needs --trust", path);

  int status =
      luaL_loadbufferx(lua, text->data, text->length, lua_pushfstring(lua, "@%s", path), NULL);
  if (status == LUA_ERRSYNTAX) explain_syntax(lua, text->data);
  if (status != LUA_OK) lua_error(lua);
  lua_remove(lua, -2);
  collector_read_code(lua, text->data, text->length);
}
