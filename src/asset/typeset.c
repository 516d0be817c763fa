#include "asset/typeset.h"

#include "asset/paragraph.h"

#include <hb.h>

typedef struct Setter {
  Typeset typeset;
  Paragraph paragraph;
  hb_buffer_t *buffer;
  double size, width;
  int most_lines;
} Setter;

typedef struct Shaped {
  unsigned count;
  const hb_glyph_info_t *glyphs; /* From left to right. */
  const hb_glyph_position_t *places;
  double scale;
} Shaped;

static bool share_run(const Paragraph *paragraph, int a, int b) {
  return paragraph->levels[a] == paragraph->levels[b] &&
         paragraph->letters[a].script == paragraph->letters[b].script &&
         paragraph->letters[a].typeface == paragraph->letters[b].typeface;
}

/* The result lasts until the next call. The language is fixed, so that the locale changes nothing.
 */
static Shaped shape(const Setter *setter, int first, int end) {
  /* In Latin these are ornaments, which not every font has the same. */
  static const hb_feature_t plain[] = {{HB_TAG('l', 'i', 'g', 'a'), 0, 0, HB_FEATURE_GLOBAL_END},
                                       {HB_TAG('c', 'l', 'i', 'g'), 0, 0, HB_FEATURE_GLOBAL_END},
                                       {HB_TAG('c', 'a', 'l', 't'), 0, 0, HB_FEATURE_GLOBAL_END}};
  const Paragraph *paragraph = &setter->paragraph;
  const Letter *letter = &paragraph->letters[first];
  hb_buffer_t *buffer = setter->buffer;
  hb_buffer_clear_contents(buffer);
  hb_buffer_add_codepoints(buffer, paragraph->characters, paragraph->count, (unsigned)first,
                           end - first);
  hb_buffer_set_direction(buffer,
                          paragraph->levels[first] % 2 ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
  hb_buffer_set_script(buffer, (hb_script_t)letter->script);
  hb_buffer_set_language(buffer, hb_language_from_string("und", -1));
  bool is_plain = letter->script == HB_SCRIPT_LATIN || letter->script == HB_SCRIPT_COMMON;
  hb_shape(typeface_shaper(letter->typeface), buffer, plain, is_plain ? COUNT_OF(plain) : 0);
  return (Shaped){hb_buffer_get_length(buffer), hb_buffer_get_glyph_infos(buffer, NULL),
                  hb_buffer_get_glyph_positions(buffer, NULL),
                  typeface_scale(letter->typeface, setter->size)};
}

typedef struct Measure {
  double advance;  /* Of the whole cluster that starts here. */
  bool may_divide; /* Whether a word that is too long for a line may be divided before it. */
} Measure;

static Measure *measure(const Setter *setter) {
  const Paragraph *paragraph = &setter->paragraph;
  Measure *measures = NEW(Measure, paragraph->count);
  for (int first = 0, end = 0; first < paragraph->count; first = end) {
    while (end < paragraph->count && share_run(paragraph, first, end)) end++;
    Shaped shaped = shape(setter, first, end);
    for (unsigned i = 0; i < shaped.count; i++) {
      uint32_t at = shaped.glyphs[i].cluster;
      measures[at].advance += shaped.scale * shaped.places[i].x_advance;
      measures[at].may_divide = at > 0 && !paragraph->letters[at].is_attached &&
                                hb_unicode_combining_class(hb_unicode_funcs_get_default(),
                                                           paragraph->characters[at - 1]) !=
                                    HB_UNICODE_COMBINING_CLASS_VIRAMA;
    }
  }
  return measures;
}

/* After the last space that fits, or else within the word. Spaces may hang over the end. */
static int line_end(const Setter *setter, const Measure *measures, int first) {
  int word = first, division = first;
  double x = 0;
  for (int i = first; i < setter->paragraph.count; i++) {
    x += measures[i].advance;
    if (measures[i].may_divide) division = i;
    if (setter->paragraph.characters[i] == ' ')
      word = i + 1;
    else if (x > setter->width && (word > first || division > first))
      return word > first ? word : division;
  }
  return setter->paragraph.count;
}

static void set_line(Setter *setter, int first, int end) {
  Paragraph *paragraph = &setter->paragraph;
  while (end > first && paragraph->characters[end - 1] == ' ') end--;
  int count = end - first, *order = NEW(int, count + 1);
  if (count) paragraph_order(paragraph, first, end, order);
  double x = 0;
  for (int left = 0, right = 0; left < count; left = ++right) {
    while (right + 1 < count && abs(order[right + 1] - order[right]) == 1 &&
           share_run(paragraph, order[left], order[right + 1]))
      right++;
    int start = order[left] < order[right] ? order[left] : order[right];
    Shaped shaped = shape(setter, start, start + right - left + 1);
    for (unsigned i = 0; i < shaped.count; i++) {
      const hb_glyph_position_t *place = &shaped.places[i];
      ARRAY_PUSH(&setter->typeset.glyphs,
                 (Glyph){paragraph->letters[start].typeface, (int)shaped.glyphs[i].codepoint,
                         setter->typeset.widths.count, x + shaped.scale * place->x_offset,
                         shaped.scale * place->y_offset});
      x += shaped.scale * place->x_advance;
    }
  }
  ARRAY_PUSH(&setter->typeset.widths, x);
  free(order);
}

static void set_paragraph(Setter *setter, Fonts *fonts, const uint32_t *characters, int count) {
  if (count == 0) {
    ARRAY_PUSH(&setter->typeset.widths, 0);
    return;
  }
  setter->paragraph = paragraph_analyze(fonts, characters, count);
  if (!setter->typeset.missing) setter->typeset.missing = setter->paragraph.missing;
  Measure *measures = measure(setter);
  for (int first = 0; first < count && setter->typeset.widths.count < setter->most_lines;) {
    int end = line_end(setter, measures, first);
    set_line(setter, first, end);
    first = end;
  }
  free(measures);
  paragraph_free(&setter->paragraph);
}

/* Makes a tab a space. Leaves out other control characters, and the newlines at the end. Returns
 * the count. */
static int decode(hb_buffer_t *buffer, const char *text, uint32_t *characters) {
  hb_buffer_add_utf8(buffer, text, -1, 0, -1);
  const hb_glyph_info_t *decoded = hb_buffer_get_glyph_infos(buffer, NULL);
  int count = 0;
  for (unsigned i = 0; i < hb_buffer_get_length(buffer); i++) {
    uint32_t character = decoded[i].codepoint == '\t' ? ' ' : decoded[i].codepoint;
    bool is_control = character < ' ' || (character >= 0x7f && character < 0xa0);
    if (!is_control || character == '\n') characters[count++] = character;
  }
  while (count > 0 && characters[count - 1] == '\n') count--;
  return count;
}

Typeset typeset_text(Fonts *fonts, const char *text, double size, double width, int most_lines) {
  Setter setter = {
      .buffer = hb_buffer_create(), .size = size, .width = width, .most_lines = most_lines};
  uint32_t *characters = NEW(uint32_t, strlen(text) + 1);
  int count = decode(setter.buffer, text, characters);
  for (int first = 0, end = 0; first <= count && setter.typeset.widths.count < most_lines;
       first = ++end) {
    while (end < count && characters[end] != '\n') end++;
    set_paragraph(&setter, fonts, characters + first, end - first);
  }
  free(characters);
  hb_buffer_destroy(setter.buffer);
  return setter.typeset;
}

void typeset_free(Typeset *typeset) {
  ARRAY_FREE(&typeset->glyphs);
  ARRAY_FREE(&typeset->widths);
}
