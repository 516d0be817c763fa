/* What stands for a value's address, which differs from run to run: when the value was made, for
 * putting keys in order, and a number that it gets when it is first shown, for `tostring`. */
#include "base/random.h"
#include "script/internal.h"

#include <inttypes.h>
#include <lualib.h>

#define KEY_BUILT_IN "eelgrass.built_in" /* The rank of each function that has no block. */
#define KEY_SHOWN "eelgrass.shown"

/* Of the value at `index`; KIND_COUNT if Lua has allocated nothing for it. */
static BlockKind kind_of(lua_State *lua, int index) {
  int top = lua_gettop(lua);
  BlockKind kind = KIND_COUNT;
  switch (lua_type(lua, index)) {
  case LUA_TTABLE: return KIND_TABLE;
  case LUA_TTHREAD: return KIND_THREAD;
  case LUA_TFUNCTION:
    if (!lua_iscfunction(lua, index) || lua_getupvalue(lua, index, 1)) kind = KIND_CLOSURE;
    break;
  case LUA_TUSERDATA:
    kind = lua_getiuservalue(lua, index, 1) == LUA_TNONE ? KIND_BARE_USERDATA : KIND_USERDATA;
    break;
  default: break;
  }
  lua_settop(lua, top);
  return kind;
}

/* NULL for a value with none. */
static BlockHeader *header_of(lua_State *lua, int index) {
  BlockKind kind = kind_of(lua, index);
  if (kind == KIND_COUNT) return NULL;
  return (BlockHeader *)((char *)lua_topointer(lua, index) - scripts_of(lua)->heap.offsets[kind]);
}

/* Pops a value that has just been made, and notes how far into its block Lua's pointer to it is. */
static void measure(lua_State *lua) {
  Heap *heap = &scripts_of(lua)->heap;
  heap->offsets[kind_of(lua, -1)] = (const char *)lua_topointer(lua, -1) - (char *)heap->newest;
  lua_pop(lua, 1);
}

/* The number under which one of the registry's tables has the value, given now if it has none. */
static lua_Integer number_in(lua_State *lua, const char *key, int index, lua_Integer *latest) {
  index = lua_absindex(lua, index);
  lua_getfield(lua, LUA_REGISTRYINDEX, key);
  lua_pushvalue(lua, index);
  lua_Integer number = lua_rawget(lua, -2) == LUA_TNIL ? 0 : lua_tointeger(lua, -1);
  if (!number) {
    lua_pushvalue(lua, index);
    lua_pushinteger(lua, number = ++*latest);
    lua_rawset(lua, -4);
  }
  lua_pop(lua, 2);
  return number;
}

int64_t identity_rank(lua_State *lua, int index) {
  const BlockHeader *header = header_of(lua, index);
  return header ? header->serial
                : INT64_MIN + number_in(lua, KEY_BUILT_IN, index, &scripts_of(lua)->built_in);
}

void identity_set_rank(lua_State *lua, int index, int64_t rank) {
  header_of(lua, index)->serial = rank;
}

const char *identity_object_name(lua_State *lua, int index) {
  const ObjectHandle *handle =
      lua_type(lua, index) == LUA_TUSERDATA ? luaL_testudata(lua, index, OBJECT_CLASS) : NULL;
  return handle ? handle->name : NULL;
}

/* Pushes what "%p" gives. */
static const char *push_address(lua_State *lua, int index) {
  size_t length = 0;
  uint64_t number = 0;
  if (lua_type(lua, index) == LUA_TSTRING) {
    const char *string = lua_tolstring(lua, index, &length);
    budget_charge(lua, (double)length / BYTES_PER_INSTRUCTION);
    number = hash_bytes(0, string, length);
  } else if (lua_topointer(lua, index)) {
    number = (uint64_t)number_in(lua, KEY_SHOWN, index, &scripts_of(lua)->shown);
  } else {
    return lua_pushliteral(lua, "(null)");
  }
  char text[20];
  snprintf(text, sizeof text, "0x%08" PRIx64, number);
  return lua_pushstring(lua, text);
}

static bool shows_address(lua_State *lua, int index) {
  if (lua_type(lua, index) == LUA_TSTRING || !lua_topointer(lua, index)) return false;
  if (luaL_getmetafield(lua, index, "__tostring") == LUA_TNIL) return true;
  lua_pop(lua, 1);
  return false;
}

const char *identity_push_text(lua_State *lua, int index) {
  index = lua_absindex(lua, index);
  if (!shows_address(lua, index)) return luaL_tolstring(lua, index, NULL);
  int top = lua_gettop(lua);
  const char *name = luaL_getmetafield(lua, index, "__name") == LUA_TSTRING
                         ? lua_tostring(lua, -1)
                         : luaL_typename(lua, index);
  const char *text = lua_pushfstring(lua, "%s: %s", name, push_address(lua, index));
  lua_copy(lua, -1, top + 1);
  lua_settop(lua, top + 1);
  return text;
}

static int to_text(lua_State *lua) {
  luaL_checkany(lua, 1);
  identity_push_text(lua, 1);
  return 1;
}

/* Turns each argument that would show an address into text, and each %p into %s. */
static int format_text(lua_State *lua) {
  size_t length = 0;
  const char *format = luaL_checklstring(lua, 1, &length);
  int count = lua_gettop(lua);
  char *changed = NULL;
  for (size_t at = 0, argument = 2; at < length && (int)argument <= count; at++) {
    if (format[at] != '%' || format[++at] == '%') continue;
    at += strspn(format + at, "-+ #.0123456789");
    int index = (int)argument++;
    if (format[at] == 'p') {
      if (!changed) changed = memcpy(lua_newuserdatauv(lua, length, 0), format, length);
      changed[at] = 's';
      push_address(lua, index);
      lua_replace(lua, index);
    } else if (format[at] == 's' && shows_address(lua, index)) {
      identity_push_text(lua, index);
      lua_replace(lua, index);
    }
  }
  if (changed) {
    lua_pushlstring(lua, changed, length);
    lua_replace(lua, 1);
  }
  lua_settop(lua, count);
  return wrapper_call_original(lua);
}

void identity_install(lua_State *lua) {
  lua_newtable(lua), measure(lua);
  lua_newthread(lua), measure(lua);
  lua_pushnil(lua), lua_pushcclosure(lua, to_text, 1), measure(lua);
  lua_newuserdatauv(lua, 1, 0), measure(lua);
  lua_newuserdatauv(lua, 1, 1), measure(lua);
  lua_newtable(lua);
  lua_setfield(lua, LUA_REGISTRYINDEX, KEY_BUILT_IN);
  script_push_weak(lua, "k");
  lua_setfield(lua, LUA_REGISTRYINDEX, KEY_SHOWN);
  lua_register(lua, "tostring", to_text);
  wrapper_install(lua, LUA_STRLIBNAME, "format", format_text, NULL);
}
