#include "io/file_kind.h"

#include "base/memory.h"
#include "base/text.h"

FileKind file_kind(const char *name) {
  static const struct {
    FileKind kind;
    const char *endings[16];
  } KINDS[] = {{KIND_IMAGE,
                {".png", ".jpg", ".jpeg", ".webp", ".tga", ".bmp", ".gif", ".pgm", ".ppm", ".pnm",
                 ".hdr", ".exr", ".r16", ".raw"}},
               {KIND_OBJ, {".obj"}},
               {KIND_GLTF, {".gltf"}},
               {KIND_GLB, {".glb"}},
               {KIND_SHADER, {".glsl", ".frag", ".fs", ".fsh"}},
               {KIND_MTL, {".mtl"}},
               {KIND_BUFFER, {".bin"}},
               {KIND_SCRIPT, {".lua"}},
               {KIND_SCENE, {".json"}}};
  for (int i = 0; i < COUNT_OF(KINDS); i++)
    for (const char *const *ending = KINDS[i].endings; *ending; ending++)
      if (text_ends_with(name, *ending)) return KINDS[i].kind;
  return KIND_UNKNOWN;
}
