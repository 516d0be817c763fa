/* A folder of files for one test, which serves as the data folder too. */
#pragma once

#include "base/sources.h"
#include "unit.h"

#include <ftw.h>

static inline void scratch_open(Sources *sources) {
  const char *parent = getenv("TMPDIR");
  char *folder = text_format("%s/eelgrass-XXXXXX", parent ? parent : "/tmp");
  CHECK(mkdtemp(folder), "cannot make %s", folder);
  sources_init(sources, folder);
  free(folder);
}

/* The path lasts as long as `sources`. */
static inline const char *scratch_write(Sources *sources, const char *name, const char *text) {
  char *path = text_format("%s/%s", sources->data_folder, name);
  Report report = {0};
  CHECK(file_write(path, text, strlen(text), &report), "cannot write %s", path);
  const char *kept = sources_intern(sources, path);
  free(path);
  return kept;
}

static inline int scratch_remove(const char *path, const struct stat *status, int kind,
                                 struct FTW *walk) {
  (void)status, (void)kind, (void)walk;
  return remove(path);
}

static inline void scratch_close(Sources *sources) {
  assert_int_equal(nftw(sources->data_folder, scratch_remove, 8, FTW_DEPTH | FTW_PHYS), 0);
  sources_free(sources);
}
