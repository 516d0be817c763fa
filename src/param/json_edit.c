/* Each step parses the text, finds the first difference, and mends it with one or two splices. */
#include "param/json_edit.h"

#include <string.h>

/* After this many steps a list has changed too much to be worth mending item by item, unless
 * it has comments to keep. */
enum { MOST_FINE_STEPS = 100, MOST_STEPS = 10000, LINE_WIDTH = 100 };

typedef struct Editor {
  Text *text;
  const char *plain; /* The text with its comments blanked. */
  const char *newline;
  const char *step; /* One level of the text's indentation. */
  int step_length;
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

static int column_at(const Editor *editor, int at) { return at - line_start(editor, at); }

static int last_column(const Text *text, int first_column) {
  const char *newline = strrchr(text_string(text), '\n');
  return newline ? (int)strlen(newline + 1) : first_column + (int)text->length;
}

/* How something new is to be laid out, as its neighbor in the text is. */
typedef struct Layout {
  const char *indent; /* That of the line which it starts on. */
  int indent_length, depth;
  int column;     /* Where the text that it is added to starts. */
  bool is_spread; /* Each of an object's keys has a line. */
  bool is_padded; /* There is a space inside an object's braces. */
} Layout;

static Layout layout_at(const Editor *editor, int at, const Value *neighbor) {
  Layout layout = {editor->text->data + line_start(editor, at), indent_at(editor, at),
                   .column = column_at(editor, at)};
  if (!neighbor || neighbor->kind != VALUE_OBJECT || !neighbor->count) return layout;
  layout.is_spread = true;
  VALUE_EACH (member, neighbor) layout.is_spread &= starts_its_line(editor, member->span.key_start);
  layout.is_padded = editor->text->data[neighbor->span.start + 1] == ' ';
  return layout;
}

static void break_line(const Editor *editor, Layout layout, Text *text) {
  text_printf(text, "\n%.*s", layout.indent_length, layout.indent);
  for (int i = 0; i < layout.depth; i++) text_add(text, editor->step, (size_t)editor->step_length);
}

/* On one line, with its key and the comma that may follow. */
static int width_of(const char *key, const Value *value) {
  Text text = {0};
  if (key) json_write_key(key, &text);
  json_write(value, &text);
  int width = (int)text.length + 1;
  text_free(&text);
  return width;
}

/* What is too long for a line gets several: one for each item of a list, and for an object as few
 * as hold its keys. */
static void lay_out(const Editor *editor, const char *key, const Value *value, Layout layout,
                    Text *text) {
  bool is_object = value->kind == VALUE_OBJECT, is_spread = is_object && layout.is_spread;
  bool fits = last_column(text, layout.column) + width_of(key, value) <= LINE_WIDTH;
  if (key) json_write_key(key, text);
  if (!value->count || (fits && !is_spread) ||
      (!is_object && value->count <= 4 && !value->items->count)) {
    size_t start = text->length;
    json_write(value, text);
    if (!is_object || !value->count || !layout.is_padded) return;
    text_splice(text, text->length - 1, 0, " ");
    text_splice(text, start + 1, 0, " ");
    return;
  }
  Layout inner = layout;
  inner.depth++;
  text_put(text, is_object ? "{" : "[");
  VALUE_EACH (item, value) {
    if (item > value->items) text_put(text, ",");
    if (item > value->items && is_object && !is_spread && item[-1].count <= 4 &&
        last_column(text, layout.column) + 1 + width_of(item->key, item) <= LINE_WIDTH)
      text_put(text, " ");
    else
      break_line(editor, inner, text);
    lay_out(editor, item->key, item, inner, text);
  }
  break_line(editor, layout, text);
  text_put(text, is_object ? "}" : "]");
}

static void replace(const Editor *editor, const Value *old, const Value *value) {
  Text written = {0};
  lay_out(editor, NULL, value, layout_at(editor, old->span.start, old), &written);
  splice(editor, old->span.start, old->span.end - old->span.start, written.data);
  text_free(&written);
}

/* An object that is empty, or as good as that, is opened up for objects to go in. */
static void append_first(const Editor *editor, const Value *container, const char *key,
                         const Value *value) {
  int at = container->span.start + 1, close = container->span.end - 1;
  Layout layout = layout_at(editor, at, NULL), inner = layout;
  bool is_open = line_start(editor, close) > at;
  bool opens = is_open || (value->kind == VALUE_OBJECT && line_start(editor, at) > 0 &&
                           starts_its_line(editor, container->span.key_start));
  Text added = {0};
  inner.depth = opens;
  if (opens) break_line(editor, inner, &added);
  lay_out(editor, key, value, inner, &added);
  if (opens && !is_open) break_line(editor, layout, &added);
  int line_end = skip_remarks(editor, at);
  splice(editor, is_open && strchr("\r\n", editor->plain[line_end]) ? line_end : at, 0, added.data);
  text_free(&added);
}

/* Follows the last member's lead: on a line of its own, after any comment, or on the same line
 * while that has room. */
static void append(const Editor *editor, const Value *container, const char *key,
                   const Value *value) {
  if (!container->count) {
    append_first(editor, container, key, value);
    return;
  }
  const Value *last = &container->items[container->count - 1];
  int end = last->span.end, comma = skip(editor, end, " \t\r\n");
  bool has_comma = editor->plain[comma] == ',';
  int at = has_comma ? comma + 1 : end, line_end = skip_remarks(editor, at);
  bool is_full =
      column_at(editor, at) + 2 + width_of(key, value) > LINE_WIDTH && line_start(editor, at) > 0;
  bool own_line = is_full || starts_its_line(editor, last->span.key_start);
  Layout layout = layout_at(editor, last->span.key_start, last);
  layout.depth = own_line && line_start(editor, last->span.key_start) <= container->span.start;
  layout.column = column_at(editor, at) + 1;
  Text added = {0};
  if (own_line)
    break_line(editor, layout, &added);
  else
    text_put(&added, " ");
  lay_out(editor, key, value, layout, &added);
  if (has_comma) text_put(&added, ",");
  if (own_line && strchr("\r\n", editor->plain[line_end])) at = line_end;
  splice(editor, at, 0, added.data);
  if (!has_comma) splice(editor, end, 0, ",");
  text_free(&added);
}

/* Into a list, so that a comment at the end of the next item's line stays with that item. */
static void insert_before(const Editor *editor, const Value *next, const Value *value) {
  Layout layout = layout_at(editor, next->span.start, next);
  Text added = {0};
  lay_out(editor, NULL, value, layout, &added);
  text_put(&added, ",");
  if (starts_its_line(editor, next->span.start))
    break_line(editor, layout, &added);
  else
    text_put(&added, " ");
  splice(editor, next->span.start, 0, added.data);
  text_free(&added);
}

static bool is_blank_line(const Editor *editor, int start) {
  char first = editor->text->data[start + (int)strspn(editor->text->data + start, " \t")];
  return first == '\r' || first == '\n';
}

static int next_line(const Editor *editor, int at) {
  at += (int)strcspn(editor->text->data + at, "\r\n");
  return at + (strncmp(editor->text->data + at, "\r\n", 2) == 0 ? 2 : 1);
}

static int previous_line(const Editor *editor, int start) {
  bool is_pair = start > 1 && strncmp(editor->text->data + start - 2, "\r\n", 2) == 0;
  return line_start(editor, start - 1 - is_pair);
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
    end = next_line(editor, end);
    /* A paragraph of its own takes one of its blank lines along. */
    bool ends_paragraph =
        is_blank_line(editor, end) || end + indent_at(editor, end) == container->span.end - 1;
    if (ends_paragraph && is_blank_line(editor, previous_line(editor, start)))
      start = previous_line(editor, start);
  }
  while (earlier_comma >= 0 && !starts_its_line(editor, item->span.key_start) &&
         raw[start - 1] == ' ')
    start--;
  if (has_comma && !adjoins) splice(editor, comma, 1, "");
  splice(editor, start, end - start, "");
  if (earlier_comma >= 0) splice(editor, earlier_comma, 1, "");
}

