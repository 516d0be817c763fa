/* A recording is either refused with a reason, or can be written again without loss and acted out.
 */
#include "fuzz.h"
#include "replay/recording.h"

static const char SCENE[] = "tests/frozen/recording-1/scene.json";

static Text written(const Recording *recording) {
  Text text = {0};
  Written rows = {0};
  recording_write_head(&recording->setup, &recording->tape, SCENE, &text);
  recording_write_rows(&recording->tape, &rows, &text);
  recording_write_tail(&recording->tape, rows, &text);
  return text;
}

static void check_round_trip(const Recording *recording) {
  Recording again;
  Text first = written(recording);
  REQUIRE(recording_parse(&again, "again", first.data, first.length, &(Report){0}));
  Text second = written(&again);
  REQUIRE(again.tape.actions.count == recording->tape.actions.count &&
          strcmp(first.data, second.data) == 0);
  text_free(&first);
  text_free(&second);
  recording_free(&again);
}

/* All but what needs scripts. */
static void act_out(const Recording *recording) {
  Host host;
  Report report = {0};
  fuzz_host_open(&host);
  host.overrides = recording->setup.overrides.items;
  host.override_count = recording->setup.overrides.count;
  World *world = load_world(&host, SCENE);
  ARRAY_EACH (action, &recording->tape.actions) {
    World *amended = action->kind == ACTION_AMEND || action->kind == ACTION_AMENDED
                         ? load_amended(&host, SCENE, &action->value)
                         : NULL;
    if (amended) world_destroy(world), world = amended;
    if (world && action->kind == ACTION_INPUT)
      input_apply(&world->input, &action->input, recording->tape.aspect);
    if (world && action->kind >= ACTION_KEEP && action->kind <= ACTION_COMMIT)
      action_tune(action, world, SCENE, &report);
  }
  if (world) {
    world_commit(world, &report);
    play_briefly(world);
  }
  report_clear(&report);
  world_destroy(world);
  fuzz_host_close(&host);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  Text text = {0};
  Report report = {0};
  Recording recording;
  text_add(&text, (const char *)bytes, size);
  bool parsed = recording_parse(&recording, "input", text.data, text.length, &report);
  REQUIRE(parsed != report_failed(&report));
  if (parsed) {
    check_round_trip(&recording);
    act_out(&recording);
  }
  recording_free(&recording);
  report_clear(&report);
  text_free(&text);
  return 0;
}
