/* `scene` and its objects, made from the types' tables. */
#include "base/random.h"
#include "script/internal.h"
#include "world/declared_type.h"
#include "world/edit.h"
#include "world/noun.h"

/* In Lua instructions, so that an endless loop of them is stopped about as soon as any other. */
enum { CALL_COST = 20, WRITE_COST = 40, OBJECT_COST = 5000 };

/* The latest handle for each name, so that a lookup allocates nothing. */
#define KEY_HANDLES "eelgrass.handles"

static Object *check_object(lua_State *lua) {
  ObjectHandle *handle = lua_touserdata(lua, 1);
  /* The same test as luaL_checkudata's, without its lookup by name. */
  bool is_handle =
      handle && lua_getmetatable(lua, 1) && lua_topointer(lua, -1) == scripts_of(lua)->object_class;
  if (is_handle)
    lua_pop(lua, 1);
  else
    handle = luaL_checkudata(lua, 1, OBJECT_CLASS);
  const World *world = scripts_of(lua)->world;
  if (handle->removals == world->removals) return handle->object;
  Object *object = world_find(world, handle->name);
  if (!object || object->serial != handle->serial)
    luaL_error(lua, "the object \"%s\" has been removed or replaced", handle->name);
  handle->removals = world->removals;
  return object;
}

static double check_argument(lua_State *lua, const Method *method, int index) {
  const MethodArgument *argument = &method->arguments[index];
  if (lua_type(lua, index + 2) != LUA_TNUMBER)
    luaL_error(lua, "%s needs a number for \"%s\", and got %s", method->name, argument->name,
               luaL_typename(lua, index + 2));
  double number = lua_tonumber(lua, index + 2);
  if (!(number >= argument->min && number <= argument->max) ||
      (argument->whole && number != floor(number))) {
    report_error(&scripts_of(lua)->refusal, NOWHERE,
                 "in %s, \"%s\" must be a %snumber from %.10g to %.10g, not %.10g", method->name,
                 argument->name, argument->whole ? "whole " : "", argument->min, argument->max,
                 number);
    script_raise(lua);
  }
  return number;
}

static const char *check_name(lua_State *lua, const Method *method, int index) {
  if (lua_type(lua, index + 2) != LUA_TSTRING)
    luaL_error(lua, "%s needs a string for \"%s\", and got %s", method->name,
               method->arguments[index].name, luaL_typename(lua, index + 2));
  return lua_tostring(lua, index + 2);
}

static int push_list(lua_State *lua, const Method *method, const MethodCall *call) {
  Scripts *scripts = scripts_of(lua);
  free(scripts->list);
  scripts->list = call->list;
  lua_createtable(lua, call->list_count, 0);
  for (int i = 0; i < call->list_count; i++) {
    if (method->gives_integers)
      lua_pushinteger(lua, (lua_Integer)call->list[i]);
    else
      lua_pushnumber(lua, call->list[i]);
    lua_rawseti(lua, -2, i + 1);
  }
  return 1;
}

static void note_action(const Method *method, const MethodCall *call) {
  uint64_t *actions = &call->object->actions;
  *actions =
      hash_bytes(hash_string(*actions, method->name), call->arguments, sizeof call->arguments);
  for (int i = 0; i < MOST_METHOD_NUMBERS; i++)
    if (method->arguments[i].fields)
      *actions = hash_bytes(*actions, call->records.items,
                            (size_t)call->records.count * method->arguments[i].fields->size);
}

/* Upvalues: the method, and its type. */
static int call_method(lua_State *lua) {
  Scripts *scripts = scripts_of(lua);
  const Method *method = lua_touserdata(lua, lua_upvalueindex(1));
  const ObjectType *type = lua_touserdata(lua, lua_upvalueindex(2));
  Object *object = lua_type(lua, 1) == LUA_TUSERDATA ? check_object(lua) : NULL;
  if (!object || object->type != type)
    return luaL_error(lua, "call %s with a colon, as in scene.NAME:%s(...)", method->name,
                      method->name);

  MethodCall call = {.world = scripts->world, .object = object, .report = &scripts->refusal};
  int count = 0;
  for (; count < MOST_METHOD_NUMBERS && method->arguments[count].name; count++) {
    if (method->arguments[count].is_name)
      call.name = check_name(lua, method, count);
    else if (method->arguments[count].fields)
      call.records = records_read(lua, count + 2, method->name, &method->arguments[count]);
    else
      call.arguments[count] = check_argument(lua, method, count);
  }
  if (!method->results[0]) call.place = script_caller(lua); /* Only these write parameters. */
  budget_charge(lua, CALL_COST + method->cost);
  budget_ready(lua, object);
  if (!method->call(&call)) return script_raise(lua);
  if (method->acts && scripts->world->loading) note_action(method, &call);

  scripts->budget.left -= (int64_t)call.work; /* An error here would leak the list. */
  if (method->gives_list) return push_list(lua, method, &call);
  for (count = 0; count < MOST_METHOD_NUMBERS && method->results[count]; count++)
    lua_pushnumber(lua, call.results[count]);
  return count;
}

