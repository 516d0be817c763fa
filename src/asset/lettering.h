/* UTF-8 text as a picture, in the system's fonts. fontconfig finds a font that has each character,
 * and stb_truetype draws it. Scenes name families and never font files, because stb_truetype must
 * not be given a stranger's. */
#pragma once

#include "base/report.h"

#include <stdint.h>

typedef struct Fonts Fonts;

typedef struct Lettering {
  const char *text, *family;
  double size;  /* Of the letters, in pixels. */
  double width; /* Lines wrap, at spaces where they can, to fit this many pixels. */
  double align; /* From 0 for the left to 1 for the right. */
  int margin;   /* Blank pixels round the result. */
} Lettering;

typedef struct Coverage {
  int width, height;
  unsigned char *pixels; /* Top row first, for the caller to free. */
} Coverage;

Fonts *fonts_create(void);
void fonts_destroy(Fonts *fonts);
/* The pixels are NULL if the system has no font at all. The picture is cut off at 4096 pixels a
 * side. */
Coverage lettering_draw(Fonts *fonts, const Lettering *lettering);

/* Whether the file starts as a font does that text could be drawn in. */
bool lettering_is_font(const char *path);
/* Changes when one of the system's fonts is added, removed or replaced. Never 0. */
uint64_t lettering_hash_fonts(void);
