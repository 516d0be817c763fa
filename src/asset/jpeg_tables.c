#include "asset/jpeg_tables.h"

enum {
  MARKER = 0xFF,
  PROGRESSIVE_FRAME = 0xC2,
  TABLES = 0xC4,
  FIRST_RESTART = 0xD0,
  IMAGE_START = 0xD8,
  IMAGE_END = 0xD9,
  SCAN = 0xDA,
  LONGEST_CODE = 16,
  MOST_CODES = 256
};

typedef struct Tables {
  bool has[2][16]; /* For DC and for AC, by number. */
  bool is_progressive;
} Tables;

static bool define(Tables *tables, const unsigned char *body, size_t size) {
  while (size > LONGEST_CODE) {
    size_t codes = 0, room = 1;
    for (int length = 1; length <= LONGEST_CODE; length++) {
      if (body[length] > 2 * room) return false;
      room = 2 * room - body[length], codes += body[length];
    }
    size_t used = 1 + LONGEST_CODE + codes;
    if (body[0] >> 4 > 1 || codes > MOST_CODES || used > size) return false;
    tables->has[body[0] >> 4][body[0] & 15] = true;
    body += used, size -= used;
  }
  return size == 0;
}

static bool has_all_for_scan(const Tables *tables, const unsigned char *body, size_t size) {
  if (size < 4 || size != 4 + 2 * (size_t)body[0]) return false;
  bool starts_with_dc = body[size - 3] == 0, refines = body[size - 1] >> 4 != 0;
  bool needs_dc = !tables->is_progressive || (starts_with_dc && !refines),
       needs_ac = !tables->is_progressive || !starts_with_dc;
  for (size_t at = 2; at < size - 3; at += 2)
    if ((needs_dc && !tables->has[0][body[at] >> 4]) ||
        (needs_ac && !tables->has[1][body[at] & 15]))
      return false;
  return true;
}

bool jpeg_tables_are_sound(const unsigned char *bytes, size_t size) {
  Tables tables = {0};
  size_t at = 0;
  while (at < size && bytes[at] == MARKER) at++;
  if (at == 0 || at == size || bytes[at] != IMAGE_START) return true;
  for (; at + 1 < size; at++) {
    int kind = bytes[at + 1];
    if (bytes[at] != MARKER || kind == 0 || kind == MARKER ||
        (kind >= FIRST_RESTART && kind <= IMAGE_START))
      continue;
    if (kind == IMAGE_END) break;
    size_t length = at + 4 <= size ? (size_t)(bytes[at + 2] << 8 | bytes[at + 3]) : 0;
    if (length < 2 || length > size - at - 2) return false;
    tables.is_progressive |= kind == PROGRESSIVE_FRAME;
    if (kind == TABLES && !define(&tables, bytes + at + 4, length - 2)) return false;
    if (kind == SCAN && !has_all_for_scan(&tables, bytes + at + 4, length - 2)) return false;
    at += 1 + length;
  }
  return true;
}
