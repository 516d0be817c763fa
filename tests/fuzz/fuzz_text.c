/* The input as a file in any encoding, as a mistyped name, and as a caption whose first line is
 * also the family of its font. */
#include "asset/composing.h"
#include "asset/lettering.h"
#include "fuzz.h"

static void check_encoding(const uint8_t *bytes, size_t size, Text *text) {
  text_add(text, (const char *)bytes, size);
  Encoding encoding = text_decode(text);
  if (strlen(text->data) != text->length || !text_is_utf8(text->data)) return;
  Text again = {0};
  text_put(&again, text->data);
  REQUIRE(text_encode(&again, encoding));
  size -= encoding >= ENCODING_UTF16_LE ? size % 2 : 0; /* A last odd byte is no letter. */
  REQUIRE(again.length == size && memcmp(again.data, bytes, size) == 0);
  text_free(&again);
}

/* They outlast a run, because listing them takes as long as many. */
static Fonts *lasting_fonts(void) {
  static struct { Fonts *fonts; } lasting;
  if (!lasting.fonts) lasting.fonts = fonts_create(".");
  return lasting.fonts;
}

/* Fontconfig holds offsets in place of pointers, so what it still has would look lost. */
static void close_fonts(void) { fonts_destroy(lasting_fonts()); }

static void check_caption(const char *text) {
  enum { LONGEST_SIDE = 4096 };
  static bool will_close;
  will_close = will_close || atexit(close_fonts) == 0;
  char *family = text_format("%.*s", (int)strcspn(text, "\n"), text);
  Coverage picture =
      lettering_draw(lasting_fonts(), &(Lettering){text, family, 6, 80, 0.5, 1, 4096});
  REQUIRE(picture.pixels && picture.width <= LONGEST_SIDE && picture.height <= LONGEST_SIDE);
  free(picture.pixels);
  free(family);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Text text = {0};
  check_encoding(bytes, size, &text);
  Suggestion suggestion = {.typed = text.data};
  suggestion_offer(&suggestion, "wind_speed");
  suggestion_hint(&suggestion);
  for (const char *at = text.data; *at; at++) text_explain_lookalike(at);
  if (text_is_utf8(text.data)) {
    char *composed = composed_string(text.data);
    REQUIRE(text_is_utf8(composed));
    free(composed);
    check_caption(text.data);
  }
  text_free(&text);
  return 0;
}
