#include "asset/font_list.h"

#include "io/file.h"

#include <fontconfig/fontconfig.h>

struct FontList {
  FcConfig *config;
  FcFontSet *ranked;
};

/* One file at a time, because a whole folder would leave a cache in the user's home. */
FontList *font_list_create(const char *own_folder) {
  FontList *list = NEW(FontList, 1);
  list->config = FcInitLoadConfigAndFonts();
  Strings names = file_list(own_folder, ".ttf");
  for (int i = 0; list->config && i < names.count; i++) {
    char *path = text_format("%s/%s", own_folder, names.items[i]);
    FcConfigAppFontAddFile(list->config, (const FcChar8 *)path);
    free(path);
  }
  strings_free(&names);
  return list;
}

void font_list_destroy(FontList *list) {
  if (list->ranked) FcFontSetDestroy(list->ranked);
  if (list->config) FcConfigDestroy(list->config);
  free(list);
}

void font_list_prefer(FontList *list, const char *pattern) {
  if (list->ranked) FcFontSetDestroy(list->ranked);
  list->ranked = NULL;
  if (!list->config) return;
  FcPattern *wanted = FcNameParse((const FcChar8 *)pattern);
  if (!wanted) wanted = FcNameParse((const FcChar8 *)USUAL_FAMILY); /* As for an unknown name. */
  if (!wanted) return;
  FcConfigSubstitute(list->config, wanted, FcMatchPattern);
  FcDefaultSubstitute(wanted);
  list->ranked = FcFontSort(list->config, wanted, FcTrue, NULL, &(FcResult){FcResultMatch});
  FcPatternDestroy(wanted);
}

static const char *path_of(const FcPattern *font) {
  FcChar8 *path = NULL;
  return FcPatternGetString(font, FC_FILE, 0, &path) == FcResultMatch ? (const char *)path : NULL;
}

static bool has_all(const FcPattern *font, const uint32_t *characters, int count) {
  FcCharSet *set = NULL;
  bool has = FcPatternGetCharSet(font, FC_CHARSET, 0, &set) == FcResultMatch;
  for (int i = 0; has && i < count; i++) has = FcCharSetHasChar(set, characters[i]);
  return has;
}

bool font_list_next(FontList *list, int *rank, const uint32_t *characters, int count,
                    FontFile *file) {
  while (list->ranked && *rank < list->ranked->nfont) {
    const FcPattern *font = list->ranked->fonts[(*rank)++];
    *file = (FontFile){path_of(font), 0};
    FcPatternGetInteger(font, FC_INDEX, 0, &file->index);
    file->index &= 0xFFFF; /* The high bits pick an instance of a variable font. */
    if (file->path && has_all(font, characters, count)) return true;
  }
  return false;
}

Strings font_list_paths(FontList *list) {
  Strings paths = {0};
  for (FcSetName set = FcSetSystem; list->config && set <= FcSetApplication; set++) {
    const FcFontSet *all = FcConfigGetFonts(list->config, set);
    for (int i = 0; all && i < all->nfont; i++)
      if (path_of(all->fonts[i])) ARRAY_PUSH(&paths, memory_string(path_of(all->fonts[i])));
  }
  return paths;
}
