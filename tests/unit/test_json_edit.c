/* An edit changes one value's text, and leaves everything else as its author wrote it. */
#include "param/json_edit.h"
#include "unit.h"

/* Sets a.b, or with `depth` 1 just a, and returns the text. */
static Text edited(const char *before, int depth, const Value *value) {
  Text text = {0};
  Report report = {0};
  text_put(&text, before);
  CHECK(json_edit(&text, (const char *[]){"a", "b"}, depth, value, "f.json", &report),
        "%s, in\n%s\nwhich became\n%.600s", report.problems.items->message, before, text.data);
  CHECK(text.data, "the text is gone");
  return text;
}

static void expect_at(int depth, const char *before, const char *json, const char *after) {
  Value value = json_constant(json);
  Text text = edited(before, depth, &value);
  assert_string_equal(text.data, after);
  text_free(&text);
  value_free(&value);
}

static void expect(const char *before, const char *json, const char *after) {
  expect_at(1, before, json, after);
}

TEST(only_the_value_changes) {
  expect("// é \"a\": 0\r\n{\t\"z\":1.50, \"a\" /*x*/ :  2e0 /*y*/, }", "0.1",
         "// é \"a\": 0\r\n{\t\"z\":1.50, \"a\" /*x*/ :  0.1 /*y*/, }");
  expect("{\"z\": {\"a\": 1}, \"s\": \"// \\\"a\\\": 1\", \"a\": 1}", "\"q\\\"\"",
         "{\"z\": {\"a\": 1}, \"s\": \"// \\\"a\\\": 1\", \"a\": \"q\\\"\"}");
  expect("{\"a\": 1.000}", "1", "{\"a\": 1.000}");
  expect("{\"a\": [1.0,  2.0,3.0]}", "[1, 5, 3]", "{\"a\": [1.0,  5,3.0]}");
}

TEST(a_missing_key_follows_the_layout_round_it) {
  expect("{\"z\": 1}", "2", "{\"z\": 1, \"a\": 2}");
  expect("{\"z\": 1,}", "2", "{\"z\": 1, \"a\": 2,}");
  expect("{\n\t\"z\": 1 // z\n}", "2", "{\n\t\"z\": 1, // z\n\t\"a\": 2\n}");
  expect("{\r\n  \"z\": 1, // z\r\n}", "2", "{\r\n  \"z\": 1, // z\r\n  \"a\": 2,\r\n}");
  expect_at(2, "{}", "2", "{\"a\": {\"b\": 2}}");
  expect_at(2, "{\"a\": null}", "2", "{\"a\": {\"b\": 2}}");
}

TEST(list_items_come_and_go_with_their_lines) {
  const char *list = "{\"a\": [\n  1.0, // one\n  2.0,\n  3.0\n]}";
  expect(list, "[1, 3]", "{\"a\": [\n  1.0, // one\n  3.0\n]}");
  expect(list, "[1, 2]", "{\"a\": [\n  1.0, // one\n  2.0\n]}");
  expect(list, "[1, 2, 3, 4]", "{\"a\": [\n  1.0, // one\n  2.0,\n  3.0,\n  4\n]}");
  expect("{\"a\": [1.0, 2.0, 3.0]}", "[2]", "{\"a\": [2.0]}");
  expect("{\"a\": [{\"x\": 1.0, \"y\": 2}]}", "[{\"y\": 3, \"x\": 1, \"z\": 4}]",
         "{\"a\": [{\"x\": 1.0, \"y\": 3, \"z\": 4}]}");
}

TEST(a_carriage_return_alone_ends_a_line_too) {
  expect("{\"a\": [\r1,\r2,\r3\r]}", "[1, 3]", "{\"a\": [\r1,\r3\r]}");
  expect("{\"a\": [\r\n1,\r2\r\n]}", "[2]", "{\"a\": [\r\n2\r\n]}");
  expect("{\r\"z\": 1 // z\r}", "2", "{\r\"z\": 1, // z\r\"a\": 2\r}");
}

TEST(an_added_key_is_escaped) {
  expect("{\"a\": {\"x\": 1}}", "{\"x\": 1, \"\\\"\": 2}", "{\"a\": {\"x\": 1, \"\\\"\": 2}}");
}

static void expect_kept(const char *before, const char *json, const char *comment) {
  Value value = json_constant(json);
  Text text = edited(before, 1, &value);
  CHECK_HAS(text.data, comment);
  text_free(&text);
  value_free(&value);
}

TEST(a_key_is_added_after_a_comment_of_several_lines) {
  expect_kept("{\n  \"z\": 1 /* one\n  two */\n}", "2", "/* one\n  two */");
  expect_kept("{\n  \"z\": 1, /* one\n  two */\n}", "2", "/* one\n  two */");
}

TEST(an_empty_list_keeps_its_comment_when_it_gets_an_item) {
  expect_kept("{\"a\": [\n  // 1,\n]}", "[2]", "// 1,");
}

