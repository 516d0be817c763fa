/* `player`: the clock, the keys, and the end of the run. */
#include "script/internal.h"
#include "world/cast.h"

#include <inttypes.h>

static int get_time(lua_State *lua) {
  lua_pushnumber(lua, scripts_of(lua)->world->time);
  return 1;
}

static int quit(lua_State *lua) {
  lua_Integer status = luaL_optinteger(lua, 1, 0);
  luaL_argcheck(lua, status >= 0 && status <= 255, 1, "an exit status is from 0 to 255");
  Scripts *scripts = scripts_of(lua);
  if (!scripts->wants_quit) scripts->quit_status = (int)status;
  scripts->wants_quit = true;
  return 0;
}

static int is_down(lua_State *lua) {
  Suggestion suggestion = {.typed = luaL_checkstring(lua, 1)};
  int key = input_key_index(suggestion.typed);
  if (key < 0) {
    for (int i = 0; input_key_name(i); i++) suggestion_offer(&suggestion, input_key_name(i));
    return luaL_error(lua, "there is no key \"%s\"%s", suggestion.typed,
                      suggestion_hint(&suggestion));
  }
  lua_pushboolean(lua, scripts_of(lua)->world->input.keys[key]);
  return 1;
}

static int hint(lua_State *lua) {
  enum { MOST_HINT_BYTES = 4096 };
  const char *keys = luaL_checkstring(lua, 1), *effect = luaL_checkstring(lua, 2);
  Scripts *scripts = scripts_of(lua);
  Text *hints = &scripts->hints;
  if (!scripts->world->loading) return luaL_error(lua, "call player.hint at a script's top level");
  if (hints->length + strlen(keys) + strlen(effect) > MOST_HINT_BYTES)
    return luaL_error(lua, "the hints are over the limit of %d bytes", MOST_HINT_BYTES);
  size_t start = hints->length;
  text_printf(hints, "  %-19s %s", keys, effect);
  for (char *at = hints->data + start; *at; at++)
    if ((unsigned char)*at < ' ') *at = ' ';
  text_put(hints, "\n");
  return 0;
}

static void ready_all(lua_State *lua) {
  const World *world = scripts_of(lua)->world;
  if (!world->uncommitted) return;
  ARRAY_EACH (object, &world->objects) budget_ready(lua, *object);
}

static int get_hash(lua_State *lua) {
  ready_all(lua);
  budget_charge(lua, (double)scripts_of(lua)->world->bytes / BYTES_PER_INSTRUCTION);
  char digits[17];
  snprintf(digits, sizeof digits, "%016" PRIx64,
           state_hash(lua, world_hash(scripts_of(lua)->world)));
  lua_pushstring(lua, digits);
  return 1;
}

static int get_seed(lua_State *lua) {
  lua_pushinteger(lua, (lua_Integer)scripts_of(lua)->world->seed);
  return 1;
}

static int cast(lua_State *lua) {
  const double usual_range = 2000, cost_of_work = 30;
  double numbers[7];
  for (int i = 0; i < 7; i++) {
    numbers[i] = i < 6 ? luaL_checknumber(lua, i + 1) : luaL_optnumber(lua, i + 1, usual_range);
    luaL_argcheck(lua, fabs(numbers[i]) <= WORLD_EXTENT, i + 1,
                  "expected a finite number of at most 1e9");
  }
  Ray ray = {{numbers[0], numbers[1], numbers[2]},
             vec3_unit((Vec3){numbers[3], numbers[4], numbers[5]}, (Vec3){0})};
  luaL_argcheck(lua, vec3_length(ray.direction) > 0, 4, "expected a direction that is not 0, 0, 0");
  luaL_argcheck(lua, numbers[6] >= 0, 7, "expected a range of 0 or more");
  ready_all(lua);
  Hit hit = world_cast(scripts_of(lua)->world, ray, numbers[6]);
  budget_charge(lua, cost_of_work * hit.work + scripts_of(lua)->world->objects.count);
  if (!hit.object) {
    lua_pushnil(lua);
    return 1;
  }
  Vec3 at = vec3_step(ray.origin, ray.direction, hit.distance);
  const double results[] = {at.x, at.y, at.z, hit.distance};
  lua_pushstring(lua, hit.object->name);
  for (int i = 0; i < COUNT_OF(results); i++) lua_pushnumber(lua, results[i]);
  return 1 + COUNT_OF(results);
}

static const struct {
  lua_CFunction function;
  ScriptFunction about;
} FUNCTIONS[] = {
    {get_time, {"time", "The scene's clock, in seconds.", "", "number"}},
    {quit,
     {"quit", "Ends the run within the frame, with exit status 0 unless given.", "status?: integer",
      NULL}},
    {is_down, {"down", "Whether a key is held.", "name: KeyName", "boolean"}},
    {hint,
     {"hint",
      "Adds a line to the controls that a window lists in the terminal. Call it from top-level "
      "code.",
      "keys: string, effect: string", NULL}},
    {get_seed, {"seed", "The scene's seed.", "", "integer"}},
    {cast,
     {"cast",
      "Finds the first ground, water, model, roller, scatter or trunk that a ray hits within the "
      "range, which is 2000 m unless given. It returns that object's name, then x, y, z and the "
      "distance, or nil if there is none.",
      "x: number, y: number, z: number, dx: number, dy: number, dz: number, range?: number",
      "string?, number, number, number, number"}},
    {bind_range,
     {"range",
      "The least and the most that a parameter's numbers may be, or nothing if it has none.",
      "object: any, parameter: string", "number?, number?"}},
    {get_hash,
     {"hash", "A string that sums up all simulation state, `state` included.", "", "string"}},
};

const ScriptFunction *script_player_function(int index) {
  return index < COUNT_OF(FUNCTIONS) ? &FUNCTIONS[index].about : NULL;
}

static int refuse_name(lua_State *lua) {
  Suggestion suggestion = {.typed = identity_push_text(lua, 2)};
  for (int i = 0; i < COUNT_OF(FUNCTIONS); i++)
    suggestion_offer(&suggestion, FUNCTIONS[i].about.name);
  return luaL_error(lua, "there is no player.%s%s", suggestion.typed, suggestion_hint(&suggestion));
}

void bind_player(lua_State *lua) {
  lua_newtable(lua);
  for (int i = 0; i < COUNT_OF(FUNCTIONS); i++) {
    lua_pushcfunction(lua, FUNCTIONS[i].function);
    lua_setfield(lua, -2, FUNCTIONS[i].about.name);
  }
  lua_newtable(lua);
  luaL_setfuncs(lua, (const luaL_Reg[]){{"__index", refuse_name}, {"__newindex", refuse_name}, {0}},
                0);
  lua_setmetatable(lua, -2);
}
