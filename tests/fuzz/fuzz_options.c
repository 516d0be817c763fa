/* Each line of the input is one word of a command line, which is only read, and never run. */
#include "cli/options.h"
#include "cli/output.h"
#include "fuzz.h"

enum { MOST_WORDS = 24 };

static void check_output(const char *name, int64_t frame) {
  char *path = output_path(name, frame), *next = output_path(name, frame + 1),
       *notes = output_map_notes(name);
  REQUIRE(output_is_numbered(name) == (strcmp(path, next) != 0));
  REQUIRE(output_format(path) == output_format(name));
  REQUIRE(text_ends_with(notes, ".json") && strcmp(notes, path) != 0);
  free(path), free(next), free(notes);
}

static void check(const Options *options) {
  FrameRange range = options_frames(options);
  REQUIRE(range.first >= 0 && range.count >= 0 && options_fade_frames(options) <= range.count);
  REQUIRE(options->width > 0 && options->height > 0 && options->fps > 0 && options->samples > 0);
  REQUIRE(!(options->headless && options->no_render));
  REQUIRE(isfinite(options->square_side + options->square_center.x + options->square_center.y));
  for (Limit limit = 0; limit < LIMIT_KINDS; limit++) REQUIRE(options->limits.most[limit] > 0);
  if (options->output) check_output(options->output, range.first);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  char *lines = input_string(bytes, size), *rest = lines, *words[MOST_WORDS] = {"player"};
  int count = 1;
  for (; rest && count < MOST_WORDS; count++) {
    words[count] = rest;
    if ((rest = strchr(rest, '\n'))) *rest++ = '\0';
  }
  Options options;
  Report report = {0};
  bool parsed = options_parse(&options, count, words, &report);
  REQUIRE(parsed != report_failed(&report));
  if (parsed) check(&options);
  report_clear(&report);
  options_free(&options);
  free(lines);
  return 0;
}
