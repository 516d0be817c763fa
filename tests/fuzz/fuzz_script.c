/* Each line of the input is typed in the console, in the sandbox. This reaches what the player
 * parses for Lua: values, modules' names and paths, formats, dates and messages. */
#include "fuzz.h"
#include "script/script.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Host host;
  fuzz_host_open(&host);
  limit_scripts(&host.sources.limits);
  World *world = load_world(&host, "tests/fuzz/console.json");
  REQUIRE(world && world_commit(world, &(Report){0}));
  Scripts *scripts = scripts_create(world, (ScriptOptions){.is_muted = true});
  char *lines = input_string(bytes, size), *rest = NULL;
  for (char *line = strtok_r(lines, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest)) {
    Text answer = {0};
    Report report = {0};
    REQUIRE(scripts_run_line(scripts, line, &answer, &report) != report_failed(&report));
    report_clear(&report);
    text_free(&answer);
  }
  scripts_hash(scripts);
  free(lines);
  scripts_destroy(scripts);
  world_destroy(world);
  fuzz_host_close(&host);
  return 0;
}
