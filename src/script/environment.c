/* Each script's and each module's own globals, and its own `on`.
 *
 * A read falls through the file's globals, then what the player provides, then the globals of other
 * files: a script sees those of modules, and a module those of all. A name that is nowhere is an
 * error in a script. In a module it is nil, since that is how a library asks what Lua it is on. */
#include "script/internal.h"

/* Lists, in the order of loading. */
#define KEY_MODULES_GLOBALS "eelgrass.modules_globals"
#define KEY_SCRIPTS_GLOBALS "eelgrass.scripts_globals"

static const char *const SCENE_NAMES[] = {"scene", "state", "on", "player", NULL};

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
     "Runs when the wheel turns. A turn away from the user is positive. Returning true keeps the "
     "turn "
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

/* The upvalues of what follows. NAMES has true for each name that the file has set, and for each
 * that it has read from another file, that file's globals. */
#define NAMES lua_upvalueindex(1)
#define PROVIDED lua_upvalueindex(2)
#define IS_MODULE lua_upvalueindex(3)

static int read_unset_global(lua_State *lua);

/* Pushes what the globals on top give for the name through an __index that a module has put there,
 * as Penlight does to load its parts on demand. One that fails speaks only for its own module. */
static int ask_metatable(lua_State *lua) {
  Scripts *scripts = scripts_of(lua);
  int globals = lua_gettop(lua);
  if (luaL_getmetafield(lua, globals, "__index") == LUA_TFUNCTION &&
      lua_tocfunction(lua, -1) != read_unset_global) {
    lua_pushvalue(lua, globals), lua_pushvalue(lua, 2);
    scripts->is_asking_modules = true;
    int status = lua_pcall(lua, 2, 1, 0);
    scripts->is_asking_modules = false;
    if (status == LUA_OK) return lua_type(lua, -1);
  }
  lua_settop(lua, globals);
  lua_pushnil(lua);
  return LUA_TNIL;
}

/* Looks for the name at index 2 in a list of globals, the latest first. If it is there, pushes its
 * value and remembers where it was. */
static bool borrow_global(lua_State *lua, const char *list, bool by_metatable) {
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, list);
  lua_Integer count = (lua_Integer)lua_rawlen(lua, -1);
  budget_charge(lua, 4 * (double)count);
  for (lua_Integer i = count; i > 0; i--, lua_pop(lua, 2)) {
    lua_rawgeti(lua, -1, i);
    if (!by_metatable) lua_pushvalue(lua, 2);
    if ((by_metatable ? ask_metatable(lua) : lua_rawget(lua, -2)) == LUA_TNIL) continue;
    lua_pushvalue(lua, 2), lua_pushvalue(lua, -3);
    lua_rawset(lua, NAMES);
    return true;
  }
  lua_pop(lua, 1);
  return false;
}

static int refuse_global(lua_State *lua) {
  Suggestion suggestion = {.typed = lua_tostring(lua, 2)};
  if (world_find(scripts_of(lua)->world, suggestion.typed))
    return luaL_error(lua, "the global \"%s\" was never set; did you mean scene.%s?",
                      suggestion.typed, suggestion.typed);
  script_suggest_keys(lua, NAMES, &suggestion);
  script_suggest_keys(lua, PROVIDED, &suggestion);
  return luaL_error(lua, "the global \"%s\" was never set%s", suggestion.typed,
                    suggestion_hint(&suggestion));
}

/* Pushes the entry of one of the upvalues for the name at index 2, and returns its type. */
static int push_entry(lua_State *lua, int table) {
  lua_pushvalue(lua, 2);
  return lua_rawget(lua, table);
}

