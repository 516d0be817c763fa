/* Each line of the input is one --set, on a scene whose objects are named after their types. */
#include "cli/options.h"
#include "fuzz.h"

enum { MOST_SETS = 8 };

/* Holds only the objects that are named, so that a run is quick. */
static void describe_scene(const Options *options, TypeList types, Text *scene) {
  text_put(scene, "{\"version\": 1, \"objects\": {");
  for (int i = 0; i < types.count; i++) {
    const char *name = types.items[i]->name;
    bool named = false;
    ARRAY_EACH (override, &options->overrides) named |= strcmp(override->object, name) == 0;
    if (named) text_printf(scene, "\"%s\": {\"type\": \"%s\"},", name, name);
  }
  text_put(scene, "}}");
}

static void play(const Options *options) {
  Host host;
  fuzz_host_open(&host);
  host.overrides = options->overrides.items, host.override_count = options->overrides.count;
  Text scene = {0};
  describe_scene(options, host.types, &scene);
  InputFile file = input_file_open(scene.data, scene.length);
  World *world = load_world(&host, file.path);
  if (world) play_briefly(world);
  world_destroy(world);
  fclose(file.stream);
  text_free(&scene);
  fuzz_host_close(&host);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Text lines = {0};
  text_add(&lines, (const char *)bytes, size);
  char *arguments[1 + 2 * MOST_SETS] = {"player"}, *rest = NULL;
  int count = 1;
  for (char *line = strtok_r(lines.data, "\n", &rest); line && count < COUNT_OF(arguments);
       line = strtok_r(NULL, "\n", &rest))
    arguments[count++] = SET_OPTION, arguments[count++] = line;

  Options options;
  Report report = {0};
  bool parsed = options_parse(&options, count, arguments, &report);
  REQUIRE(parsed != report_failed(&report));
  if (parsed) play(&options);
  report_clear(&report);
  options_free(&options);
  text_free(&lines);
  return 0;
}
