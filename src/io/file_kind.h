/* What a file is to the player, by the ending of its name. */
#pragma once

#include <stdbool.h>

typedef enum FileKind {
  KIND_UNKNOWN,
  /* What a parameter can name. */
  KIND_IMAGE,
  KIND_OBJ,
  KIND_GLTF,
  KIND_GLB,
  KIND_SHADER,
  /* The rest. */
  KIND_MTL,
  KIND_BUFFER,
  KIND_SCRIPT,
  KIND_SCENE
} FileKind;

FileKind file_kind(const char *name);

static inline bool kind_is_nameable(FileKind kind) {
  return kind >= KIND_IMAGE && kind <= KIND_SHADER;
}
static inline bool kind_is_mesh(FileKind kind) { return kind >= KIND_OBJ && kind <= KIND_GLB; }
