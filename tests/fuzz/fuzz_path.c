/* The input as the name of a file, in a scene and in a zip. Whatever a scene is let read must be,
 * by the system's own account, in its folder. */
#include "fuzz.h"
#include "io/file_kind.h"
#include "io/missing_file.h"
#include "pack/grove.h"

static const char *const FILES[] = {"in/a.lua", "in/sub/b.png", "out/c.lua", "inner/d.lua"};
static const char *const LINKS[][2] = {{"in/up", ".."},
                                       {"in/away", "../out"},
                                       {"in/deep", "sub"},
                                       {"in/loop", "loop"},
                                       {"out/back", "../in"}};
#define TOP "build/fuzz/path/files/"

static void make_files(void) {
  for (int i = 0; i < COUNT_OF(FILES); i++) {
    char *path = text_format(TOP "%s", FILES[i]);
    REQUIRE(file_write(path, "", 0, &(Report){0}));
    free(path);
  }
  for (int i = 0; i < COUNT_OF(LINKS); i++) {
    char *path = text_format(TOP "%s", LINKS[i][0]);
    REQUIRE(file_is_link(path) || symlink(LINKS[i][1], path) == 0);
    free(path);
  }
}

static bool is_under(const char *path, const char *folder) {
  size_t length = strlen(folder);
  return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

static void check_reach(const char *name) {
  static Reach reach;
  if (!reach.folders.count) make_files(), reach_add_folder(&reach, TOP "in");
  char *path = path_beside(TOP "in/scene.json", name), *real = path_real(path),
       *resolved = path_resolve(path);
  Verdict verdict = reach_judge(&reach, path);
  Report report = {0};
  REQUIRE(!real || strcmp(real, resolved) == 0);
  if (verdict.real) {
    char *opened = path_real(verdict.real);
    REQUIRE(!opened || is_under(opened, reach.folders.items[0]));
    REQUIRE(!real || (opened && strcmp(opened, real) == 0));
    free(missing_file_cause(TOP "in/scene.json", name));
    free(opened);
  } else {
    verdict_refuse(&verdict, path, NOWHERE, &report);
  }
  report_clear(&report);
  verdict_free(&verdict);
  free(path), free(real), free(resolved);
}

static void require_tidy(const char *name) {
  char *padded = text_format("/%s/", name), *again = archive_tidy_name(name);
  REQUIRE(!name[0] || (!strstr(padded, "//") && !strstr(padded, "/./") && !strstr(padded, "/../")));
  REQUIRE(again && strcmp(again, name) == 0);
  free(padded), free(again);
}

static void check_packed_name(const char *name) {
  char *tidy = archive_tidy_name(name);
  if (tidy) require_tidy(tidy);
  Grove grove = grove_create(TOP "in");
  char *location = grove_follow(&grove, grove.home, name), *packed = grove_name(&grove, location);
  require_tidy(packed);
  grove_free(&grove);
  free(tidy), free(location), free(packed);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  char *name = input_string(bytes, size);
  file_kind(name);
  check_reach(name);
  check_packed_name(name);
  free(name);
  return 0;
}
