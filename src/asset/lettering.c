#include "asset/lettering.h"

#include "base/random.h"
#include "base/vector.h"
#include "io/file.h"

#include <fontconfig/fontconfig.h>
#include <stb_truetype.h>

enum { LARGEST_SIDE = 4096, MOST_FONT_BYTES = 128 << 20 };
static const double LINE_HEIGHT = 1.3, BASELINE = 0.98; /* In sizes. */

typedef struct Face {
  char *path;
  int index;
  Text bytes;
  stbtt_fontinfo info;
  bool usable;
} Face;

struct Fonts {
  FcConfig *config;
  ARRAY(Face *) faces;
};

Fonts *fonts_create(void) {
  Fonts *fonts = NEW(Fonts, 1);
  fonts->config = FcInitLoadConfigAndFonts();
  return fonts;
}

void fonts_destroy(Fonts *fonts) {
  if (!fonts) return;
  ARRAY_EACH (face, &fonts->faces) {
    free((*face)->path);
    text_free(&(*face)->bytes);
    free(*face);
  }
  ARRAY_FREE(&fonts->faces);
  if (fonts->config) FcConfigDestroy(fonts->config);
  free(fonts);
}

static const Face *open_face(Fonts *fonts, const FcPattern *font) {
  FcChar8 *path = NULL;
  int index = 0;
  if (FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch) return NULL;
  FcPatternGetInteger(font, FC_INDEX, 0, &index);
  index &= 0xFFFF; /* The high bits pick an instance of a variable font. */
  ARRAY_EACH (known, &fonts->faces) {
    if ((*known)->index == index && strcmp((*known)->path, (const char *)path) == 0)
      return (*known)->usable ? *known : NULL;
  }
  Face *face = NEW(Face, 1);
  face->path = memory_string((const char *)path), face->index = index;
  ARRAY_PUSH(&fonts->faces, face);
  Report ignored = {0};
  int offset = file_read(face->path, MOST_FONT_BYTES, &face->bytes, &ignored)
                   ? stbtt_GetFontOffsetForIndex((unsigned char *)face->bytes.data, index)
                   : -1;
  report_clear(&ignored);
  face->usable =
      offset >= 0 && stbtt_InitFont(&face->info, (unsigned char *)face->bytes.data, offset);
  return face->usable ? face : NULL;
}

/* The first of the ranked fonts that has the character, or else the first of all, for its blank
 * box. */
static const Face *face_for(Fonts *fonts, const FcFontSet *ranked, FcChar32 character) {
  for (int pass = 0; ranked && pass < 2; pass++) {
    for (int i = 0; i < ranked->nfont; i++) {
      FcCharSet *characters = NULL;
      bool has_it =
          FcPatternGetCharSet(ranked->fonts[i], FC_CHARSET, 0, &characters) == FcResultMatch &&
          FcCharSetHasChar(characters, character);
      const Face *face = has_it || pass ? open_face(fonts, ranked->fonts[i]) : NULL;
      if (face) return face;
    }
  }
  return NULL;
}

static FcFontSet *rank_fonts(const Fonts *fonts, const char *family) {
  FcPattern *wanted = fonts->config ? FcNameParse((const FcChar8 *)family) : NULL;
  if (!wanted) return NULL;
  FcConfigSubstitute(fonts->config, wanted, FcMatchPattern);
  FcDefaultSubstitute(wanted);
  FcFontSet *ranked = FcFontSort(fonts->config, wanted, FcTrue, NULL, &(FcResult){FcResultMatch});
  FcPatternDestroy(wanted);
  return ranked;
}

typedef struct Glyph {
  const Face *face;
  int character, line;
  float scale;
  double x, end;
} Glyph;

typedef ARRAY(Glyph) Glyphs;

/* Moves the glyphs from `first` on to the start of the next line. */
static void break_line(Glyphs *glyphs, int first) {
  double shift = glyphs->items[first].x;
  for (Glyph *glyph = glyphs->items + first; glyph < glyphs->items + glyphs->count; glyph++)
    glyph->x -= shift, glyph->end -= shift, glyph->line++;
}

