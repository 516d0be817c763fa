/* JSON: where each value stands, what each mistake is called, and numbers that read back. */
#include "param/json.h"
#include "unit.h"

static const char SAMPLE[] = "// \"a\": [\r\n"
                             "{ \"é\": \"x//y\\\"\", \"list\": [1, /* } */ -2.5e3,],\r\n"
                             "\t\"inner\": {\"on\": true, \"off\": null,},\n"
                             "}";

static void check_span(const Value *value, int line, int column, const char *text) {
  CHECK(value, "there is no value for %s", text);
  assert_int_equal(value->span.line, line);
  assert_int_equal(value->span.column, column);
  assert_int_equal(value->span.end - value->span.start, strlen(text));
  assert_memory_equal(SAMPLE + value->span.start, text, strlen(text));
}

TEST(values_know_their_place) {
  Value root = {0};
  Report report = {0};
  assert_true(json_parse("a.json", SAMPLE, strlen(SAMPLE), &root, &report));
  assert_false(report_failed(&report));
  const Value *list = value_get(&root, "list"), *inner = value_get(&root, "inner");
  check_span(value_get(&root, "é"), 2, 8, "\"x//y\\\"\"");
  assert_string_equal(value_get(&root, "é")->string, "x//y\"");
  check_span(list, 2, 26, "[1, /* } */ -2.5e3,]");
  assert_int_equal(list->span.key_column, 18);
  assert_int_equal(list->count, 2);
  check_span(&list->items[1], 2, 38, "-2.5e3");
  CHECK_NEAR(list->items[1].number, -2500, 0);
  check_span(value_get(inner, "on"), 3, 18, "true");
  check_span(value_get(inner, "off"), 3, 31, "null");
  assert_null(value_get(&root, "LIST"));
  value_free(&root);
}

static void check_mistake(const char *text, int line, int column, const char *message) {
  Value value = {0};
  Report report = {0};
  json_parse("a.json", text, strlen(text), &value, &report);
  CHECK(report.problems.count == 1, "%s has %d problems", text, report.problems.count);
  const Problem *problem = report.problems.items;
  CHECK(problem->line == line && problem->column == column && strstr(problem->message, message),
        "%s gives %d:%d: %s", text, problem->line, problem->column, problem->message);
  report_clear(&report);
  value_free(&value);
}

TEST(mistakes_are_placed_and_named) {
  check_mistake("", 1, 1, "empty");
  check_mistake("{\"a\": 1\n \"b\": 2}", 2, 2, "','");
  check_mistake("[1 2]", 1, 4, "','");
  check_mistake("{a: 1}", 1, 2, "key in double quotes");
  check_mistake("{\"a\": 'x'}", 1, 7, "single");
  check_mistake("{\"a\": “x”}", 1, 7, "curly");
  check_mistake("{\"a\": −1}", 1, 7, "hyphen");
  check_mistake("{\"a\": .5}", 1, 7, "0.5");
  check_mistake("{\"a\": 1,5}", 1, 9, "decimal point");
  check_mistake("{\"a\": True}", 1, 7, "expected a value");
  check_mistake("{\"a\": \"x\n}", 1, 7, "not closed");
  check_mistake("{\"a\": \"c:\\q\"}", 1, 10, "backslash");
  check_mistake("{\n\"a\": [1,\n2", 3, 2, "'[' on line 2");
  check_mistake("{} }", 1, 4, "after the end");
  check_mistake("[1,,]", 1, 4, "expected a value");
  check_mistake("{} /* x", 1, 4, "never closed");
  check_mistake("{\"a\": 1,\n \"a\": 2}", 2, 2, "first given on line 1");
}

TEST(a_comment_counts_in_characters_too) {
  check_mistake("[/* é° */ x]", 1, 11, "expected a value");
}

TEST(deep_nesting_is_refused) {
  char brackets[5000] = {0};
  memset(brackets, '[', sizeof brackets - 1);
  check_mistake(brackets, 1, 65, "limit");
}

TEST(damaged_text_is_either_parsed_or_explained) {
  const char replacements[] = "\"\\/*{}[],:0\n \xFF";
  Random random = {6};
  for (int round = 0; round < 20000; round++) {
    size_t length = round % 4 ? strlen(SAMPLE) : 1 + (size_t)round / 4 % strlen(SAMPLE);
    char *text = memory_copy(SAMPLE, length);
    for (int i = 0; i < round % 3; i++) {
      size_t at = (size_t)random_between(&random, 0, (double)length);
      text[at] = replacements[(int)random_between(&random, 0, sizeof replacements)];
    }
    Value value = {0};
    Report report = {0};
    bool parsed = json_parse("a.json", text, length, &value, &report);
    CHECK(parsed ? (size_t)value.span.end <= length
                 : report_failed(&report) && report.problems.items->line >= 1,
          "round %d", round);
    report_clear(&report);
    value_free(&value);
    free(text);
  }
}

static void check_round_trip(Value value, const char *expected) {
  for (int indented = 0; indented < 2; indented++) {
    Text text = {0};
    indented ? json_write_indented(&value, 2, &text) : json_write(&value, &text);
    if (expected) assert_string_equal(text_string(&text), expected);
    Value back = json_constant(text_string(&text));
    CHECK(value_equal(&value, &back), "%s reads back changed", text_string(&text));
    value_free(&back);
    text_free(&text);
  }
  value_free(&value);
}

TEST(what_is_written_reads_back_exactly) {
  check_round_trip(value_number(0.1), "0.1");
  check_round_trip(value_number(3000), "3000");
  check_round_trip(value_number(0.1 + 0.2), "0.30000000000000004");
  check_round_trip(value_string("\"\\\n\t\1é//"), NULL);
  check_round_trip(json_constant(SAMPLE), NULL);
  Random random = {8};
  for (int exponent = -300; exponent <= 300; exponent++)
    check_round_trip(value_point(random_point(&random, pow(10, exponent))), NULL);
}

TEST(equal_values_hash_alike_whatever_their_key_order) {
  Value a = json_constant("{\"x\": 1, \"y\": [2, 3]}"),
        b = json_constant("{\"y\": [2, 3], \"x\": 1}"),
        c = json_constant("{\"x\": 1, \"y\": [3, 2]}");
  assert_true(value_equal(&a, &b) && value_hash(&a, 0) == value_hash(&b, 0));
  assert_true(!value_equal(&a, &c) && value_hash(&a, 0) != value_hash(&c, 0));
  value_free(&a);
  value_free(&b);
  value_free(&c);
}

RUN_TESTS(CASE(values_know_their_place), CASE(mistakes_are_placed_and_named),
          CASE(a_comment_counts_in_characters_too), CASE(deep_nesting_is_refused),
          CASE(damaged_text_is_either_parsed_or_explained),
          CASE(what_is_written_reads_back_exactly),
          CASE(equal_values_hash_alike_whatever_their_key_order))
