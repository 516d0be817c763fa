#include "asset/fonts.h"

#include "base/random.h"
#include "io/file.h"

#include <fontconfig/fontconfig.h>
#include <hb.h>
#include <stb_truetype.h>

enum { MOST_FONT_BYTES = 128 << 20 };

struct Typeface {
  char *path;
  int index;
  Text bytes;
  stbtt_fontinfo outlines;
  hb_font_t *shaper; /* NULL if the font cannot be drawn. */
};

struct Fonts {
  FcConfig *config;
  FcFontSet *ranked;
  ARRAY(Typeface *) opened;
};

Fonts *fonts_create(void) {
  Fonts *fonts = NEW(Fonts, 1);
  fonts->config = FcInitLoadConfigAndFonts();
  return fonts;
}

void fonts_destroy(Fonts *fonts) {
  if (!fonts) return;
  ARRAY_EACH (each, &fonts->opened) {
    hb_font_destroy((*each)->shaper);
    free((*each)->path);
    text_free(&(*each)->bytes);
    free(*each);
  }
  ARRAY_FREE(&fonts->opened);
  if (fonts->ranked) FcFontSetDestroy(fonts->ranked);
  if (fonts->config) FcConfigDestroy(fonts->config);
  free(fonts);
}

void fonts_prefer(Fonts *fonts, const char *family) {
  if (fonts->ranked) FcFontSetDestroy(fonts->ranked);
  fonts->ranked = NULL;
  FcPattern *wanted = fonts->config ? FcNameParse((const FcChar8 *)family) : NULL;
  if (!wanted) return;
  FcConfigSubstitute(fonts->config, wanted, FcMatchPattern);
  FcDefaultSubstitute(wanted);
  fonts->ranked = FcFontSort(fonts->config, wanted, FcTrue, NULL, &(FcResult){FcResultMatch});
  FcPatternDestroy(wanted);
}

static void load(Typeface *typeface) {
  Report ignored = {0};
  bool read = file_read(typeface->path, MOST_FONT_BYTES, &typeface->bytes, &ignored);
  report_clear(&ignored);
  const unsigned char *bytes = (const unsigned char *)typeface->bytes.data;
  int offset = read ? stbtt_GetFontOffsetForIndex(bytes, typeface->index) : -1;
  if (offset < 0 || !stbtt_InitFont(&typeface->outlines, bytes, offset)) return;
  hb_blob_t *blob = hb_blob_create(typeface->bytes.data, (unsigned)typeface->bytes.length,
                                   HB_MEMORY_MODE_READONLY, NULL, NULL);
  hb_face_t *face = hb_face_create(blob, (unsigned)typeface->index);
  typeface->shaper = hb_font_create(face);
  hb_face_destroy(face);
  hb_blob_destroy(blob);
}

static const Typeface *open_font(Fonts *fonts, const FcPattern *font) {
  FcChar8 *path = NULL;
  int index = 0;
  if (FcPatternGetString(font, FC_FILE, 0, &path) != FcResultMatch) return NULL;
  FcPatternGetInteger(font, FC_INDEX, 0, &index);
  index &= 0xFFFF; /* The high bits pick an instance of a variable font. */
  ARRAY_EACH (known, &fonts->opened) {
    if ((*known)->index == index && strcmp((*known)->path, (const char *)path) == 0)
      return (*known)->shaper ? *known : NULL;
  }
  Typeface *typeface = NEW(Typeface, 1);
  typeface->path = memory_string((const char *)path), typeface->index = index;
  ARRAY_PUSH(&fonts->opened, typeface);
  load(typeface);
  return typeface->shaper ? typeface : NULL;
}

const Typeface *fonts_find(Fonts *fonts, const uint32_t *characters, int count) {
  for (int i = 0; fonts->ranked && i < fonts->ranked->nfont; i++) {
    FcCharSet *set = NULL;
    if (FcPatternGetCharSet(fonts->ranked->fonts[i], FC_CHARSET, 0, &set) != FcResultMatch)
      continue;
    int found = 0;
    while (found < count && FcCharSetHasChar(set, characters[found])) found++;
    const Typeface *typeface = found == count ? open_font(fonts, fonts->ranked->fonts[i]) : NULL;
    if (typeface) return typeface;
  }
  return NULL;
}

bool typeface_has(const Typeface *typeface, const uint32_t *characters, int count) {
  for (int i = 0; i < count; i++)
    if (!hb_font_get_nominal_glyph(typeface->shaper, characters[i], &(hb_codepoint_t){0}))
      return false;
  return true;
}

hb_font_t *typeface_shaper(const Typeface *typeface) { return typeface->shaper; }

const stbtt_fontinfo *typeface_outlines(const Typeface *typeface) { return &typeface->outlines; }

float typeface_scale(const Typeface *typeface, double size) {
  return stbtt_ScaleForMappingEmToPixels(&typeface->outlines, (float)size);
}

bool fonts_is_font_file(const char *path) {
  unsigned char start[16];
  FILE *file = file_is_regular(path) ? fopen(path, "rb") : NULL;
  bool is_font =
      file && fread(start, sizeof start, 1, file) == 1 && stbtt_GetNumberOfFonts(start) > 0;
  if (file) fclose(file);
  return is_font;
}

uint64_t fonts_hash_all(void) {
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
