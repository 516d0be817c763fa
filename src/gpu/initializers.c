#include "gpu/initializers.h"

#include "gpu/glsl_tokens.h"

#define OWN_MAIN "eelgrassMain"
#define IS_DECLARED "EELGRASS_DECLARED_"

typedef struct Rewriter {
  const ShaderSource *from;
  GlslTokens tokens;
  const char *read; /* How far the text has been taken. */
  int line;         /* That it is in. */
  ShaderSource to;
  Text prologue; /* What the new `main` does first. */
  int count;
} Rewriter;

/* Indices of tokens. `equals` is `end` where there is no initializer. */
typedef struct Declarator {
  int name, equals, end;
} Declarator;

/* With `keeps` false, only the ends of its lines stay. */
static void take_until(Rewriter *rewriter, const char *end, bool keeps) {
  for (; rewriter->read < end; rewriter->read++) {
    bool ends_line = *rewriter->read == '\n';
    if (keeps || ends_line) text_add(&rewriter->to.text, rewriter->read, 1);
    if (ends_line) ARRAY_PUSH(&rewriter->to.lines, rewriter->from->lines.items[rewriter->line++]);
  }
}

static void PRINTF_LIKE(2) insert(Rewriter *rewriter, const char *format, ...) {
  size_t start = rewriter->to.text.length;
  va_list arguments;
  va_start(arguments, format);
  text_vprintf(&rewriter->to.text, format, arguments);
  va_end(arguments);
  Place place = rewriter->line < rewriter->from->lines.count
                    ? rewriter->from->lines.items[rewriter->line]
                    : NOWHERE;
  for (const char *at = rewriter->to.text.data + start; *at; at++)
    if (*at == '\n') ARRAY_PUSH(&rewriter->to.lines, place);
}

/* Its end is the count of the tokens if there is no such thing at `name`. */
static Declarator declarator_at(const GlslTokens *tokens, int name) {
  Declarator found = {name, name + 1, tokens->count};
  if (glsl_is(tokens, found.equals, "[")) found.equals = glsl_after(tokens, found.equals);
  int end = found.equals;
  while (glsl_is(tokens, found.equals, "=") && end < tokens->count && !glsl_is(tokens, end, ",") &&
         !glsl_is(tokens, end, ";"))
    end = glsl_after(tokens, end);
  if (glsl_is_name(tokens, name) && (glsl_is(tokens, end, ",") || glsl_is(tokens, end, ";")))
    found.end = end;
  return found;
}

/* An #if may leave the declaration out, so a macro tells `main` whether it is there. */
static void add_uniforms(Rewriter *rewriter, GlslToken type, GlslToken name, bool is_array) {
  insert(rewriter,
         " uniform %.*s " INITIALIZER_VALUE "%.*s; uniform bool " INITIALIZER_IS_SET "%.*s;\n"
         "#define " IS_DECLARED "%d\n",
         type.length, type.at, name.length, name.at, name.length, name.at, rewriter->count);
  text_printf(&rewriter->prologue,
              "#ifdef " IS_DECLARED "%d\n"
              "if (" INITIALIZER_IS_SET "%.*s) %.*s%s = " INITIALIZER_VALUE "%.*s;\n#endif\n",
              rewriter->count++, name.length, name.at, name.length, name.at, is_array ? "[0]" : "",
              name.length, name.at);
}

/* Makes a statement of it alone. `whole_type` has the precision and any size. A constructor round
 * the expression does what the desktop's conversions would. */
static void rewrite(Rewriter *rewriter, int type_at, const char *whole_type, Declarator one) {
  const GlslToken *token = rewriter->tokens.items;
  bool has_value = one.equals < one.end;
  bool is_struct = glsl_is_struct(&rewriter->tokens, type_at);
  bool is_array = one.equals > one.name + 1 || strchr(whole_type, '[');
  bool converts = has_value && !is_struct && !is_array;
  take_until(rewriter, token[one.name].at, false);
  insert(rewriter, " %s%s", has_value ? "" : "uniform ", whole_type);
  take_until(rewriter, token[one.equals].at + has_value, true);
  if (converts) insert(rewriter, " %.*s(", token[type_at].length, token[type_at].at);
  take_until(rewriter, token[one.end].at, true);
  insert(rewriter, converts ? ");" : ";");
  take_until(rewriter, token[one.end].at + 1, false);
  if (has_value && !is_struct) add_uniforms(rewriter, token[type_at], token[one.name], is_array);
}

/* Returns the index of the last token that it has looked at. What it cannot follow is left for the
 * driver to explain. */
static int rewrite_declaration(Rewriter *rewriter, int start) {
  const GlslTokens *tokens = &rewriter->tokens;
  int type_at = start + 1 +
                (glsl_is(tokens, start + 1, "highp") || glsl_is(tokens, start + 1, "mediump") ||
                 glsl_is(tokens, start + 1, "lowp")),
      first = glsl_is(tokens, type_at + 1, "[") ? glsl_after(tokens, type_at + 1) : type_at + 1,
      last = first - 1;
  bool has_value = false;
  do {
    Declarator one = declarator_at(tokens, last + 1);
    if (one.end == tokens->count) return start;
    has_value |= one.equals < one.end, last = one.end;
  } while (glsl_is(tokens, last, ","));
  if (!has_value) return last;

  Text whole_type = {0};
  for (int i = start + 1; i < first; i++)
    text_printf(&whole_type, "%.*s ", tokens->items[i].length, tokens->items[i].at);
  take_until(rewriter, tokens->items[start].at, true);
  for (int name = first; name < last;) {
    Declarator one = declarator_at(tokens, name);
    rewrite(rewriter, type_at, text_string(&whole_type), one);
    name = one.end + 1;
  }
  text_free(&whole_type);
  return last;
}

void initializers_replace(ShaderSource *source) {
  Rewriter rewriter = {.from = source, .tokens = glsl_tokens(source), .read = source->text.data};
  take_until(&rewriter, strchr(source->text.data, '\n') + 1, true); /* The #version comes first. */
  insert(&rewriter, "#define main " OWN_MAIN "\n");
  const char *untouched = rewriter.read;
  for (int i = 0; i < rewriter.tokens.count; i++)
    if (glsl_is(&rewriter.tokens, i, "uniform")) i = rewrite_declaration(&rewriter, i);
  if (rewriter.read != untouched) {
    take_until(&rewriter, source->text.data + source->text.length, true);
    insert(&rewriter, "#undef main\nvoid main() {\n%s" OWN_MAIN "();\n}\n",
           text_string(&rewriter.prologue));
    ShaderSource before = {.text = source->text, .lines = source->lines};
    source->text = rewriter.to.text, source->lines = rewriter.to.lines;
    rewriter.to = before;
  }
  shader_source_free(&rewriter.to);
  text_free(&rewriter.prologue);
  ARRAY_FREE(&rewriter.tokens);
}
