/* What the files of script/ share. Functions that take a lua_State may raise a Lua error, which
 * jumps past C cleanup: anything they allocate lives in the Scripts until the next use. */
#pragma once

#include "script/script.h"

#include <lauxlib.h>
#include <lua.h>

/* Allocating is work too, and one instruction can do a lot of it. */
enum { BYTES_PER_INSTRUCTION = 16 };

/* All but `bytes` starts anew with each call from C. */
typedef struct Budget {
  size_t bytes;
  bool is_counting; /* Not while the state is being set up, which cannot fail. */
  int64_t left;     /* Instructions. */
  Place stopped_at;
  double started, watched_from, grace;
  bool is_overtime;
  bool machine_is_full; /* That, and not the limit, refused the latest allocation. */
} Budget;

struct Scripts {
  lua_State *lua;
  World *world;
  ScriptOptions options;
  Budget budget;
  int closing;              /* Coroutines that are being closed, one inside another. */
  const void *object_class; /* The metatable of objects' handles. */
  bool wants_quit;
  int quit_status;
  Text hints;
  ARRAY(const char *) files; /* Every chunk's path, since Lua's messages cut long ones short. */
  Place running;             /* To blame for an error that has no place of its own. */

  Report refusal; /* On its way to becoming a Lua error. */
  Report failure; /* A Lua error on its way out. */
  Report noted;   /* Errors that the library has caught, and carried on from. */
  Value value;
  Value spare; /* Room for the next one. */
  Text text;
  float *list;
};

static inline Scripts *scripts_of(lua_State *lua) { return *(Scripts **)lua_getextraspace(lua); }

/* Keys in the registry. */
#define KEY_STATE "eelgrass.state"
#define KEY_HANDLERS "eelgrass.handlers" /* A list with each script's table of callbacks. */
#define KEY_MODULES "eelgrass.modules"
#define KEY_CONSOLE "eelgrass.console"

/* errors.c */
/* Calls `function` with `context` as its one argument, under a fresh budget. */
bool script_protect(Scripts *scripts, lua_CFunction function, void *context, Report *report);
/* The innermost line of a script's file, from this level of the stack outward. */
Place script_place(lua_State *lua, int level);
/* The line of Lua that called the running C function. */
static inline Place script_caller(lua_State *lua) { return script_place(lua, 1); }
/* For the library: reports its argument as an error, without ending the callback. */
int script_note_error(lua_State *lua);
/* Raises the first problem of `refusal` as a Lua error. */
int script_raise(lua_State *lua);
/* Offers the string keys of the table at `index`. */
void script_suggest_keys(lua_State *lua, int index, Suggestion *suggestion);

/* budget.c */
lua_State *budget_create_state(Scripts *scripts);
void budget_refill(Scripts *scripts);
/* Counts work that C does for a script as this many instructions, and raises the error of an
 * endless loop if that spends the budget. */
void budget_charge(lua_State *lua, double instructions);
/* A new coroutine counts its own way to its first hook, and may end before it. */
void budget_charge_coroutine(lua_State *lua);
/* object_ready, charged for, and with an error where the machine lacks the memory. */
void budget_ready(lua_State *lua, Object *object);
bool budget_has_stopped(lua_State *thread);

typedef struct BudgetText {
  char text[200];
} BudgetText;

/* Why the budget of memory, or of instructions, has run out. */
BudgetText budget_describe(const Scripts *scripts, bool is_memory);

/* sandbox.c */
/* Leaves in the globals only what a script may have. */
void sandbox_open_libraries(lua_State *lua);
/* For a name that a script lacks: raises an error if --trust would give it. */
void sandbox_refuse_withheld(lua_State *lua, const char *name);
/* Replaces a library's function. The wrapper's upvalues are the original and `context`. */
void sandbox_wrap(lua_State *lua, const char *library, const char *name, lua_CFunction wrapper,
                  const void *context);
/* For a wrapper. The original runs in its frame, so errors name the function that was called; it
 * must have no upvalues of its own. */
int sandbox_call_original(lua_State *lua);

/* metered.c: charges for the library calls that can take long. */
void metered_install(lua_State *lua);

/* ordered.c: replaces what would differ from run to run in the globals. */
void ordered_install(lua_State *lua);
/* Pushes a list of the table's keys: numbers, then strings, then booleans, each sorted, then
 * others. */
void ordered_push_keys(lua_State *lua, int table);

/* environment.c */
/* Pushes fresh globals with their own `on`, `load` and `require`, for the file at `path`. */
void environment_push(lua_State *lua, const char *path);

/* loading.c */
/* Puts in the table `provided` a `load` for these globals, and a `require` for the file at `path`.
 */
void loading_provide(lua_State *lua, int provided, int globals, const char *path);
/* Pushes the function that runs the file, in a fresh environment. */
void loading_push_file(lua_State *lua, const char *path);

/* convert.c */
/* Pushes a value; lists and objects come as snapshots that refuse writes. */
void convert_push(lua_State *lua, const Value *value, const Param *param);
/* Reads the Lua value at `index` into the Scripts' `value`. */
const Value *convert_read(lua_State *lua, int index, const char *subject);
/* If the value on top is a snapshot, replaces it with the table that holds its data. */
void convert_unwrap(lua_State *lua);

/* bind_scene.c and bind_player.c: each pushes its table. */
void bind_scene(lua_State *lua);
void bind_player(lua_State *lua);
/* player.range, which is in bind_scene.c because it takes an object. */
int bind_range(lua_State *lua);

/* state.c */
uint64_t state_hash(lua_State *lua, uint64_t hash);
