#include "gpu/relay.h"

#include "base/memory.h"

#include <ctype.h>
#include <string.h>

#define PREFIX "relayed_"

typedef struct Span {
  const char *start;
  int length;
} Span;

/* `type name` or `type name[2]`. */
typedef struct Declaration {
  Span type, name, size;
} Declaration;

typedef struct Member {
  Span block, name;
} Member;

/* Of one stage. */
typedef struct Rewrite {
  const char *direction; /* Of the copies: "in" or "out". */
  Text code;
  Text declarations; /* Its directives and uniforms alone, with the copies as outputs. */
  Text copying;      /* Statements. */
  Text undoing;      /* Gives the uniforms their names back. */
  ARRAY(Member) members;
} Rewrite;

#define SPAN(span) (span).length, (span).start

static bool is_in_word(char letter) { return isalnum((unsigned char)letter) || letter == '_'; }

static Span take_word(const char **at) {
  Span word = {*at + strspn(*at, " \t\n"), 0};
  while (is_in_word(word.start[word.length])) word.length++;
  *at = word.start + word.length;
  return word;
}

static bool spans_equal(Span a, Span b) {
  return a.length == b.length && strncmp(a.start, b.start, (size_t)a.length) == 0;
}

static bool is_word(Span span, const char *word) {
  return spans_equal(span, (Span){word, (int)strlen(word)});
}

/* An array with a named size is left alone: those are long, and indexed by variables. */
static bool parse_declaration(const char *at, Declaration *found) {
  static const char *const types[] = {"float", "vec2", "vec3", "vec4", "mat3", "mat4"};
  found->type = take_word(&at);
  found->name = take_word(&at);
  bool is_array = at[0] == '[' && isdigit((unsigned char)at[1]) && at[2] == ']';
  found->size = (Span){at, is_array ? 3 : 0};
  for (int i = 0; i < COUNT_OF(types); i++)
    if (is_word(found->type, types[i])) return at[found->size.length] == ';';
  return false;
}

/* `block` is empty for a uniform that is in none. Mesa's linker undoes a plain copy of such
 * a one, so it is multiplied by a 1 that it cannot see through. */
static void add_copy(Rewrite *rewrite, Span block, Declaration from) {
  char *name = text_format(PREFIX "%.*s%.*s", SPAN(block), SPAN(from.name));
  text_printf(&rewrite->code, "flat %s %.*s %s%.*s;\n#define HAS_%s\n", rewrite->direction,
              SPAN(from.type), name, SPAN(from.size), name);
  text_printf(&rewrite->declarations, "flat out %.*s %s%.*s;\n#define HAS_%s\n", SPAN(from.type),
              name, SPAN(from.size), name);
  text_printf(&rewrite->copying, "#ifdef HAS_%s\n%s = %.*s%s%.*s%s;\n#endif\n", name, name,
              SPAN(block), block.length ? "." : "", SPAN(from.name),
              block.length || from.size.length ? "" : " * float(gl_InstanceID >= 0)");
  free(name);
}

static bool is_member(const Rewrite *rewrite, Span block, Span name) {
  ARRAY_EACH (member, &rewrite->members) {
    if (spans_equal(member->block, block) && spans_equal(member->name, name)) return true;
  }
  return false;
}

/* Each block's members are replaced by their copies. */
static void add_code(Rewrite *rewrite, const char *at, const char *end) {
  Text *to = &rewrite->code;
  for (const char *dot = NULL; (dot = memchr(at, '.', (size_t)(end - at)));) {
    const char *after = dot + 1;
    Span block = {dot, 0}, name = take_word(&after);
    while (block.start > at && is_in_word(block.start[-1])) block.start--, block.length++;
    bool is_relayed = is_member(rewrite, block, name);
    text_add(to, at, (size_t)((is_relayed ? block.start : dot + 1) - at));
    if (is_relayed) text_printf(to, PREFIX "%.*s", SPAN(block));
    at = dot + 1;
  }
  text_add(to, at, (size_t)(end - at));
}

/* `open` and `close` are the block's braces. */
static void add_members(Rewrite *rewrite, const char *open, const char *close) {
  Span block = take_word(&(const char *){close + 1});
  Declaration member;
  for (const char *at = open; block.length && at && at < close; at = strchr(at + 1, ';')) {
    if (!parse_declaration(at + 1, &member)) continue;
    add_copy(rewrite, block, member);
    ARRAY_PUSH(&rewrite->members, (Member){block, member.name});
  }
}

/* Takes a line, or the lines of a struct or a block, and returns what follows. */
static const char *add_lines(Rewrite *rewrite, const char *line) {
  const char *rest = line;
  Span first = is_in_word(*line) ? take_word(&rest) : (Span){line, 0};
  bool is_block = is_word(first, "layout") && strncmp(rest, "(std140)", strlen("(std140)")) == 0;
  const char *close = is_block || is_word(first, "struct") ? strchr(line, '}') : NULL,
             *end = close ? close : line;
  end += strcspn(end, "\n");
  end += *end == '\n';

  Declaration uniform;
  bool is_uniform = is_word(first, "uniform") && parse_declaration(rest, &uniform);
  if (is_uniform || close || *line == '#')
    text_add(&rewrite->declarations, line, (size_t)(end - line));
  add_code(rewrite, line, end);
  if (is_block && close) add_members(rewrite, line + strcspn(line, "{"), close);
  if (is_uniform) {
    add_copy(rewrite, (Span){"", 0}, uniform);
    text_printf(&rewrite->code, "#define %.*s " PREFIX "%.*s\n", SPAN(uniform.name),
                SPAN(uniform.name));
    text_printf(&rewrite->undoing, "#undef %.*s\n", SPAN(uniform.name));
  }
  return end;
}

static Rewrite rewrite_stage(const char *source, size_t length, const char *direction) {
  Rewrite rewrite = {.direction = direction};
  const char *line = source;
  while (line < source + length) line = add_lines(&rewrite, line);
  text_put(&rewrite.code, line);
  ARRAY_FREE(&rewrite.members);
  return rewrite;
}

Relay relay_create(const char *vertex, const char *fragment, size_t own_length) {
  size_t version = strcspn(fragment, "\n"); /* The sender needs that line in any case. */
  Rewrite first = rewrite_stage(vertex, strlen(vertex), "out"),
          second = rewrite_stage(fragment, own_length > version ? own_length : version, "in");
  text_splice(&first.code, strcspn(first.code.data, "\n"), 0, "\n#define main own_main");
  text_printf(&first.code, "%svoid copy_and_run() {\n%sown_main();\n}\n",
              text_string(&first.undoing), text_string(&first.copying));
  text_printf(&second.declarations, "void copy_and_run();\nvoid main() {\n%scopy_and_run();\n}\n",
              text_string(&second.copying));
  Text *spent[] = {&first.declarations, &first.copying, &first.undoing, &second.copying,
                   &second.undoing};
  for (int i = 0; i < COUNT_OF(spent); i++) text_free(spent[i]);
  return (Relay){first.code, second.code, second.declarations};
}

void relay_free(Relay *relay) {
  text_free(&relay->vertex);
  text_free(&relay->fragment);
  text_free(&relay->sender);
}
