/* A paragraph, with what decides how each of its characters is set: its direction by Unicode's
 * bidirectional algorithm (UAX 9), its script, and its font. */
#pragma once

#include "asset/fonts.h"

typedef struct Letter {
  const Typeface *typeface;
  uint32_t script;  /* As HarfBuzz numbers it. A space or a sign has that of the letters by it. */
  bool is_attached; /* To the character before, as a mark is. No line breaks between them. */
} Letter;

typedef struct Paragraph {
  const uint32_t *characters;
  int count;
  Letter *letters;
  uint32_t *types, direction; /* As FriBidi numbers them. */
  signed char *levels;        /* An odd one runs from right to left. */
  uint32_t missing;           /* The first character that no font has, or 0. */
} Paragraph;

/* There must be at least one font, and one character. */
Paragraph paragraph_analyze(Fonts *fonts, const uint32_t *characters, int count);
/* Fills `order` with the indices of a line's characters, from left to right. */
void paragraph_order(Paragraph *paragraph, int first, int end, int *order);
void paragraph_free(Paragraph *paragraph);
