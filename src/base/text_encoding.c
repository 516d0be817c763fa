/* UTF-8, and the other forms that editors save. */
#include "base/memory.h"
#include "base/text.h"

#include <errno.h>
#include <iconv.h>

#define UTF8_MARK "\xEF\xBB\xBF"

/* Adds to `result` as much as is well formed at the start of `bytes`, and returns how many of them
 * that took. */
static size_t convert(iconv_t converter, const char *bytes, size_t size, Text *result) {
  char block[4096], *in = (char *)bytes;
  size_t left = size;
  for (bool is_full = true; is_full;) {
    char *out = block;
    size_t room = sizeof block;
    is_full = iconv(converter, &in, &left, &out, &room) == (size_t)-1 && errno == E2BIG;
    if (result) text_add(result, block, sizeof block - room);
  }
  return size - left;
}

/* Every iconv has these encodings, so only memory can be lacking. */
static iconv_t open_converter(const char *to, const char *from) {
  iconv_t converter = iconv_open(to, from);
  if (converter != (iconv_t)-1) return converter;
  memory_spend_reserve();
  converter = iconv_open(to, from);
  return memory_require(converter == (iconv_t)-1 ? NULL : converter);
}

static const char *name_of(Encoding encoding) {
  return encoding == ENCODING_UTF16_BE ? "UTF-16BE" : "UTF-16LE";
}

static bool to_utf16(const char *bytes, size_t size, Encoding encoding, Text *result) {
  iconv_t converter = open_converter(name_of(encoding), "UTF-8");
  bool is_whole = convert(converter, bytes, size, result) == size;
  iconv_close(converter);
  return is_whole;
}

bool text_is_utf8(const char *string) {
  return to_utf16(string, strlen(string), ENCODING_UTF16_LE, NULL);
}

const char *text_explain_lookalike(const char *at) {
  static const struct {
    const char *forms[9], *message;
  } kinds[] = {
      /* The single bytes are from Windows-1252. */
      {{"“", "”", "„", "‘", "’", "\x91", "\x93"}, "this is a curly quote; use a straight one (\")"},
      {{"\xC2\xA0", "\xE2\x80\xAF", "\xE3\x80\x80", "\xA0"},
       "this is a no-break or wide space; use an ordinary one"},
      {{"\xE2\x80\x8B", "\xEF\xBB\xBF"}, "there is an invisible character here; delete it"},
      {{"−", "–", "—", "\x96"}, "this is a dash; use a hyphen (-)"}};
  for (int i = 0; i < COUNT_OF(kinds); i++)
    for (const char *const *form = kinds[i].forms; *form; form++)
      if (strncmp(at, *form, strlen(*form)) == 0) return kinds[i].message;
  return NULL;
}

static bool starts_with(const Text *text, const char *mark) {
  return strncmp(text_string(text), mark, strlen(mark)) == 0;
}

Encoding text_decode(Text *text) {
  const size_t unit = 2;
  if (starts_with(text, UTF8_MARK)) {
    text_splice(text, 0, strlen(UTF8_MARK), "");
    return ENCODING_UTF8_BOM;
  }
  if (!starts_with(text, "\xFF\xFE") && !starts_with(text, "\xFE\xFF")) return ENCODING_UTF8;
  Encoding encoding = text->data[0] == '\xFE' ? ENCODING_UTF16_BE : ENCODING_UTF16_LE;
  iconv_t converter = open_converter("UTF-8", name_of(encoding));
  Text result = {0};
  text_put(&result, "");
  for (size_t at = unit; at + unit <= text->length; at += unit) {
    at += convert(converter, text->data + at, text->length - at, &result);
    if (at + unit <= text->length) text_put(&result, "\xFF");
  }
  iconv_close(converter);
  text_free(text);
  *text = result;
  return encoding;
}

bool text_encode(Text *text, Encoding encoding) {
  if (encoding != ENCODING_UTF8) text_splice(text, 0, 0, UTF8_MARK);
  if (encoding == ENCODING_UTF8 || encoding == ENCODING_UTF8_BOM) return true;
  Text result = {0};
  bool is_whole = to_utf16(text->data, text->length, encoding, &result);
  text_free(text);
  *text = result;
  return is_whole;
}
