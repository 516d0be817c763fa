/* Which file a module's name means.
 *
 * Each `require` has a list of places to look, given as files to look beside: its own file, each
 * folder from there up to where that file was found from, then the places of whoever required it.
 * The last is beside the scene's script. The functions that search take that list from the first
 * upvalue of the C function that is running. */
#pragma once

#include "script/internal.h"

#define PLACES lua_upvalueindex(1)
#define KEY_PACKAGE "eelgrass.package"
#define USUAL_TEMPLATES "./?.lua;./?/init.lua"

enum { SEARCH_COST = 2000 }; /* In instructions. */

/* The strings are interned. */
typedef struct Found {
  const char *path, *beside;
  const char *passed_over; /* With no `path`: the first file that was out of reach, or NULL. */
} Found;

Found module_find(lua_State *lua, const char *name);
/* Raises the error that says where a module was looked for. */
int module_refuse(lua_State *lua, const char *name);
/* package.searchpath */
int module_search_path(lua_State *lua);

/* These push the list of places for a script at `path`, and for a module that has been found. */
void module_push_places(lua_State *lua, const char *path);
void module_push_own_places(lua_State *lua, Found found);
/* Returns the type of what it has pushed. */
int module_push_package_field(lua_State *lua, const char *field);