/* Pushes a table that gives, for each name, a parameter's index or a method's function; for "type"
 * the type's name, and for "name" true. */
static void push_members(lua_State *lua, const ObjectType *type) {
  if (lua_rawgetp(lua, LUA_REGISTRYINDEX, type) != LUA_TNIL) return;
  lua_pop(lua, 1);
  lua_newtable(lua);
  for (int i = 0; i < type->params.count; i++) {
    lua_pushinteger(lua, i);
    lua_setfield(lua, -2, type->params.rows[i].name);
  }
  for (int i = 0; i < type->method_count; i++) {
    lua_pushlightuserdata(lua, (void *)&type->methods[i]);
    lua_pushlightuserdata(lua, (void *)type);
    lua_pushcclosure(lua, call_method, 2);
    lua_setfield(lua, -2, type->methods[i].name);
  }
  lua_pushstring(lua, type->name);
  lua_setfield(lua, -2, "type");
  lua_pushboolean(lua, true);
  lua_setfield(lua, -2, "name");
  lua_pushvalue(lua, -1);
  lua_rawsetp(lua, LUA_REGISTRYINDEX, type);
}

/* Pushes the member named by argument 2, and returns its Lua type. */
static int push_member(lua_State *lua, const Object *object) {
  lua_getiuservalue(lua, 1, 1);
  lua_pushvalue(lua, 2);
  int kind = lua_rawget(lua, -2);
  if (kind != LUA_TNIL) return kind;
  Suggestion suggestion = {.typed = identity_push_text(lua, 2)};
  script_suggest_keys(lua, -3, &suggestion);
  return luaL_error(lua, "%s has no parameter or method \"%s\"%s", noun_of(object->type->name).text,
                    suggestion.typed, suggestion_hint(&suggestion));
}

static void push_param(lua_State *lua, Object *object, int index) {
  const Param *param = &object->type->params.rows[index];
  /* An object whose place rests on another must be synced to say where it is. */
  if (param->moves && param->jumps) budget_ready(lua, object);
  convert_push(lua, object_read(object, index), param);
}

static int get_member(lua_State *lua) {
  Object *object = check_object(lua);
  int kind = push_member(lua, object);
  if (kind == LUA_TNUMBER) push_param(lua, object, (int)lua_tointeger(lua, -1));
  if (kind == LUA_TBOOLEAN) lua_pushstring(lua, object->name);
  return 1;
}

static int set_member(lua_State *lua) {
  Scripts *scripts = scripts_of(lua);
  Object *object = check_object(lua);
  if (push_member(lua, object) != LUA_TNUMBER)
    return luaL_error(lua,
                      "\"%s\" is not a parameter, and cannot be assigned; to change an object's "
                      "type, replace the object",
                      lua_tostring(lua, 2));
  int index = (int)lua_tointeger(lua, -1);
  const Param *param = &object->type->params.rows[index];
  budget_charge(lua, WRITE_COST);
  bool is_number = lua_type(lua, 3) == LUA_TNUMBER;
  Value number = value_number(is_number ? lua_tonumber(lua, 3) : 0);
  const Value *value = is_number ? &number : convert_read(lua, 3, param->name);
  Place place = script_caller(lua);
  if (!world_check_names(scripts->world, param, value, place, &scripts->refusal) ||
      !object_write(scripts->world, object, index, value, BY_SCRIPT, place, &scripts->refusal))
    return script_raise(lua);
  object->slots[index].names_checked |= object->slots[index].writer == BY_SCRIPT;
  return 0;
}

int bind_range(lua_State *lua) {
  const Object *object = check_object(lua);
  luaL_checkstring(lua, 2);
  if (push_member(lua, object) != LUA_TNUMBER) return 0;
  const Param *param = &object->type->params.rows[lua_tointeger(lua, -1)];
  ParamKind kind = param->kind;
  if (kind != PARAM_NUMBER && kind != PARAM_INTEGER && kind != PARAM_PAIR && kind != PARAM_POINT &&
      kind != PARAM_COLOR)
    return 0;
  lua_pushnumber(lua, kind == PARAM_COLOR ? 0 : param->min);
  lua_pushnumber(lua, kind == PARAM_COLOR ? BRIGHTEST_COLOR : param->max);
  return 2;
}

/* `pairs` over a table that is made for the purpose and is on top. */
static int pairs_of_top(lua_State *lua) {
  lua_getglobal(lua, "pairs");
  lua_insert(lua, -2);
  lua_call(lua, 1, 3);
  return 3;
}