static void mend(const Editor *editor, const Value *old, const Value *value);

/* Whether the item at `index` of the longer list is one that the shorter lacks, and not its own
 * with a change. */
static bool is_extra(const Value *longer, const Value *shorter, int index) {
  int extra = longer->count - shorter->count;
  if (extra <= 0 || index == shorter->count) return extra > 0;
  for (int i = index; i < shorter->count; i++) {
    if (value_equal(&longer->items[i], &shorter->items[i])) return false;
    for (int skipped = 1; skipped <= extra; skipped++)
      if (value_equal(&longer->items[i + skipped], &shorter->items[i])) return true;
  }
  return false;
}

static void mend_list(const Editor *editor, const Value *old, const Value *value) {
  int same = 0;
  while (same < old->count && same < value->count &&
         value_equal(&old->items[same], &value->items[same]))
    same++;
  if (is_extra(old, value, same))
    remove_item(editor, old, &old->items[same]);
  else if (same == old->count)
    append(editor, old, NULL, &value->items[same]);
  else if (is_extra(value, old, same))
    insert_before(editor, &old->items[same], &value->items[same]);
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
    if (!value && member && i == key_count - 1) remove_item(editor, at, member);
    if (!value && (!member || i == key_count - 1)) return true;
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

/* The first line that is indented tells how far one level is. */
static Editor editor_of(Text *text, const char *plain) {
  Editor editor = {text, plain, newline_of(text->data), "  ", 2};
  for (const char *at = plain; (at = strpbrk(at, "\r\n"));) {
    const char *line = text->data + (++at - plain);
    int length = (int)strspn(line, " \t");
    if (!length || at[length] != '"') continue;
    editor.step = line, editor.step_length = length;
    break;
  }
  return editor;
}

bool json_rename(Text *text, const char *const *keys, int key_count, const char *name,
                 const char *file, Report *report) {
  Value root = {0};
  if (!json_parse(file, text->data, text->length, &root, report)) return false;
  const Value *at = &root;
  for (int i = 0; i < key_count; i++) at = value_get(at, keys[i]);
  if (at) {
    size_t start = (size_t)at->span.key_start + 1, end = start;
    while (text->data[end] != '"') end += text->data[end] == '\\' ? 2 : 1;
    text_splice(text, start, end - start, name);
  }
  value_free(&root);
  return true;
}

bool json_edit(Text *text, const char *const *keys, int key_count, const Value *value,
               const char *file, Report *report) {
  for (int step = 0; step < MOST_STEPS; step++) {
    Value root = {0};
    if (!json_parse(file, text->data, text->length, &root, report)) return false;
    char *plain = json_without_comments(text->data, text->length);
    Editor editor = editor_of(text, plain);
    bool done = take_step(&editor, &root, keys, key_count, value, step >= MOST_FINE_STEPS);
    free(plain);
    value_free(&root);
    if (done) return true;
  }
  return report_error(report, (Place){.file = file}, "cannot write %s here",
                      json_quote(value).text);
}