static void lay_out(Fonts *fonts, const FcFontSet *ranked, const Lettering *lettering,
                    Glyphs *glyphs) {
  int word = 0, line = 0, left = (int)strlen(lettering->text);
  double x = 0;
  for (const char *at = lettering->text; left > 0;) {
    FcChar32 character = 0;
    int length = FcUtf8ToUcs4((const FcChar8 *)at, &character, left);
    if (length <= 0) character = 0xFFFD, length = 1;
    at += length, left -= length;
    if (character == '\n') x = 0, line++, word = glyphs->count;
    const Face *face = character >= ' ' ? face_for(fonts, ranked, character) : NULL;
    if (!face) continue;

    Glyph glyph = {face, (int)character,
                   line, stbtt_ScaleForMappingEmToPixels(&face->info, (float)lettering->size),
                   x,    0};
    int advance = 0;
    stbtt_GetCodepointHMetrics(&face->info, glyph.character, &advance, NULL);
    const Glyph *previous = x > 0 && glyphs->items ? &glyphs->items[glyphs->count - 1] : NULL;
    if (previous && previous->face == face)
      glyph.x += (double)glyph.scale *
                 stbtt_GetCodepointKernAdvance(&face->info, previous->character, glyph.character);
    glyph.end = glyph.x + (double)glyph.scale * advance;
    ARRAY_PUSH(glyphs, glyph);
    if (character == ' ')
      word = glyphs->count;
    else if (glyph.end > lettering->width && glyphs->items[word].x > 0)
      break_line(glyphs, word), line++;
    else if (glyph.end > lettering->width && glyph.x > 0)
      word = glyphs->count - 1, break_line(glyphs, word), line++;
    x = glyphs->items[glyphs->count - 1].end;
  }
}

static void paint(Coverage *coverage, const Glyph *glyph, double x, int baseline) {
  int width = 0, height = 0, left = 0, top = 0;
  if (x > coverage->width || baseline > 2 * coverage->height) return;
  unsigned char *ink = stbtt_GetCodepointBitmapSubpixel(
      &glyph->face->info, glyph->scale, glyph->scale, (float)(x - floor(x)), 0, glyph->character,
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
  FcFontSet *ranked = rank_fonts(fonts, lettering->family);
  Glyphs glyphs = {0};
  lay_out(fonts, ranked, lettering, &glyphs);
  int lines = glyphs.count ? glyphs.items[glyphs.count - 1].line + 1 : 1;
  double *widths = NEW(double, lines), widest = 0;
  ARRAY_EACH (glyph, &glyphs) {
    if (glyph->character != ' ') widest = fmax(widest, widths[glyph->line] = glyph->end);
  }
  Coverage coverage = {
      (int)fmin(ceil(widest) + 2 * lettering->margin + 1, LARGEST_SIDE),
      (int)fmin(ceil(lines * LINE_HEIGHT * lettering->size) + 2 * lettering->margin, LARGEST_SIDE),
      NULL};
  if (face_for(fonts, ranked, ' '))
    coverage.pixels = NEW(unsigned char, coverage.width *coverage.height);
  for (int i = 0; coverage.pixels && i < glyphs.count; i++) {
    const Glyph *glyph = &glyphs.items[i];
    paint(&coverage, glyph,
          lettering->margin + glyph->x + (widest - widths[glyph->line]) * lettering->align,
          lettering->margin +
              (int)lround((glyph->line * LINE_HEIGHT + BASELINE) * lettering->size));
  }
  free(widths);
  ARRAY_FREE(&glyphs);
  if (ranked) FcFontSetDestroy(ranked);
  return coverage;
}

bool lettering_is_font(const char *path) {
  unsigned char start[16];
  FILE *file = file_is_regular(path) ? fopen(path, "rb") : NULL;
  bool is_font =
      file && fread(start, sizeof start, 1, file) == 1 && stbtt_GetNumberOfFonts(start) > 0;
  if (file) fclose(file);
  return is_font;
}

uint64_t lettering_hash_fonts(void) {
  Fonts *fonts = fonts_create();
  const FcFontSet *all = fonts->config ? FcConfigGetFonts(fonts->config, FcSetSystem) : NULL;
  uint64_t sum = 0;
  for (int i = 0; all && i < all->nfont; i++) {
    FcChar8 *path = NULL;
    if (FcPatternGetString(all->fonts[i], FC_FILE, 0, &path) != FcResultMatch) continue;
    FileStamp stamp = file_stamp((const char *)path);
    sum += hash_add(hash_string((uint64_t)stamp.size, path_name((const char *)path)),
                    (uint64_t)stamp.modified_ns);
  }
  fonts_destroy(fonts);
  return sum | 1;
}
