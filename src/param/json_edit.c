/* Each step parses the text, finds the first difference, and mends it with one or two splices. */
#include "param/json_edit.h"

#include <string.h>

/* After this many steps a list has changed too much to be worth mending item by item, unless
 * it has comments to keep. */
enum { MOST_FINE_STEPS = 100, MOST_STEPS = 10000 };

typedef struct Editor {
  Text *text;
  const char *plain; /* The text with its comments blanked. */
  const char *newline;
} Editor;

static int line_start(const Editor *editor, int at) {
  while (at > 0 && editor->plain[at - 1] != '\n' && editor->plain[at - 1] != '\r') at--;
  return at;
}

static int indent_at(const Editor *editor, int at) {
  return (int)strspn(editor->text->data + line_start(editor, at), " \t");
}

static bool starts_its_line(const Editor *editor, int at) {
  return line_start(editor, at) + indent_at(editor, at) == at;
}

static int skip(const Editor *editor, int at, const char *bytes) {
  return at + (int)strspn(editor->plain + at, bytes);
}

/* Past the blanks and comments that start on this line, however many lines a comment runs on for.
 */
static int skip_remarks(const Editor *editor, int at) {
  const char *raw = editor->text->data;
  for (at += (int)strspn(raw + at, " \t"); raw[at] == '/'; at += (int)strspn(raw + at, " \t"))
    at = raw[at + 1] == '*' ? (int)(strstr(raw + at + 2, "*/") + 2 - raw)
                            : at + (int)strcspn(raw + at, "\r\n");
  return at;
}

static bool has_comments(const Editor *editor, const Value *value) {
  return memcmp(editor->plain + value->span.start, editor->text->data + value->span.start,
                (size_t)(value->span.end - value->span.start)) != 0;
}

static void splice(const Editor *editor, int at, int length, const char *string) {
  Text converted = {0};
  for (; *string; string++) {
    if (*string == '\n')
      text_put(&converted, editor->newline);
    else
      text_add(&converted, string, 1);
  }
  text_splice(editor->text, (size_t)at, (size_t)length, text_string(&converted));
  text_free(&converted);
}

static void replace(const Editor *editor, const Value *old, const Value *value) {
  Text written = {0};
  json_write_indented(value, indent_at(editor, old->span.start), &written);
  splice(editor, old->span.start, old->span.end - old->span.start, written.data);
  text_free(&written);
}

/* Follows the last member's lead: on a line of its own, after any comment, or on the same line. */
static void append(const Editor *editor, const Value *container, const char *key,
                   const Value *value) {
  const Value *last = container->count ? &container->items[container->count - 1] : NULL;
  int end = last ? last->span.end : container->span.start + 1, comma = skip(editor, end, " \t\r\n"),
      at = end;
  bool has_comma = last && editor->plain[comma] == ',';
  int line_end = skip_remarks(editor, has_comma ? comma + 1 : end);
  bool own_line = last && starts_its_line(editor, last->span.key_start);
  Text added = {0};
  if (own_line)
    text_printf(&added, "\n%.*s", indent_at(editor, last->span.key_start),
                editor->text->data + line_start(editor, last->span.key_start));
  else
    text_put(&added, last ? " " : "");
  if (key) json_write_key(key, &added);
  json_write_indented(value, indent_at(editor, last ? last->span.key_start : end), &added);
  if (has_comma) text_put(&added, ","), at = comma + 1;
  if (own_line && strchr("\r\n", editor->plain[line_end])) at = line_end;
  splice(editor, at, 0, added.data);
  if (last && !has_comma) splice(editor, end, 0, ",");
  text_free(&added);
}

/* Takes the item's line with it, unless something else stands there, such as a comment. */
static void remove_item(const Editor *editor, const Value *container, const Value *item) {
  int start = item->span.key_start, end = item->span.end, comma = skip(editor, end, " \t\r\n"),
      earlier_comma = -1;
  const char *raw = editor->text->data;
  bool has_comma = editor->plain[comma] == ',',
       adjoins = has_comma && (int)strspn(raw + end, " \t") == comma - end;
  if (adjoins) end = comma + 1;
  if (!has_comma && item > container->items)
    earlier_comma = skip(editor, item[-1].span.end, " \t\r\n");
  end += (int)strspn(raw + end, " \t");
  if (starts_its_line(editor, start) && strchr("\r\n", raw[end])) {
    start = line_start(editor, start);
    end += strncmp(raw + end, "\r\n", 2) == 0 ? 2 : 1;
  }
  while (earlier_comma >= 0 && !starts_its_line(editor, item->span.key_start) &&
         raw[start - 1] == ' ')
    start--;
  if (has_comma && !adjoins) splice(editor, comma, 1, "");
  splice(editor, start, end - start, "");
  if (earlier_comma >= 0) splice(editor, earlier_comma, 1, "");
}

static void mend(const Editor *editor, const Value *old, const Value *value);

static void mend_list(const Editor *editor, const Value *old, const Value *value) {
  int same = 0;
  while (same < old->count && same < value->count &&
         value_equal(&old->items[same], &value->items[same]))
    same++;
  if (old->count > value->count)
    remove_item(editor, old, &old->items[same]);
  else if (same == old->count)
    append(editor, old, NULL, &value->items[same]);
  else
    mend(editor, &old->items[same], &value->items[same]);
}

static void mend_object(const Editor *editor, const Value *old, const Value *value) {
  VALUE_EACH (member, old) {
    const Value *wanted = value_get(value, member->key);
    if (wanted && value_equal(member, wanted)) continue;
    if (wanted)
      mend(editor, member, wanted);
    else
      remove_item(editor, old, member);
    return;
  }
  const Value *missing = value->items;
  while (value_get(old, missing->key)) missing++;
  append(editor, old, missing->key, missing);
}

static void mend(const Editor *editor, const Value *old, const Value *value) {
  if (old->kind != value->kind || (old->count == 0 && !has_comments(editor, old)))
    replace(editor, old, value);
  else if (old->kind == VALUE_ARRAY)
    mend_list(editor, old, value);
  else
    mend_object(editor, old, value);
}

/* Tells whether the text already says what it should. */
static bool take_step(const Editor *editor, const Value *root, const char *const *keys,
                      int key_count, const Value *value, bool coarse) {
  const Value empty = {.kind = VALUE_OBJECT}, *at = root;
  for (int i = 0; i < key_count; i++) {
    const Value *member = value_get(at, keys[i]);
    if (at->kind != VALUE_OBJECT)
      replace(editor, at, &empty);
    else if (!member)
      append(editor, at, keys[i], i == key_count - 1 ? value : &empty);
    if (!member) return false;
    at = member;
  }
  if (value_equal(at, value)) return true;
  (coarse && !has_comments(editor, at) ? replace : mend)(editor, at, value);
  return false;
}

static const char *newline_of(const char *text) {
  return strstr(text, "\r\n") ? "\r\n" : strchr(text, '\r') && !strchr(text, '\n') ? "\r" : "\n";
}

bool json_edit(Text *text, const char *const *keys, int key_count, const Value *value,
               const char *file, Report *report) {
  for (int step = 0; step < MOST_STEPS; step++) {
    Value root = {0};
    if (!json_parse(file, text->data, text->length, &root, report)) return false;
    char *plain = json_without_comments(text->data, text->length);
    Editor editor = {text, plain, newline_of(text->data)};
    bool done = take_step(&editor, &root, keys, key_count, value, step >= MOST_FINE_STEPS);
    free(plain);
    value_free(&root);
    if (done) return true;
  }
  return report_error(report, (Place){.file = file}, "cannot write %s here",
                      json_quote(value).text);
}
