#include "asset/assimp_file.h"

#include "base/memory.h"

#include <assimp/cfileio.h>

typedef struct OpenFile {
  struct aiFile file;
  Text bytes;
  size_t at;
} OpenFile;

static size_t read_file(struct aiFile *file, char *to, size_t size, size_t count) {
  OpenFile *open = (OpenFile *)file;
  size_t left = size ? (open->bytes.length - open->at) / size : 0;
  count = count < left ? count : left;
  memcpy(to, open->bytes.data + open->at, count * size);
  open->at += count * size;
  return count;
}

static size_t tell_file(struct aiFile *file) { return ((OpenFile *)file)->at; }
static size_t size_of_file(struct aiFile *file) { return ((OpenFile *)file)->bytes.length; }

/* An offset from the end is negative, and wraps round. */
static enum aiReturn seek_file(struct aiFile *file, size_t offset, enum aiOrigin origin) {
  OpenFile *open = (OpenFile *)file;
  size_t at = offset + (origin == aiOrigin_SET   ? 0
                        : origin == aiOrigin_CUR ? open->at
                                                 : open->bytes.length);
  if (at > open->bytes.length) return aiReturn_FAILURE;
  open->at = at;
  return aiReturn_SUCCESS;
}

struct aiFile *assimp_file_open(Text bytes) {
  OpenFile *open = NEW(OpenFile, 1);
  open->file = (struct aiFile){.ReadProc = read_file,
                               .TellProc = tell_file,
                               .FileSizeProc = size_of_file,
                               .SeekProc = seek_file};
  open->bytes = bytes;
  return &open->file;
}

void assimp_file_close(struct aiFileIO *io, struct aiFile *file) {
  (void)io;
  text_free(&((OpenFile *)file)->bytes);
  free(file);
}
