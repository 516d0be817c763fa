/* The types' tables, written out for editors and for people. */
#pragma once

#include "world/type.h"

void describe_schema(TypeList types, Text *text);
/* Definitions for the Lua language server. */
void describe_stubs(TypeList types, Text *text);
/* docs/reference.md */
void describe_reference(TypeList types, Text *text);
