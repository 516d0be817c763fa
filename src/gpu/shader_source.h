/* GLSL with #include. Each file is included once, and every line of the result remembers where it
 * came from, so that a driver's error can name the real file and line. It needs no OpenGL. */
#pragma once

#include "io/sources.h"

typedef struct MemoFile {
  const char *path; /* Interned. */
  char *text;
  size_t bytes, lines;
  ARRAY(const char *) includes; /* Where each of its #include lines led, in order. */
} MemoFile;

/* The player's own GLSL files as one load has read them. Most programs include the same ones. */
typedef ARRAY(MemoFile *) ShaderMemo;

typedef struct ShaderSource {
  ShaderMemo *memo; /* Or NULL. */
  Text text;
  ARRAY(Place) lines;
  ARRAY(const char *) files;
} ShaderSource;

/* Starts the source with its #version, that of OpenGL ES if `is_embedded`, and a #define for each
 * word of `defines`: NAME or NAME=VALUE. */
void shader_source_begin(ShaderSource *source, bool is_embedded, const char *defines);
/* Appends a file. An include is looked for beside the file that names it, then in the data folder's
 * shaders/. */
bool shader_source_add(ShaderSource *source, Sources *sources, const char *path, Report *report);
void shader_source_free(ShaderSource *source);
void shader_memo_free(ShaderMemo *memo);
