/* UTF-8 text as a picture, in the system's fonts. */
#pragma once

#include "asset/fonts.h"

typedef struct Lettering {
  const char *text, *family;
  double size;   /* Of the letters, in pixels. */
  double width;  /* Lines wrap, at spaces where they can, to fit this many pixels. */
  double align;  /* From 0 for the left to 1 for the right. */
  int margin;    /* Blank pixels round the result. */
  int most_side; /* The result is cut off at so many pixels. */
} Lettering;

typedef struct Coverage {
  int width, height;
  unsigned char *pixels; /* Top row first, for the caller to free. */
  uint32_t missing;      /* The first character that no font has, or 0. */
} Coverage;

/* The pixels are NULL if the system has no font at all. */
Coverage lettering_draw(Fonts *fonts, const Lettering *lettering);
