/* What `on` and `player` hold, for the editor stubs and the reference. */
#pragma once

typedef struct ScriptFunction {
  const char *name, *doc;
  const char *arguments; /* As LuaLS writes them: "name: string, down: boolean". */
  const char *result;    /* A LuaLS type, or NULL. */
} ScriptFunction;

/* NULL past the last. */
const ScriptFunction *script_callback(int index);
const ScriptFunction *script_player_function(int index);
