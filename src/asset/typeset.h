/* Text as glyphs in lines. */
#pragma once

#include "asset/fonts.h"
#include "base/memory.h"

typedef struct Glyph {
  const Typeface *typeface;
  int index; /* In its font. */
  int line;
  double x, y; /* In pixels, from the line's left end and up from its baseline. */
} Glyph;

typedef struct Typeset {
  ARRAY(Glyph) glyphs;
  ARRAY(double) widths; /* Of each line. */
  uint32_t missing;     /* The first character that no font has, or 0. */
} Typeset;

/* Lines wrap to `width`, and those after `most_lines` are left out. There must be a font. */
Typeset typeset_text(Fonts *fonts, const char *text, double size, double width, int most_lines);
void typeset_free(Typeset *typeset);
