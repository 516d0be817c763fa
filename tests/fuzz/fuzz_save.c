/* The in-place save. The input is a document, then a line of "=", then a value to put in it. The
 * result must parse, hold the value, and keep every other value and the file's encoding. So must
 * the document once the value's object is renamed, and once its list of objects has lost that. */
#include "fuzz.h"
#include "param/json_edit.h"

static const char *const KEYS[] = {"objects", "camera", "position"};

static bool is_finite(const Value *value) {
  VALUE_EACH (item, value) {
    if (!is_finite(item)) return false;
  }
  return isfinite(value->number);
}

/* Only a file that has loaded is ever saved to, and only with a value that was accepted. */
static bool parse_cleanly(const Text *text, Value *value) {
  Report report = {0};
  json_parse(NULL, text->data, text->length, value, &report);
  bool clean = !report_failed(&report) && is_finite(value);
  report_clear(&report);
  return clean;
}

static void put_in_tree(Value *tree, const Value *value) {
  for (int i = 0; i < COUNT_OF(KEYS); i++) {
    if (tree->kind != VALUE_OBJECT) value_replace(tree, (Value){.kind = VALUE_OBJECT});
    Value *member = (Value *)value_get(tree, KEYS[i]);
    tree = member ? member : value_push(tree, KEYS[i], (Value){0});
  }
  value_replace(tree, value_copy(value));
}

static void check_edit(Text *text, Encoding encoding, Value *expected, const Value *value) {
  Value found = {0};
  put_in_tree(expected, value);
  REQUIRE(json_edit(text, KEYS, COUNT_OF(KEYS), value, NULL, &(Report){0}));
  bool must_encode = encoding < ENCODING_UTF16_LE ||
                     (strlen(text->data) == text->length && text_is_utf8(text->data));
  if (!text_encode(text, encoding)) {
    REQUIRE(!must_encode);
    return;
  }
  REQUIRE(text_decode(text) == encoding);
  REQUIRE(parse_cleanly(text, &found) && value_equal(&found, expected));
  value_free(&found);
}

static void check_rename_and_removal(Text *text, Value *expected) {
  const char *const renamed[] = {KEYS[0], "eye"};
  Value *objects = (Value *)value_get(expected, KEYS[0]), found = {0};
  if (!value_get(objects, KEYS[1]) || value_get(objects, renamed[1])) return;
  value_put(objects, renamed[1], value_copy(value_get(objects, KEYS[1])));
  value_drop(objects, KEYS[1]);
  REQUIRE(json_rename(text, KEYS, 2, renamed[1], NULL, &(Report){0}));
  REQUIRE(parse_cleanly(text, &found) && value_equal(&found, expected));
  value_free(&found);
  value_drop(objects, renamed[1]);
  REQUIRE(json_edit(text, renamed, 2, NULL, NULL, &(Report){0}));
  REQUIRE(parse_cleanly(text, &found) && value_equal(&found, expected));
  value_free(&found);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  const char divider[] = "\n=\n";
  Text text = {0}, written = {0};
  text_add(&text, (const char *)bytes, size);
  Encoding encoding = text_decode(&text);
  char *split = strstr(text.data, divider);
  text_put(&written, split ? split + strlen(divider) : "[1, 2.5, -3]");
  if (split) *split = '\0', text.length = (size_t)(split - text.data);

  Value document = {0}, value = {0};
  if (parse_cleanly(&text, &document) && parse_cleanly(&written, &value)) {
    Text other = {0};
    Value rest = value_copy(&document);
    text_add(&other, text.data, text.length);
    check_rename_and_removal(&other, &rest);
    check_edit(&text, encoding, &document, &value);
    value_free(&rest);
    text_free(&other);
  }
  value_free(&document);
  value_free(&value);
  text_free(&text);
  text_free(&written);
  return 0;
}
