/* UTF-8, and the other forms that editors save. */
#include "base/memory.h"
#include "base/text.h"

bool text_is_utf8(const char *string) {
  for (const unsigned char *at = (const unsigned char *)string; *at;) {
    unsigned lead = *at++;
    if (lead >= 0x80 && (lead < 0xC2 || lead > 0xF4)) return false;
    for (int extra = (lead >= 0xC0) + (lead >= 0xE0) + (lead >= 0xF0); extra > 0; extra--)
      if ((*at++ & 0xC0) != 0x80) return false;
  }
  return true;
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

void text_add_code_point(Text *text, unsigned code_point) {
  static const unsigned char lead[] = {0x00, 0xC0, 0xE0, 0xF0};
  int extra = (code_point >= 0x80) + (code_point >= 0x800) + (code_point >= 0x10000);
  char bytes[4] = {(char)(lead[extra] | code_point >> (6 * extra))};
  for (int i = 1; i <= extra; i++)
    bytes[i] = (char)(0x80 | (code_point >> (6 * (extra - i)) & 0x3F));
  text_add(text, bytes, (size_t)extra + 1);
}

enum {
  HIGH_SURROGATE = 0xD800,
  LOW_SURROGATE = 0xDC00,
  SURROGATE_MASK = 0xFC00,
  ASTRAL = 0x10000,
  BOM = 0xFEFF
};

static unsigned read_unit(const Text *text, size_t at, bool big_endian) {
  const unsigned char *bytes = (const unsigned char *)text->data + at;
  return (unsigned)bytes[!big_endian] << 8 | bytes[big_endian];
}

static void add_unit(Text *text, unsigned unit, bool big_endian) {
  char bytes[2];
  bytes[!big_endian] = (char)(unit >> 8);
  bytes[big_endian] = (char)(unit & 0xFF);
  text_add(text, bytes, 2);
}

Encoding text_decode(Text *text) {
  if (strncmp(text_string(text), "\xEF\xBB\xBF", 3) == 0) {
    text_splice(text, 0, 3, "");
    return ENCODING_UTF8_BOM;
  }
  if (text->length < 2) return ENCODING_UTF8;
  bool big_endian = read_unit(text, 0, true) == BOM;
  if (read_unit(text, 0, big_endian) != BOM) return ENCODING_UTF8;

  Text result = {0};
  text_put(&result, "");
  for (size_t at = 2; at + 1 < text->length; at += 2) {
    unsigned unit = read_unit(text, at, big_endian);
    if ((unit & SURROGATE_MASK) == HIGH_SURROGATE && at + 3 < text->length &&
        (read_unit(text, at + 2, big_endian) & SURROGATE_MASK) == LOW_SURROGATE) {
      at += 2;
      unit = ASTRAL + ((unit & 0x3FF) << 10 | (read_unit(text, at, big_endian) & 0x3FF));
    }
    text_add_code_point(&result, unit);
  }
  text_free(text);
  *text = result;
  return big_endian ? ENCODING_UTF16_BE : ENCODING_UTF16_LE;
}

void text_encode(Text *text, Encoding encoding) {
  if (encoding == ENCODING_UTF8_BOM) text_splice(text, 0, 0, "\xEF\xBB\xBF");
  if (encoding == ENCODING_UTF8 || encoding == ENCODING_UTF8_BOM) return;

  bool big_endian = encoding == ENCODING_UTF16_BE;
  const unsigned char *bytes = (const unsigned char *)text->data;
  Text result = {0};
  add_unit(&result, BOM, big_endian);
  for (size_t at = 0; at < text->length;) {
    unsigned point = bytes[at++];
    int extra = (point >= 0xC0) + (point >= 0xE0) + (point >= 0xF0);
    if (extra) point &= 0x3FU >> extra;
    for (; extra > 0 && at < text->length; extra--) point = point << 6 | (bytes[at++] & 0x3F);
    if (point >= ASTRAL) {
      add_unit(&result, HIGH_SURROGATE | (point - ASTRAL) >> 10, big_endian);
      point = LOW_SURROGATE | (point & 0x3FF);
    }
    add_unit(&result, point, big_endian);
  }
  text_free(text);
  *text = result;
}
