/* Rewrites a program so that it reads each uniform once, at the start of its vertex shader, and
 * hands the fragment shader its share as flat inputs.
 *
 * Older llvmpipe fetches a uniform lane by lane in a fragment shader, and inside any branch. Ten
 * such numbers cost as much as a filtered texture read, whereas a flat input is free. The values,
 * and so the picture, are the same. It needs no OpenGL. */
#pragma once

#include "base/text.h"

typedef struct Relay {
  Text vertex, fragment; /* The program's own, reading copies of their uniforms. */
  Text sender;           /* A second vertex shader, whose main makes the copies. */
} Relay;

/* The sources have no comments. Only the first `own_length` bytes of `fragment` are changed.
 * Floats, vectors, matrices and short arrays of those are copied, if they are uniforms with a line
 * to themselves or members of a named std140 block. The linker drops those that go unread. */
Relay relay_create(const char *vertex, const char *fragment, size_t own_length);
void relay_free(Relay *relay);
