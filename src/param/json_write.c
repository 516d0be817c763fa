#include "param/json.h"

#include <string.h>

enum { LINE_WIDTH = 100, INDENT_STEP = 2 };

static void write_string(const char *string, Text *text) {
  text_put(text, "\"");
  for (; *string; string++) {
    if (*string == '"' || *string == '\\')
      text_printf(text, "\\%c", *string);
    else if ((unsigned char)*string < ' ')
      text_printf(text, "\\u%04x", *string);
    else
      text_add(text, string, 1);
  }
  text_put(text, "\"");
}

static void write_number(double number, Text *text) {
  char digits[32];
  for (int precision = 15; precision <= 17; precision++) {
    snprintf(digits, sizeof digits, "%.*g", precision, number);
    if (strtod(digits, NULL) == number) break;
  }
  text_put(text, digits);
}

void json_write_key(const char *key, Text *text) {
  write_string(key, text);
  text_put(text, ": ");
}

void json_write(const Value *value, Text *text) {
  switch (value->kind) {
  case VALUE_NULL: text_put(text, "null"); break;
  case VALUE_BOOL: text_put(text, value->number != 0 ? "true" : "false"); break;
  case VALUE_NUMBER: write_number(value->number, text); break;
  case VALUE_STRING: write_string(value->string, text); break;
  case VALUE_ARRAY:
  case VALUE_OBJECT:
    text_put(text, value->kind == VALUE_ARRAY ? "[" : "{");
    VALUE_EACH (item, value) {
      if (item != value->items) text_put(text, ", ");
      if (item->key) json_write_key(item->key, text);
      json_write(item, text);
    }
    text_put(text, value->kind == VALUE_ARRAY ? "]" : "}");
  }
}

void json_write_indented(const Value *value, int indent, Text *text) {
  size_t start = text->length;
  json_write(value, text);
  if (value->count == 0 ||
      (size_t)indent + (value->key ? strlen(value->key) : 0) + text->length - start < LINE_WIDTH)
    return;

  text->length = start + 1;
  VALUE_EACH (item, value) {
    text_printf(text, "%s\n%*s", item == value->items ? "" : ",", indent + INDENT_STEP, "");
    if (item->key) json_write_key(item->key, text);
    json_write_indented(item, indent + INDENT_STEP, text);
  }
  text_printf(text, "\n%*s%s", indent, "", value->kind == VALUE_ARRAY ? "]" : "}");
}

Quoted json_quote(const Value *value) {
  Quoted quoted;
  Text text = {0};
  json_write(value, &text);
  int room = (int)sizeof quoted.text - 4;
  bool cut = text.length > (size_t)room;
  while (cut && room > 0 && ((unsigned char)text.data[room] & 0xC0) == 0x80) room--;
  snprintf(quoted.text, sizeof quoted.text, "%.*s%s", room, text_string(&text), cut ? "..." : "");
  text_free(&text);
  return quoted;
}
