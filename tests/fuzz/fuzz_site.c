/* The input as the record in a folder that --publish writes to. It may have a file removed only
 * inside that folder. In it, @ stands for the hash of the files here, which no other file has. */
#include "base/random.h"
#include "fuzz.h"
#include "pack/site_folder.h"

#include <inttypes.h>

#define TOP "build/fuzz/site/files"

static const char WORDS[] = "A file of the fuzzer's.";

static void write_record(const char *input) {
  Text record = {0};
  text_put(&record, "The files that Eelgrass has published here, and may replace:\n");
  for (; *input; input++) {
    if (*input == '@')
      text_printf(&record, "%016" PRIx64, hash_bytes(0, WORDS, strlen(WORDS)));
    else
      text_add(&record, input, 1);
  }
  free(put_file(TOP "/site", ".eelgrass-site", record.data, record.length));
  text_free(&record);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  static const char *const files[] = {TOP "/mine", TOP "/site/old", TOP "/site/data/old"};
  for (int i = 0; i < COUNT_OF(files); i++)
    REQUIRE(file_exists(files[i]) || file_write(files[i], WORDS, strlen(WORDS), &(Report){0}));
  REQUIRE(file_is_link(TOP "/site/up") || symlink("..", TOP "/site/up") == 0);
  char *input = input_string(bytes, size);
  write_record(input);

  Sources sources;
  Keeper keeper;
  Report report = {0};
  Options options = {.publish = TOP "/site"};
  sources_init(&sources, ".");
  REQUIRE(keeper_init(&keeper, &options, &sources, &report));
  REQUIRE(site_folder_write(options.publish, &(SiteFiles){0}, &keeper, &report));
  REQUIRE(file_exists(files[0]) && file_is_link(TOP "/site/up"));
  keeper_free(&keeper);
  sources_free(&sources);
  free(input);
  return 0;
}
