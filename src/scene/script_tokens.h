/* The words, strings and signs of a script, without its comments. */
#pragma once

#include "base/memory.h"

typedef enum ScriptTokenKind { TOKEN_NAME, TOKEN_NUMBER, TOKEN_STRING, TOKEN_SIGN } ScriptTokenKind;

typedef struct ScriptToken {
  ScriptTokenKind kind;
  char *text; /* A string's is its value. */
  size_t start, end;
  int line;
  int partner; /* Of an opening bracket: the index of the one that closes it. Otherwise its own. */
} ScriptToken;

typedef ARRAY(ScriptToken) ScriptTokens;

/* Any text will do, whether or not Lua would take it. */
ScriptTokens script_tokens(const char *code);
void script_tokens_free(ScriptTokens *tokens);
/* These take any index. The second is for names and signs, and `choices` has spaces between them.
 */
bool token_is_kind(const ScriptTokens *tokens, int index, ScriptTokenKind kind);
bool token_is(const ScriptTokens *tokens, int index, const char *choices);