static int read_unset_global(lua_State *lua) {
  bool is_module = lua_toboolean(lua, IS_MODULE);
  if (push_entry(lua, PROVIDED) != LUA_TNIL) return 1;
  int known = push_entry(lua, NAMES);
  if (known == LUA_TBOOLEAN || lua_type(lua, 2) != LUA_TSTRING) return 0;
  if (known == LUA_TTABLE && push_entry(lua, lua_gettop(lua)) != LUA_TNIL) return 1;
  if (!is_module) sandbox_refuse_withheld(lua, lua_tostring(lua, 2));
  if (borrow_global(lua, KEY_MODULES_GLOBALS, false) ||
      (is_module && borrow_global(lua, KEY_SCRIPTS_GLOBALS, false)) ||
      (!scripts_of(lua)->is_asking_modules && borrow_global(lua, KEY_MODULES_GLOBALS, true)))
    return 1;
  return is_module || known == LUA_TTABLE ? 0 : refuse_global(lua);
}

/* A name that has been read from another file is written there too. */
static int write_new_global(lua_State *lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  lua_settop(lua, 3);
  if (lua_type(lua, 2) == LUA_TSTRING && is_one_of(lua_tostring(lua, 2), SCENE_NAMES)) {
    push_entry(lua, PROVIDED);
    if (lua_rawequal(lua, 3, 4)) return 0; /* As in `state = state or {}`. */
    if (!lua_toboolean(lua, IS_MODULE))
      return luaL_error(lua, "\"%s\" cannot be replaced; assign to its fields instead",
                        lua_tostring(lua, 2));
  }
  if (push_entry(lua, NAMES) == LUA_TTABLE) {
    lua_replace(lua, 1);
  } else {
    lua_pushvalue(lua, 2), lua_pushboolean(lua, true);
    lua_rawset(lua, NAMES);
  }
  lua_settop(lua, 3);
  lua_rawset(lua, 1);
  return 0;
}

/* A script's own globals start empty, and it reads the libraries through `provided`. A module's
 * hold them, as libraries that use rawget and pairs on _G expect. */
static void move_libraries(lua_State *lua, int provided, int globals) {
  lua_getfield(lua, LUA_REGISTRYINDEX, KEY_STAND_INS);
  script_copy_fields(lua, -1, globals);
  for (lua_pushnil(lua); lua_next(lua, provided); lua_pop(lua, 1)) {
    const char *name = lua_tostring(lua, -2);
    if (is_one_of(name, SCENE_NAMES)) continue;
    lua_pushvalue(lua, -1), lua_setfield(lua, globals, name);
    lua_pushnil(lua), lua_setfield(lua, provided, name);
  }
  lua_pop(lua, 1);
}

void environment_push(lua_State *lua, bool is_module, PushRequire *push_require) {
  luaL_checkstack(lua, LUA_MINSTACK, NULL);
  int places = lua_gettop(lua), globals = places + 1, provided = places + 2, guards = places + 3;
  lua_newtable(lua), lua_newtable(lua), lua_newtable(lua);
  lua_newtable(lua), lua_pushvalue(lua, provided), lua_pushboolean(lua, is_module);
  luaL_setfuncs(
      lua,
      (const luaL_Reg[]){{"__index", read_unset_global}, {"__newindex", write_new_global}, {0}}, 3);

  lua_pushglobaltable(lua);
  script_copy_fields(lua, -1, provided);
  loading_push_load(lua, globals), lua_setfield(lua, provided, "load");
  push_require(lua, places, globals, is_module), lua_setfield(lua, provided, "require");
  lua_pushvalue(lua, globals), lua_setfield(lua, provided, LUA_GNAME);
  push_on(lua), lua_setfield(lua, provided, "on");
  if (is_module) {
    move_libraries(lua, provided, globals);
  } else {
    /* So that reading a library's name calls no function. */
    lua_newtable(lua);
    lua_getfield(lua, guards, "__index"), lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, provided);
    lua_pushvalue(lua, provided), lua_setfield(lua, guards, "__index");
  }

  luaL_getsubtable(lua, LUA_REGISTRYINDEX, is_module ? KEY_MODULES_GLOBALS : KEY_SCRIPTS_GLOBALS);
  lua_pushvalue(lua, globals);
  lua_rawseti(lua, -2, (lua_Integer)lua_rawlen(lua, -2) + 1);
  lua_settop(lua, guards);
  lua_setmetatable(lua, globals);
  lua_settop(lua, globals);
  lua_remove(lua, places);
}
