#include "asset/paragraph.h"

#include "base/memory.h"

#include <fribidi.h>
#include <hb.h>

enum { JOINER = 0x200D, NON_JOINER = 0x200C };

typedef ARRAY(uint32_t) Characters;

static hb_unicode_general_category_t category_of(uint32_t character) {
  return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

static bool is_mark(uint32_t character) {
  hb_unicode_general_category_t category = category_of(character);
  return category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
         category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
}

/* Joiners, marks of direction and variation selectors, which a font need not have. */
static bool is_unseen(uint32_t character) {
  return category_of(character) == HB_UNICODE_GENERAL_CATEGORY_FORMAT ||
         (character >= 0xFE00 && character <= 0xFE0F) || character >> 12 == 0xE0;
}

/* HB_SCRIPT_COMMON for a character that many scripts share. */
static hb_script_t script_of(uint32_t character) {
  hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
  return script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN ? HB_SCRIPT_COMMON : script;
}

static void find_directions(Paragraph *paragraph) {
  int count = paragraph->count;
  FriBidiBracketType *brackets = NEW(FriBidiBracketType, count);
  FriBidiParType direction = FRIBIDI_PAR_ON;
  fribidi_get_bidi_types(paragraph->characters, count, paragraph->types);
  fribidi_get_bracket_types(paragraph->characters, count, paragraph->types, brackets);
  if (!fribidi_get_par_embedding_levels_ex(paragraph->types, brackets, count, &direction,
                                           paragraph->levels))
    memory_require(NULL);
  paragraph->direction = direction;
  free(brackets);
}

static void find_scripts(Paragraph *paragraph) {
  hb_script_t script = HB_SCRIPT_COMMON;
  for (int i = 0; i < paragraph->count && script == HB_SCRIPT_COMMON; i++)
    script = script_of(paragraph->characters[i]);
  for (int i = 0; i < paragraph->count; i++) {
    uint32_t character = paragraph->characters[i];
    Letter *letter = &paragraph->letters[i];
    letter->is_attached =
        i > 0 && (is_mark(character) || character == JOINER || character == NON_JOINER);
    if (!letter->is_attached && script_of(character) != HB_SCRIPT_COMMON)
      script = script_of(character);
    letter->script = script;
  }
}

/* Letters join only within a font, so a stretch in one script has one font if any will do for all
 * of it. Latin letters do not join, and stay in the chosen family as far as it goes. */
static const Typeface *font_for_stretch(Fonts *fonts, const Paragraph *paragraph, int first,
                                        int end, Characters *needed) {
  if (paragraph->letters[first].script == HB_SCRIPT_LATIN) return NULL;
  needed->count = 0;
  for (int i = first; i < end; i++) {
    uint32_t character = paragraph->characters[i];
    if (!is_unseen(character) && (script_of(character) != HB_SCRIPT_COMMON || is_mark(character)))
      ARRAY_PUSH(needed, character);
  }
  return needed->count ? fonts_find(fonts, needed->items, needed->count) : NULL;
}

/* For a character and what is attached to it. With no font that has it, the first of all draws its
 * blank box. */
static const Typeface *font_for_cluster(Fonts *fonts, Paragraph *paragraph, const Typeface *usual,
                                        const Characters *needed) {
  if (usual && typeface_has(usual, needed->items, needed->count)) return usual;
  const Typeface *found = fonts_find(fonts, needed->items, needed->count);
  if (found) return found;
  for (int i = 0; i < needed->count && !paragraph->missing; i++)
    if (!fonts_find(fonts, &needed->items[i], 1)) paragraph->missing = needed->items[i];
  found = fonts_find(fonts, needed->items, needed->count > 0);
  return found ? found : fonts_find(fonts, NULL, 0);
}

static void find_fonts(Fonts *fonts, Paragraph *paragraph) {
  Letter *letters = paragraph->letters;
  Characters needed = {0};
  const Typeface *usual = NULL;
  for (int first = 0, end = 0, stretch_end = 0; first < paragraph->count; first = end) {
    if (first == stretch_end) {
      while (stretch_end < paragraph->count && letters[stretch_end].script == letters[first].script)
        stretch_end++;
      usual = font_for_stretch(fonts, paragraph, first, stretch_end, &needed);
    }
    needed.count = 0;
    for (end = first; end < paragraph->count && (end == first || letters[end].is_attached); end++)
      if (!is_unseen(paragraph->characters[end])) ARRAY_PUSH(&needed, paragraph->characters[end]);
    const Typeface *typeface = font_for_cluster(fonts, paragraph, usual, &needed);
    for (int i = first; i < end; i++) letters[i].typeface = typeface;
  }
  ARRAY_FREE(&needed);
}

Paragraph paragraph_analyze(Fonts *fonts, const uint32_t *characters, int count) {
  Paragraph paragraph = {characters, count, NEW(Letter, count), NEW(FriBidiCharType, count),
                         .levels = NEW(FriBidiLevel, count)};
  find_directions(&paragraph);
  find_scripts(&paragraph);
  find_fonts(fonts, &paragraph);
  return paragraph;
}

void paragraph_order(Paragraph *paragraph, int first, int end, int *order) {
  for (int i = first; i < end; i++) order[i - first] = i;
  if (!fribidi_reorder_line(0, paragraph->types + first, end - first, 0, paragraph->direction,
                            paragraph->levels + first, NULL, order))
    memory_require(NULL);
}

void paragraph_free(Paragraph *paragraph) {
  free(paragraph->letters);
  free(paragraph->types);
  free(paragraph->levels);
  *paragraph = (Paragraph){0};
}