static int object_pairs(lua_State *lua) {
  Object *object = check_object(lua);
  lua_newtable(lua);
  lua_pushstring(lua, object->type->name);
  lua_setfield(lua, -2, "type");
  for (int i = 0; i < object->type->params.count; i++) {
    push_param(lua, object, i);
    lua_setfield(lua, -2, object->type->params.rows[i].name);
  }
  return pairs_of_top(lua);
}

static int object_text(lua_State *lua) {
  lua_pushfstring(lua, "scene.%s",
                  ((const ObjectHandle *)luaL_checkudata(lua, 1, OBJECT_CLASS))->name);
  return 1;
}

static void push_object(lua_State *lua, Object *object) {
  lua_getfield(lua, LUA_REGISTRYINDEX, KEY_HANDLES);
  lua_getfield(lua, -1, object->name);
  ObjectHandle *handle = lua_touserdata(lua, -1);
  if (!handle || handle->serial != object->serial) {
    size_t size = strlen(object->name) + 1;
    lua_pop(lua, 1);
    handle = lua_newuserdatauv(lua, sizeof *handle + size, 1);
    *handle = (ObjectHandle){object->serial, object, object->world->removals};
    push_members(lua, object->type);
    lua_setiuservalue(lua, -2, 1);
    memcpy(handle->name, object->name, size);
    luaL_setmetatable(lua, OBJECT_CLASS);
    lua_pushvalue(lua, -1);
    lua_setfield(lua, -3, object->name);
  }
  lua_remove(lua, -2);
}

static int get_object(lua_State *lua) {
  Object *object = lua_type(lua, 2) == LUA_TSTRING
                       ? world_find(scripts_of(lua)->world, lua_tostring(lua, 2))
                       : NULL;
  if (object) push_object(lua, object);
  return object != NULL;
}

/* Names in the description are checked when the callback ends, so objects can be made in any order.
 */
static bool make_object(World *world, const char *name, const Value *description, Place place,
                        Report *report) {
  const Value *type_name = value_get(description, "type");
  const ObjectType *type = type_find(world->host->types, type_name, place, report);
  const Value *declaration = type && type->declares ? value_get(description, type->declares) : NULL;
  if (declaration) type = declared_type(world->host, type, declaration, place, report);
  Object *object = type ? object_create(world, name, type, BY_SCRIPT, place, report) : NULL;
  bool valid = object != NULL;
  VALUE_EACH (member, description) {
    if (!valid || member == type_name || member == declaration) continue;
    int index = object_param(object, member->key, place, report);
    valid = index >= 0 && object_write(world, object, index, member, BY_SCRIPT, place, report);
  }
  valid = valid && object_complete(world, object, report);
  if (valid)
    world_insert(world, object);
  else
    object_destroy(object);
  return valid;
}

static int set_object(lua_State *lua) {
  Scripts *scripts = scripts_of(lua);
  const char *name = luaL_checkstring(lua, 2);
  budget_charge(lua, OBJECT_COST);
  if (lua_isnil(lua, 3)) {
    Object *object = world_find(scripts->world, name);
    if (object) world_remove(scripts->world, object);
    lua_getfield(lua, LUA_REGISTRYINDEX, KEY_HANDLES);
    lua_pushnil(lua);
    lua_setfield(lua, -2, name);
    return 0;
  }
  if (!lua_istable(lua, 3))
    return luaL_error(lua, "scene.%s takes a table such as {type = \"flock\"}, or nil to remove it",
                      name);
  return make_object(scripts->world, name, convert_read(lua, 3, name), script_caller(lua),
                     &scripts->refusal)
             ? 0
             : script_raise(lua);
}

static int scene_pairs(lua_State *lua) {
  lua_newtable(lua);
  ARRAY_EACH (object, &scripts_of(lua)->world->objects) {
    push_object(lua, *object);
    lua_setfield(lua, -2, (*object)->name);
  }
  return pairs_of_top(lua);
}

static void fill_metatable(lua_State *lua, const luaL_Reg *metamethods) {
  luaL_setfuncs(lua, metamethods, 0);
  lua_pushboolean(lua, false);
  lua_setfield(lua, -2, "__metatable");
}

void bind_scene(lua_State *lua) {
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, KEY_HANDLES);
  luaL_newmetatable(lua, OBJECT_CLASS);
  scripts_of(lua)->object_class = lua_topointer(lua, -1);
  fill_metatable(lua, (const luaL_Reg[]){{"__index", get_member},
                                         {"__newindex", set_member},
                                         {"__pairs", object_pairs},
                                         {"__tostring", object_text},
                                         {0}});
  lua_pop(lua, 2);

  lua_newtable(lua);
  lua_newtable(lua);
  fill_metatable(
      lua, (const luaL_Reg[]){
               {"__index", get_object}, {"__newindex", set_object}, {"__pairs", scene_pairs}, {0}});
  lua_setmetatable(lua, -2);
}
