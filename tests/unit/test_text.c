/* Text buffers, encodings and "did you mean". */
#include "base/text.h"
#include "unit.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static void check_encoding(const char *bytes, size_t size, Encoding encoding) {
  Text text = {0};
  text_add(&text, bytes, size);
  assert_int_equal(text_decode(&text), encoding);
  assert_string_equal(text_string(&text), "aé€🐟\r\n");
  assert_true(text_encode(&text, encoding));
  assert_int_equal(text.length, size);
  assert_memory_equal(text.data, bytes, size);
  text_free(&text);
}

TEST(each_encoding_is_read_and_written_back) {
  check_encoding(BYTES("aé€🐟\r\n"), ENCODING_UTF8);
  check_encoding(BYTES("\357\273\277aé€🐟\r\n"), ENCODING_UTF8_BOM);
  check_encoding(BYTES("\377\376a\0\xE9\0\xAC\x20\x3D\xD8\x1F\xDC\r\0\n\0"), ENCODING_UTF16_LE);
  check_encoding(BYTES("\xFE\xFF\0a\0\xE9\x20\xAC\xD8\x3D\xDC\x1F\0\r\0\n"), ENCODING_UTF16_BE);
}

TEST(a_file_cut_anywhere_keeps_its_start) {
  const char bytes[] = "\377\376a\0\x3D\xD8\x1F\xDC";
  for (size_t size = 0; size < sizeof bytes; size++) {
    Text text = {0};
    text_add(&text, bytes, size);
    text_decode(&text);
    assert_int_equal(strlen(text_string(&text)), text.length);
    if (size >= 4) assert_int_equal(text_string(&text)[0], 'a');
    text_free(&text);
  }
}

TEST(only_well_formed_utf8_counts) {
  /* The ends of the rows of table 3-7 of the Unicode Standard, and what lies just past them. */
  const char *const good[] = {"",
                              "\x7F",
                              "\xC2\x80",
                              "\xDF\xBF",
                              "\xE0\xA0\x80",
                              "\xED\x9F\xBF",
                              "\xEE\x80\x80",
                              "\xEF\xBF\xBD",
                              "\xF0\x90\x80\x80",
                              "\xF4\x8F\xBF\xBF"};
  const char *const bad[] = {"\x80",
                             "\xC1\xBF",
                             "\xC2",
                             "\xC2z",
                             "\xE0\x9F\xBF",
                             "\xE2\x82",
                             "\xED\xA0\x80",
                             "\xED\xBF\xBF",
                             "\xED\xA0\xBD\xED\xB0\x9F",
                             "\xF0\x8F\xBF\xBF",
                             "\xF4\x90\x80\x80",
                             "\xF8\x88\x80\x80\x80",
                             "\xFF"};
  for (int i = 0; i < COUNT_OF(good); i++) CHECK(text_is_utf8(good[i]), "good[%d] is refused", i);
  for (int i = 0; i < COUNT_OF(bad); i++) {
    Text text = {0};
    text_printf(&text, "%5000s%s", "", bad[i]);
    CHECK(!text_is_utf8(text.data), "bad[%d] is accepted", i);
    CHECK(!text_encode(&text, ENCODING_UTF16_BE), "bad[%d] is encoded", i);
    text_free(&text);
  }
}

static void check_broken(const char *bytes, size_t size, const char *expected) {
  Text text = {0};
  text_add(&text, bytes, size);
  text_decode(&text);
  assert_string_equal(text.data, expected);
  text_free(&text);
}

TEST(half_a_pair_spoils_only_itself) {
  check_broken(BYTES("\377\376x\0\x3D\xD8y\0"), "x\xFFy");
  check_broken(BYTES("\376\377\0x\xDC\x1F\0y"), "x\xFFy");
  check_broken(BYTES("\377\376\x3D\xD8\x3D\xD8\x1F\xDC"), "\xFF🐟");
  check_broken(BYTES("\377\376x\0\x3D\xD8"), "x\xFF");
  check_broken(BYTES("\377\376x\0\n"), "x"); /* As a shell's >> leaves it. */
}

TEST(a_long_file_comes_back_whole) {
  Text text = {0}, original = {0};
  for (int i = 0; i < 5000; i++) text_put(&original, "aé€🐟");
  text_put(&text, original.data);
  assert_true(text_encode(&text, ENCODING_UTF16_LE));
  assert_int_equal(text.length, 2 + 5000 * 10);
  text_decode(&text);
  assert_string_equal(text.data, original.data);
  text_free(&text);
  text_free(&original);
}

TEST(splices_and_long_formats_keep_the_rest) {
  Text text = {0};
  assert_string_equal(text_string(&text), "");
  text_printf(&text, "<%5000d>", 7);
  assert_int_equal(text.length, 5002);
  text_splice(&text, 1, 4999, "");
  assert_string_equal(text_string(&text), "<7>");
  text_splice(&text, 1, 1, "seven");
  text_splice(&text, 7, 0, "!");
  assert_string_equal(text_string(&text), "<seven>!");
  text_free(&text);
}

static Suggestion suggest(const char *typed) {
  const char *const names[] = {"center", "count", "cohesion", "max_speed", "min_speed"};
  Suggestion suggestion = {.typed = typed};
  for (int i = 0; i < COUNT_OF(names); i++) suggestion_offer(&suggestion, names[i]);
  return suggestion;
}

TEST(the_nearest_name_is_offered) {
  const char *const slips[][2] = {{"cuont", "count"},
                                  {"centre", "center"},
                                  {"Count", "count"},
                                  {"maxSpeed", "max_speed"},
                                  {"minspeed", "min_speed"}};
  for (int i = 0; i < COUNT_OF(slips); i++) {
    Suggestion suggestion = suggest(slips[i][0]);
    assert_true(suggestion_is_close(&suggestion));
    CHECK_HAS(suggestion_hint(&suggestion), slips[i][1]);
  }
  char *long_name = text_format("%3000d", 1);
  Suggestion far = suggest("xylophone"), huge = suggest(long_name), none = {.typed = "count"};
  assert_true(strlen(suggestion_hint(&huge)) < sizeof huge.hint);
  assert_false(suggestion_is_close(&far));
  assert_string_equal(suggestion_hint(&none), "");
  free(long_name);
}

RUN_TESTS(CASE(each_encoding_is_read_and_written_back), CASE(a_file_cut_anywhere_keeps_its_start),
          CASE(only_well_formed_utf8_counts), CASE(half_a_pair_spoils_only_itself),
          CASE(a_long_file_comes_back_whole), CASE(splices_and_long_formats_keep_the_rest),
          CASE(the_nearest_name_is_offered))
