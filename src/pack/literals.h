/* The strings in a file that may be names of other files, and changing them. */
#pragma once

#include "base/memory.h"
#include "base/text.h"
#include "io/file_kind.h"

typedef struct Literal {
  size_t start, end; /* In the text, with any quotes. */
  char *value;
} Literal;

/* A file that may name others. */
typedef struct Wording {
  FileKind kind;
  Text text;               /* As UTF-8. Of a GLB, only its JSON. */
  ARRAY(Literal) literals; /* In order. Only those with a slash or a backslash. */
} Wording;

/* A kind that names nothing has no text. */
Wording wording_read(FileKind kind, const Text *bytes);
/* Writes the literal `index` anew. Go from the last to the first. */
void wording_replace(Wording *wording, int index, const char *value);
/* Puts the text back into the bytes that it was read from. */
void wording_write(const Wording *wording, Text *bytes);
void wording_free(Wording *wording);

/* From the root or from a drive, on any system. */
bool name_is_absolute(const char *name);
