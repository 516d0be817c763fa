#include "pack/literals.h"

#include "param/json.h"
#include "scene/script_tokens.h"

#include <ctype.h>
#include <strings.h>

enum { LONGEST_LITERAL = 4096, GLB_LENGTH_AT = 8, GLB_JSON_LENGTH_AT = 12, GLB_HEAD = 20 };

bool name_is_absolute(const char *name) {
  if (isalpha((unsigned char)name[0]) && name[1] == ':') name += 2;
  return name[0] == '/' || name[0] == '\\';
}

static void add(Wording *wording, size_t start, size_t end, const char *value, size_t length) {
  if (length <= LONGEST_LITERAL && (memchr(value, '/', length) || memchr(value, '\\', length)))
    ARRAY_PUSH(&wording->literals, (Literal){start, end, text_format("%.*s", (int)length, value)});
}

static void read_script(Wording *wording) {
  ScriptTokens tokens = script_tokens(wording->text.data);
  ARRAY_EACH (token, &tokens) {
    if (token->kind == TOKEN_STRING)
      add(wording, token->start, token->end, token->text, strlen(token->text));
  }
  script_tokens_free(&tokens);
}

static void decode_uri(char *uri) {
  const char *from =
      uri + (strncasecmp(uri, "file://", strlen("file://")) == 0 ? strlen("file://") : 0);
  for (; *from; from++) {
    bool is_escape =
        *from == '%' && isxdigit((unsigned char)from[1]) && isxdigit((unsigned char)from[2]);
    *uri++ = (char)(is_escape ? strtol((char[]){from[1], from[2], '\0'}, NULL, 16) : *from);
    from += is_escape ? 2 : 0;
  }
  *uri = '\0';
}

static void read_json(Wording *wording) {
  char *text = json_without_comments(wording->text.data, wording->text.length);
  bool is_scene = wording->kind == KIND_SCENE, follows_uri = false;
  for (const char *at = text, *end = NULL; (at = strchr(at, '"')); at = end) {
    for (end = at + 1; *end && *end != '"'; end++) end += *end == '\\' && end[1];
    end += *end == '"';
    Value value = {0};
    Report ignored = {0};
    if ((is_scene || follows_uri) && end - at <= LONGEST_LITERAL &&
        json_parse(NULL, at, (size_t)(end - at), &value, &ignored) && value.string) {
      if (!is_scene) decode_uri(value.string);
      add(wording, (size_t)(at - text), (size_t)(end - text), value.string, strlen(value.string));
    }
    follows_uri = strncmp(at, "\"uri\"", strlen("\"uri\"")) == 0;
    report_clear(&ignored);
    value_free(&value);
  }
  free(text);
}

static void read_include(Wording *wording, const char *line, const char *end) {
  if (*line != '#' ||
      strncmp(line + 1 + strspn(line + 1, " \t"), "include", strlen("include")) != 0)
    return;
  const char *open = memchr(line, '"', (size_t)(end - line)),
             *close = open ? memchr(open + 1, '"', (size_t)(end - open - 1)) : NULL;
  if (close)
    add(wording, (size_t)(open + 1 - wording->text.data), (size_t)(close - wording->text.data),
        open + 1, (size_t)(close - open - 1));
}

/* In an OBJ or an MTL, a name may have spaces, and follows options to the end of its line. Only one
 * that is absolute can be told from those. */
static void read_statement(Wording *wording, const char *line, const char *end) {
  if (wording->kind == KIND_OBJ ? strncasecmp(line, "mtllib", strlen("mtllib")) != 0
                                : *line == '#' || strncmp(line, "newmtl", strlen("newmtl")) == 0)
    return;
  while (end > line && strchr(" \t\"", end[-1])) end--;
  for (const char *at = line + 1; at < end; at++) {
    if (!strchr(" \t\"", at[-1]) || !name_is_absolute(at)) continue;
    add(wording, (size_t)(at - wording->text.data), (size_t)(end - wording->text.data), at,
        (size_t)(end - at));
    return;
  }
}

