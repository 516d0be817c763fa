/* Where in a script an error lies, and raising a Report as one of Lua's. */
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

const char *script_take_places(const Scripts *scripts, const char *message, Place *place) {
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
