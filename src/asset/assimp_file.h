/* Bytes in memory, as a file that assimp can read. */
#pragma once

#include "base/text.h"

struct aiFile;
struct aiFileIO;

/* Takes the bytes over. */
struct aiFile *assimp_file_open(Text bytes);
/* An aiFileCloseProc. */
void assimp_file_close(struct aiFileIO *io, struct aiFile *file);
