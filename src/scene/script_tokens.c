#include "scene/script_tokens.h"

#include "base/text.h"

#include <ctype.h>

static bool is_letter(char letter) { return isalnum((unsigned char)letter) || letter == '_'; }

/* Passes a string such as [==[...]==], and adds its value. Returns `at` if there is none. */
static const char *read_long(const char *at, Text *value) {
  size_t level = at[0] == '[' ? strspn(at + 1, "=") : 0;
  if (at[0] != '[' || at[level + 1] != '[') return at;
  const char *start = at + level + 2, *end = start;
  while (*end && !(end[0] == ']' && strspn(end + 1, "=") == level && end[level + 1] == ']')) end++;
  start += start < end && *start == '\r';
  start += start < end && *start == '\n';
  text_add(value, start, (size_t)(end - start));
  return *end ? end + level + 2 : end;
}

static const char *read_digits(const char *at, int most, int base, unsigned long *number) {
  char digits[9] = "", *end = NULL;
  for (int i = 0; i < most && isxdigit((unsigned char)at[i]); i++) digits[i] = at[i];
  *number = strtoul(digits, &end, base);
  return at + (end - digits);
}

/* `at` is just past the backslash. */
static const char *read_escape(const char *at, Text *value) {
  static const char names[] = "abfnrtv", meanings[] = "\a\b\f\n\r\t\v";
  unsigned long code = (unsigned char)*at;
  if (*at == 'z') return at + 1 + strspn(at + 1, " \t\r\n");
  if (*at == 'u' && at[1] == '{') {
    at = read_digits(at + 2, 8, 16, &code);
    text_add_character(value, code);
    return at + (*at == '}');
  }
  if (*at == 'x')
    at = read_digits(at + 1, 2, 16, &code);
  else if (isdigit((unsigned char)*at))
    at = read_digits(at, 3, 10, &code);
  else if (*at && strchr(names, *at++))
    code = (unsigned char)meanings[strchr(names, at[-1]) - names];
  text_add(value, &(char){(char)code}, 1);
  return at;
}

static const char *read_quoted(const char *at, Text *value) {
  char quote = *at++;
  while (*at && *at != quote && *at != '\n') {
    if (*at == '\\')
      at = read_escape(at + 1, value);
    else
      text_add(value, at++, 1);
  }
  return at + (*at == quote);
}

static const char *read_token(const char *at, ScriptTokenKind *kind, Text *text) {
  *kind = TOKEN_STRING;
  if (*at == '"' || *at == '\'') return read_quoted(at, text);
  const char *end = read_long(at, text);
  if (end > at) return end;
  *kind = isdigit((unsigned char)*at) ? TOKEN_NUMBER : is_letter(*at) ? TOKEN_NAME : TOKEN_SIGN;
  if (*kind != TOKEN_SIGN)
    while (is_letter(*end) || (*kind == TOKEN_NUMBER && *end == '.')) end++;
  else if (*at == '.')
    end += strspn(at, ".");
  else
    end += 1 + ((strchr("=~<>", *at) && at[1] == '=') || (*at == '/' && at[1] == '/'));
  text_add(text, at, (size_t)(end - at));
  return end;
}

static const char *pass_comment(const char *at) {
  Text ignored = {0};
  const char *end = read_long(at + 2, &ignored);
  text_free(&ignored);
  return end > at + 2 ? end : at + strcspn(at, "\n");
}

ScriptTokens script_tokens(const char *code) {
  ScriptTokens tokens = {0};
  ARRAY(int) open = {0};
  int line = 1;
  for (const char *at = code, *end = NULL; *at; at = end) {
    if (isspace((unsigned char)*at)) {
      end = at + 1;
    } else if (at[0] == '-' && at[1] == '-') {
      end = pass_comment(at);
    } else {
      Text text = {0};
      int index = tokens.count;
      ScriptToken token = {.start = (size_t)(at - code), .line = line, .partner = index};
      end = read_token(at, &token.kind, &text);
      text_reserve(&text, 0);
      token.text = text.data, token.end = (size_t)(end - code);
      ARRAY_PUSH(&tokens, token);
      if (token_is(&tokens, index, "( [ {")) ARRAY_PUSH(&open, index);
      if (token_is(&tokens, index, ") ] }") && open.count)
        tokens.items[open.items[--open.count]].partner = index;
    }
    for (; at < end; at++) line += *at == '\n';
  }
  ARRAY_FREE(&open);
  return tokens;
}

void script_tokens_free(ScriptTokens *tokens) {
  ARRAY_EACH (token, tokens) free(token->text);
  ARRAY_FREE(tokens);
}

bool token_is_kind(const ScriptTokens *tokens, int index, ScriptTokenKind kind) {
  return index >= 0 && index < tokens->count && tokens->items[index].kind == kind;
}

bool token_is(const ScriptTokens *tokens, int index, const char *choices) {
  if (!token_is_kind(tokens, index, TOKEN_NAME) && !token_is_kind(tokens, index, TOKEN_SIGN))
    return false;
  const char *text = tokens->items[index].text;
  for (size_t length = 0; *choices; choices += length + (choices[length] != '\0')) {
    length = strcspn(choices, " ");
    if (strncmp(choices, text, length) == 0 && !text[length]) return true;
  }
  return false;
}
