/* Each script's own globals, and its own `on`.
 *
 * A read falls through three tables: the script's globals, then what the player provides, then a
 * function that refuses a name that was never set. */
#include "script/internal.h"

static const ScriptFunction CALLBACKS[] = {
    {"update",
     "Runs once a tick, after the objects have stepped, and once with dt = 0 after each load.",
     "dt: number", NULL},
    {"key", "Runs when a key goes down or up.", "name: KeyName, down: boolean", NULL},
    {"pointer",
     "Runs when a mouse button goes down or up. x and y run from 0 to 1, from the top left. "
     "Returning true on a press keeps its drag from the camera.",
     "x: number, y: number, button: \"left\"|\"right\"|\"middle\", down: boolean", "boolean?"},
    {"move", "Runs when the pointer moves, whether or not a button is held.",
     "x: number, y: number", NULL},
    {"wheel",
     "Runs when the wheel turns; away from the user is positive. Returning true keeps the turn "
     "from the camera.",
     "notches: number", "boolean?"},
};

const ScriptFunction *script_callback(int index) {
  return index < COUNT_OF(CALLBACKS) ? &CALLBACKS[index] : NULL;
}

static bool is_one_of(const char *name, const char *const *names) {
  while (*names && strcmp(*names, name) != 0) names++;
  return *names != NULL;
}

static void check_callback_name(lua_State *lua) {
  Suggestion suggestion = {.typed = luaL_checkstring(lua, 2)};
  for (int i = 0; i < COUNT_OF(CALLBACKS); i++) {
    if (strcmp(CALLBACKS[i].name, suggestion.typed) == 0) return;
    suggestion_offer(&suggestion, CALLBACKS[i].name);
  }
  luaL_error(lua, "there is no callback on.%s%s", suggestion.typed, suggestion_hint(&suggestion));
}

/* Upvalue: the script's table of callbacks. */
static int get_callback(lua_State *lua) {
  check_callback_name(lua);
  lua_rawget(lua, lua_upvalueindex(1));
  return 1;
}

static int set_callback(lua_State *lua) {
  check_callback_name(lua);
  if (!lua_isnil(lua, 3) && !lua_isfunction(lua, 3))
    return luaL_error(lua, "on.%s must be a function or nil, not a %s", lua_tostring(lua, 2),
                      luaL_typename(lua, 3));
  lua_rawset(lua, lua_upvalueindex(1));
  return 0;
}

static void push_on(lua_State *lua) {
  lua_newtable(lua);
  lua_newtable(lua); /* Its metatable. */
  lua_newtable(lua); /* The callbacks. */
  lua_getfield(lua, LUA_REGISTRYINDEX, KEY_HANDLERS);
  lua_pushvalue(lua, -2);
  lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
  lua_pop(lua, 1);
  luaL_setfuncs(
      lua, (const luaL_Reg[]){{"__index", get_callback}, {"__newindex", set_callback}, {0}}, 1);
  lua_setmetatable(lua, -2);
}

/* Upvalues of these two: the names that have been set, and what the player provides. */
static int read_unset_global(lua_State *lua) {
  lua_pushvalue(lua, 2);
  if (lua_type(lua, 2) != LUA_TSTRING || lua_rawget(lua, lua_upvalueindex(1)) != LUA_TNIL) return 0;
  Suggestion suggestion = {.typed = lua_tostring(lua, 2)};
  sandbox_refuse_withheld(lua, suggestion.typed);
  if (world_find(scripts_of(lua)->world, suggestion.typed))
    return luaL_error(lua, "the global \"%s\" was never set; did you mean scene.%s?",
                      suggestion.typed, suggestion.typed);
  script_suggest_keys(lua, lua_upvalueindex(1), &suggestion);
  script_suggest_keys(lua, lua_upvalueindex(2), &suggestion);
  return luaL_error(lua, "the global \"%s\" was never set%s", suggestion.typed,
                    suggestion_hint(&suggestion));
}

static int write_new_global(lua_State *lua) {
  if (lua_type(lua, 2) == LUA_TSTRING &&
      is_one_of(lua_tostring(lua, 2), (const char *[]){"scene", "state", "on", "player", NULL})) {
    lua_pushvalue(lua, 2);
    lua_rawget(lua, lua_upvalueindex(2));
    if (lua_rawequal(lua, 3, -1)) return 0; /* As in `state = state or {}`. */
    return luaL_error(lua, "\"%s\" cannot be replaced; assign to its fields instead",
                      lua_tostring(lua, 2));
  }
  lua_pushvalue(lua, 2);
  lua_pushboolean(lua, true);
  lua_rawset(lua, lua_upvalueindex(1));
  lua_rawset(lua, 1);
  return 0;
}

void environment_push(lua_State *lua, const char *path) {
  lua_newtable(lua);
  int globals = lua_gettop(lua), provided = globals + 1, set = globals + 2;
  lua_newtable(lua);
  lua_newtable(lua);

  lua_pushglobaltable(lua);
  for (lua_pushnil(lua); lua_next(lua, -2);) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, provided);
  }
  loading_provide(lua, provided, globals, path);
  lua_pushvalue(lua, globals);
  lua_setfield(lua, provided, LUA_GNAME);
  push_on(lua);
  lua_setfield(lua, provided, "on");

  const luaL_Reg guards[2][2] = {{{"__newindex", write_new_global}},
                                 {{"__index", read_unset_global}}};
  for (int table = globals; table <= provided; table++) {
    lua_newtable(lua);
    lua_pushvalue(lua, provided);
    lua_setfield(lua, -2, "__index");
    lua_pushvalue(lua, set);
    lua_pushvalue(lua, provided);
    luaL_setfuncs(lua, guards[table - globals], 2);
    lua_setmetatable(lua, table);
  }
  lua_settop(lua, globals);
}