static void read_lines(Wording *wording) {
  for (const char *line = wording->text.data, *end = NULL; *line;
       line = end + strspn(end, "\r\n")) {
    line += strspn(line, " \t");
    end = line + strcspn(line, "\r\n");
    (wording->kind == KIND_SHADER ? read_include : read_statement)(wording, line, end);
  }
}

static size_t get_length(const char *at) {
  size_t length = 0;
  for (int i = 0; i < 4; i++) length |= (size_t)(unsigned char)at[i] << 8 * i;
  return length;
}

static void put_length(char *at, size_t length) {
  for (int i = 0; i < 4; i++) at[i] = (char)(length >> 8 * i & 0xFF);
}

static bool is_glb(const Text *bytes) {
  return bytes->length >= GLB_HEAD && memcmp(bytes->data, "glTF", 4) == 0 &&
         get_length(bytes->data + GLB_JSON_LENGTH_AT) <= bytes->length - GLB_HEAD;
}

Wording wording_read(FileKind kind, const Text *bytes) {
  if (kind == KIND_GLB || kind == KIND_GLTF) kind = is_glb(bytes) ? KIND_GLB : KIND_GLTF;
  Wording wording = {.kind = kind};
  if (kind == KIND_UNKNOWN || kind == KIND_IMAGE || kind == KIND_BUFFER) return wording;
  if (kind == KIND_GLB) {
    text_add(&wording.text, bytes->data + GLB_HEAD, get_length(bytes->data + GLB_JSON_LENGTH_AT));
  } else {
    text_add(&wording.text, bytes->data, bytes->length);
    text_decode(&wording.text);
  }
  if (kind == KIND_SCRIPT)
    read_script(&wording);
  else if (kind == KIND_SCENE || kind == KIND_GLTF || kind == KIND_GLB)
    read_json(&wording);
  else
    read_lines(&wording);
  return wording;
}

void wording_replace(Wording *wording, int index, const char *value) {
  FileKind kind = wording->kind;
  bool is_uri = kind == KIND_GLTF || kind == KIND_GLB,
       is_quoted = is_uri || kind == KIND_SCENE || kind == KIND_SCRIPT;
  Text written = {0};
  text_put(&written, is_quoted ? "\"" : "");
  for (; *value; value++) {
    unsigned char letter = (unsigned char)*value;
    if (is_uri && (letter <= ' ' || strchr("%\"\\#?", letter)))
      text_printf(&written, "%%%02X", letter);
    else if (is_quoted && letter < ' ')
      text_printf(&written, kind == KIND_SCRIPT ? "\\x%02x" : "\\u%04x", letter);
    else
      text_printf(&written, "%s%c", is_quoted && strchr("\"\\", letter) ? "\\" : "", letter);
  }
  text_put(&written, is_quoted ? "\"" : "");
  const Literal *literal = &wording->literals.items[index];
  text_splice(&wording->text, literal->start, literal->end - literal->start, written.data);
  text_free(&written);
}

void wording_write(const Wording *wording, Text *bytes) {
  Text whole = {0};
  if (wording->kind == KIND_GLB) text_add(&whole, bytes->data, GLB_HEAD);
  text_add(&whole, wording->text.data, wording->text.length);
  if (wording->kind == KIND_GLB) {
    while (whole.length % 4) text_put(&whole, " ");
    put_length(whole.data + GLB_JSON_LENGTH_AT, whole.length - GLB_HEAD);
    size_t rest = GLB_HEAD + get_length(bytes->data + GLB_JSON_LENGTH_AT);
    text_add(&whole, bytes->data + rest, bytes->length - rest);
    put_length(whole.data + GLB_LENGTH_AT, whole.length);
  }
  text_free(bytes);
  *bytes = whole;
}

void wording_free(Wording *wording) {
  ARRAY_EACH (literal, &wording->literals) free(literal->value);
  ARRAY_FREE(&wording->literals);
  text_free(&wording->text);
}
