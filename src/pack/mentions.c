#include "pack/mentions.h"

#include "scene/script_tokens.h"

#define KEYWORDS                                                                                   \
  "and break do else elseif end for function goto if in local not or repeat return then until "    \
  "while"
#define ARITHMETIC "+ - * / // % ^"

static bool is_name(const ScriptTokens *tokens, int at) {
  return token_is_kind(tokens, at, TOKEN_NAME) && !token_is(tokens, at, KEYWORDS);
}

static bool is_string(const ScriptTokens *tokens, int at) {
  return token_is_kind(tokens, at, TOKEN_STRING);
}

/* Past a value with its fields, items and calls. `at` itself if none starts there. */
static int pass_value(const ScriptTokens *tokens, int at) {
  if (is_string(tokens, at) || token_is_kind(tokens, at, TOKEN_NUMBER) ||
      token_is(tokens, at, "..."))
    return at + 1;
  if (!is_name(tokens, at) && !token_is(tokens, at, "(")) return at;
  for (at = tokens->items[at].partner + 1;;) {
    if (token_is(tokens, at, ". :") && is_name(tokens, at + 1))
      at += 2;
    else if (token_is(tokens, at, "( [ {") || is_string(tokens, at))
      at = tokens->items[at].partner + 1;
    else
      return at;
  }
}

/* Past all that binds more tightly than `..` does. */
static int pass_operand(const ScriptTokens *tokens, int at) {
  for (;; at++) {
    while (token_is(tokens, at, "- #")) at++;
    at = pass_value(tokens, at);
    if (!token_is(tokens, at, ARITHMETIC)) return at;
  }
}

static void add_gap(Text *pattern, const char *gap) {
  if (pattern->length && pattern->data[pattern->length - 1] == gap[0] && gap[0] == GAP_NUMBER[0])
    return;
  text_put(pattern, gap);
}

static void add_format(Text *pattern, const char *format) {
  for (; *format; format++) {
    size_t options = *format == '%' ? strspn(format + 1, "0123456789.-+ #") : 0;
    if (*format != '%' || !format[options + 1]) {
      text_add(pattern, format, 1);
      continue;
    }
    format += options + 1;
    add_gap(pattern, *format == '%' ? "%" : strchr("difg", *format) ? GAP_NUMBER : GAP_ANY);
  }
}

static void add_operand(Text *pattern, const ScriptTokens *tokens, int at, int end) {
  const ScriptToken *token = tokens->items + at;
  bool is_wrapped =
      token_is(tokens, at, "(") && is_string(tokens, at + 1) && token->partner == at + 2;
  if ((is_string(tokens, at) && end == at + 1) || (is_wrapped && end == at + 3))
    text_put(pattern, token[is_wrapped].text);
  else if (is_wrapped && token_is(tokens, at + 4, "format"))
    add_format(pattern, token[1].text);
  else if (token_is(tokens, at, "string") && token_is(tokens, at + 2, "format") &&
           is_string(tokens, at + 4) && token_is(tokens, at + 5, ", )"))
    add_format(pattern, token[4].text);
  else
    add_gap(pattern, GAP_ANY);
}

/* Whether an expression starts here, and is not the rest of one. */
static bool starts_expression(const ScriptTokens *tokens, int at) {
  if (pass_value(tokens, at) == at || token_is(tokens, at - 1, ".. . : # " ARITHMETIC))
    return false;
  return !token_is(tokens, at, "(") ||
         !(is_name(tokens, at - 1) || token_is(tokens, at - 1, ") ]"));
}

static bool takes_file(TypeList types, const char *name) {
  for (int i = 0; i < types.count; i++) {
    const ParamTable *table = &types.items[i]->params;
    int index = param_find(table, name);
    if (index >= 0 && table->rows[index].kind == PARAM_FILE) return true;
  }
  return false;
}

static MentionRole role_at(const ScriptTokens *tokens, int at, TypeList types) {
  if (token_is(tokens, at - 1 - token_is(tokens, at - 1, "("), "require")) return MENTION_MODULE;
  if (token_is(tokens, at - 1, ",") && token_is(tokens, at - 2, "require")) return MENTION_OPTIONAL;
  return token_is(tokens, at - 1, "=") && is_name(tokens, at - 2) &&
                 token_is(tokens, at - 3, ". { , ;") &&
                 takes_file(types, tokens->items[at - 2].text)
             ? MENTION_FILE
             : MENTION_LOOSE;
}

/* What is only shown to people names no file, and a format counts with its call. */
static bool is_passed_over(const ScriptTokens *tokens, int at) {
  int before = at - 1 - token_is(tokens, at - 1, "(");
  return token_is(tokens, before, "print error hint") ||
         (token_is(tokens, at - 1, "=") && token_is(tokens, at - 2, "text") &&
          !token_is(tokens, at - 3, "local")) ||
         (is_string(tokens, at) &&
          (token_is(tokens, before, "format") ||
           (token_is(tokens, at + 1, ")") && token_is(tokens, at + 3, "format"))));
}

static void add_mention(Mentions *mentions, const ScriptTokens *tokens, int start, TypeList types) {
  Mention mention = {.role = role_at(tokens, start, types), .line = tokens->items[start].line};
  mention.is_mesh = token_is(tokens, start - 2, "file");
  Text pattern = {0};
  text_put(&pattern, "");
  int parts = 0;
  /* A call with no brackets takes the string alone. */
  bool is_argument = is_string(tokens, start) && is_name(tokens, start - 1);
  if (is_argument) text_put(&pattern, tokens->items[start].text);
  for (int at = start, end = 0;
       !is_argument && at < tokens->count && (!parts || token_is(tokens, end, ".."));
       at = end + 1, parts++)
    add_operand(&pattern, tokens, at, end = pass_operand(tokens, at));
  bool is_nil = token_is(tokens, start, "nil");
  mentions->clears_file |= is_nil && mention.role == MENTION_FILE;
  mention.pattern = pattern.data;
  if (is_nil || (mention.role == MENTION_LOOSE && strcmp(pattern.data, GAP_ANY) == 0)) {
    text_free(&pattern);
    return;
  }
  ARRAY_PUSH(&mentions->all, mention);
  if (parts > 1 || !is_string(tokens, start) || !strchr(pattern.data, '%')) return;
  /* A format may be kept in a variable. */
  Text filled = {0};
  add_format(&filled, pattern.data);
  mention.pattern = filled.data;
  ARRAY_PUSH(&mentions->all, mention);
}

Mentions mentions_read(const char *code, TypeList types) {
  Mentions mentions = {0};
  ScriptTokens tokens = script_tokens(code);
  for (int at = 0; at < tokens.count; at++) {
    const char *text = tokens.items[at].text;
    bool counts = !is_passed_over(&tokens, at);
    if (counts && is_string(&tokens, at)) ARRAY_PUSH(&mentions.strings, memory_string(text));
    if (is_name(&tokens, at) && token_is(&tokens, at + 1, "=") &&
        token_is(&tokens, at - 1, "{ , ; ."))
      ARRAY_PUSH(&mentions.keys, memory_string(text));
    mentions.has_preload |= token_is(&tokens, at, "preload searchers");
    if (counts && starts_expression(&tokens, at)) add_mention(&mentions, &tokens, at, types);
  }
  script_tokens_free(&tokens);
  return mentions;
}

void mentions_free(Mentions *mentions) {
  ARRAY_EACH (mention, &mentions->all) free(mention->pattern);
  ARRAY_FREE(&mentions->all);
  strings_free(&mentions->strings);
  strings_free(&mentions->keys);
}