TEST(a_long_list_keeps_its_comments_when_every_item_changes) {
  Text before = {0}, wanted = {0};
  text_put(&before, "{\"a\": [ // kept\n");
  text_put(&wanted, "[");
  for (int i = 0; i < 40; i++) {
    text_printf(&before, "[%d, %d, %d],\n", i, i, i);
    text_printf(&wanted, "[%d.5, %d.5, %d.5],", i, i, i);
  }
  text_put(&before, "]}");
  text_put(&wanted, "]");
  expect_kept(before.data, wanted.data, "// kept");
  text_free(&before);
  text_free(&wanted);
}

TEST(text_that_is_not_json_is_left_alone) {
  Text text = {0};
  Report report = {0};
  text_put(&text, "{\"a\": ");
  assert_false(json_edit(&text, (const char *[]){"a"}, 1, &(Value){0}, "f.json", &report));
  assert_true(report_failed(&report));
  assert_string_equal(text.data, "{\"a\": ");
  report_clear(&report);
  text_free(&text);
}

typedef struct Author {
  Random random;
  Text text;
  const char *newline;
  bool long_comments;
  char comments[64][32];
  int comment_count;
} Author;

static int pick(Author *author, int count) {
  return (int)random_between(&author->random, 0, count);
}

static void write_gap(Author *author) {
  for (int pieces = pick(author, 3); pieces > 0; pieces--) {
    int kind = pick(author, 6), n = author->comment_count;
    if (kind >= 3 || n == COUNT_OF(author->comments)) {
      text_put(&author->text, kind == 3 ? " " : kind == 4 ? "\t" : author->newline);
      continue;
    }
    snprintf(author->comments[n], sizeof author->comments[n],
             kind == 0 ? "// %d, ]\"%s" : "/* %d,%s} */", n,
             kind == 0 || (kind == 1 && author->long_comments) ? author->newline : "");
    text_put(&author->text, author->comments[author->comment_count++]);
  }
}

static void write_token(Author *author, const char *token) {
  text_put(&author->text, token);
  write_gap(author);
}

static void write_tokens(Author *author, const char *const *tokens) {
  for (; *tokens; tokens++) write_token(author, *tokens);
}

static const char *const ITEMS[] = {"1", "2.50", "\"//\"", "null", "[1, 2]", "{\"x\": 1}"};

static void write_scene(Author *author, bool has_list) {
  write_tokens(author, (const char *[]){"{", "\"a\"", ":", "{", "\"z\"", ":", "7.0", NULL});
  if (has_list) {
    write_tokens(author, (const char *[]){",", "\"b\"", ":", "[", NULL});
    for (int left = 1 + pick(author, 4); left > 0; left--) {
      write_token(author, ITEMS[pick(author, COUNT_OF(ITEMS))]);
      if (left > 1 || pick(author, 2)) write_token(author, ",");
    }
    write_token(author, "]");
  }
  if (pick(author, 2)) write_token(author, ",");
  write_tokens(author, (const char *[]){"}", "}", NULL});
}

static void check_random_edits(bool long_comments) {
  Author author = {.random = {7}, .long_comments = long_comments};
  for (int round = 0; round < 4000; round++) {
    author.comment_count = 0;
    author.newline = round % 2 ? "\n" : "\r\n";
    text_put(&author.text, author.newline);
    write_scene(&author, round % 5 != 0);
    Value wanted = {.kind = VALUE_ARRAY}, root = {0};
    for (int left = pick(&author, 6); left > 0; left--)
      value_push(&wanted, NULL, json_constant(ITEMS[pick(&author, COUNT_OF(ITEMS))]));

    Text after = edited(author.text.data, 2, &wanted);
    Report report = {0};
    bool right = json_parse("f.json", after.data, after.length, &root, &report) &&
                 !report_failed(&report) && root.count == 1 && root.items->count == 2 &&
                 value_equal(value_get(root.items, "b"), &wanted) && strstr(after.data, "7.0");
    const char *at = after.data;
    for (int i = 0; at && i < author.comment_count; i++) at = strstr(at, author.comments[i]);
    for (size_t i = 1; round % 2 == 0 && i < after.length; i++)
      right &= (after.data[i] == '\n') == (after.data[i - 1] == '\r');
    CHECK(right && at, "%s\nbecame%s", author.text.data, after.data);
    value_free(&wanted);
    value_free(&root);
    text_free(&after);
    text_free(&author.text);
  }
}

TEST(random_edits_give_the_value_and_keep_every_comment) { check_random_edits(false); }
TEST(random_edits_keep_comments_of_several_lines) { check_random_edits(true); }

RUN_TESTS(CASE(only_the_value_changes), CASE(a_missing_key_follows_the_layout_round_it),
          CASE(list_items_come_and_go_with_their_lines),
          CASE(a_key_is_added_after_a_comment_of_several_lines),
          CASE(an_empty_list_keeps_its_comment_when_it_gets_an_item),
          CASE(a_long_list_keeps_its_comments_when_every_item_changes),
          CASE(a_carriage_return_alone_ends_a_line_too), CASE(an_added_key_is_escaped),
          CASE(text_that_is_not_json_is_left_alone),
          CASE(random_edits_give_the_value_and_keep_every_comment),
          CASE(random_edits_keep_comments_of_several_lines))
