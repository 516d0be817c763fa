#include "asset/lettering.h"

#include "asset/typeset.h"
#include "base/vector.h"

#include <stb_truetype.h>

static const double LINE_HEIGHT = 1.3, BASELINE = 0.98; /* In sizes. */

/* In pixels down from the top of the first line. */
static int baseline_of(const Glyph *glyph, double size) {
  return (int)(lround((glyph->line * LINE_HEIGHT + BASELINE) * size) - lround(glyph->y));
}

/* How far marks and tails reach above the first line or below the last. */
static int overhang(const Typeset *typeset, double size, int height) {
  int most = 0;
  ARRAY_EACH (glyph, &typeset->glyphs) {
    float scale = typeface_scale(glyph->typeface, size);
    int top = 0, bottom = 0, baseline = baseline_of(glyph, size);
    stbtt_GetGlyphBitmapBox(typeface_outlines(glyph->typeface), glyph->index, scale, scale, NULL,
                            &top, NULL, &bottom);
    most = (int)fmax(most, fmax(-(baseline + top), baseline + bottom - height));
  }
  return most;
}

static void paint(Coverage *coverage, const Glyph *glyph, double size, double x, int baseline) {
  int width = 0, height = 0, left = 0, top = 0;
  if (x > coverage->width || baseline > 2 * coverage->height) return;
  float scale = typeface_scale(glyph->typeface, size);
  unsigned char *ink = stbtt_GetGlyphBitmapSubpixel(typeface_outlines(glyph->typeface), scale,
                                                    scale, (float)(x - floor(x)), 0, glyph->index,
                                                    &width, &height, &left, &top);
  for (int i = 0; ink && i < width * height; i++) {
    int column = (int)floor(x) + left + i % width, row = baseline + top + i / width;
    if (column < 0 || column >= coverage->width || row < 0 || row >= coverage->height) continue;
    unsigned char *pixel = &coverage->pixels[row * coverage->width + column];
    *pixel = (unsigned char)clamp_int(*pixel + ink[i], 0, 255);
  }
  stbtt_FreeBitmap(ink, NULL);
}

Coverage lettering_draw(Fonts *fonts, const Lettering *lettering) {
  fonts_prefer(fonts, lettering->family);
  if (!fonts_find(fonts, NULL, 0)) return (Coverage){0};
  double size = lettering->size, widest = 0;
  Typeset typeset = typeset_text(fonts, lettering->text, size, lettering->width,
                                 (int)(lettering->most_side / (LINE_HEIGHT * size)) + 1);
  ARRAY_EACH (width, &typeset.widths) widest = fmax(widest, *width);
  int height = (int)ceil(typeset.widths.count * LINE_HEIGHT * size),
      above = lettering->margin + overhang(&typeset, size, height);
  Coverage coverage = {(int)fmin(ceil(widest) + 2 * lettering->margin + 1, lettering->most_side),
                       (int)fmin(height + 2 * above, lettering->most_side), NULL, typeset.missing};
  coverage.pixels = NEW(unsigned char, coverage.width *coverage.height);
  ARRAY_EACH (glyph, &typeset.glyphs) {
    double spare = widest - typeset.widths.items[glyph->line];
    paint(&coverage, glyph, size, lettering->margin + glyph->x + spare * lettering->align,
          above + baseline_of(glyph, size));
  }
  typeset_free(&typeset);
  return coverage;
}
