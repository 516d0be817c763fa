/* Work that no file holds yet: what survives an object's absence, and what Save owns up to. */
#include "scene/save.h"
#include "scene/unsaved.h"
#include "stage.h"
#include "world/edit.h"

#define AIR "\"air\": {\"type\": \"wind\", \"speed\": 3}"

static void write_scene(Stage *stage, const char *objects) {
  char *text =
      text_format("{\"version\": 1, \"extends\": \"base.json\", \"scripts\": [\"main.lua\"], "
                  "\"objects\": {%s}}",
                  objects);
  stage_write(stage, "scene.json", text);
  free(text);
}

static void reload(Stage *stage, const char *objects) {
  write_scene(stage, objects);
  assert_true(session_load(&stage->session, LOAD_RELOAD));
}

static void begin(Stage *stage, const char *objects, const char *script) {
  stage_open(stage);
  stage_write(stage, "base.json",
              "{\"version\": 1, \"objects\": {\"gale\": {\"type\": \"wind\", \"speed\": 1}}}");
  stage_write(stage, "main.lua", script);
  reload(stage, objects);
}

static void act(Stage *stage, ActionKind kind, const char *object, const char *param,
                double number) {
  Report report = {0};
  session_act(&stage->session,
              &(Action){.kind = kind,
                        .object = (char *)object,
                        .param = (char *)param,
                        .value = value_number(number)},
              NULL, &report);
  session_act(&stage->session, &(Action){.kind = ACTION_COMMIT}, NULL, &report);
  assert_false(report_failed(&report));
}

static void type_line(Stage *stage, const char *line) {
  Report report = {0};
  Text answer = {0};
  session_act(
      &stage->session,
      &(Action){.kind = ACTION_LUA, .value = {.kind = VALUE_STRING, .string = (char *)line}},
      &answer, &report);
  report_clear(&report);
  text_free(&answer);
}

static void go_to(Stage *stage, int64_t tick) {
  assert_true(session_rewind(&stage->session, tick, NULL));
  while (stage->session.world->tick < tick) assert_true(session_tick(&stage->session));
}

#define EXPECT(stage, claim) CHECK(stage_run(stage, "assert(" claim ")"), "not so: %s", claim)

static void expect_unsaved(Stage *stage, const char *lines) {
  Text text = {0};
  unsaved_describe(stage->session.world, &text);
  assert_string_equal(text_string(&text), lines);
  text_free(&text);
}

/* Returns the notes, for the caller to free. */
static char *save(Stage *stage, int count) {
  Report notes = {0};
  Text text = {0};
  assert_int_equal(scene_save(stage->session.world, stage->session.scene_path, NULL, &notes),
                   count);
  text_put(&text, "");
  ARRAY_EACH (note, &notes.problems) text_printf(&text, "%s\n", note->message);
  report_clear(&notes);
  return text.data;
}

TEST(a_value_outlasts_each_kind_of_absence) {
  const struct {
    const char *object, *param, *present, *absent;
  } cases[] = {
      {"air", "speed", AIR, ""},
      {"air", "direction", AIR, "/* " AIR " */"},
      {"air", "speed", AIR, "\"breeze\": {\"type\": \"wind\", \"speed\": 3}"},
      {"gale", "speed", "", "\"gale\": null"},
      {"gale", "speed", "\"gale\": {\"speed\": 2}", ""},
      {"camera", "fov", "\"camera\": {\"fov\": 30}", ""},
      {"sky", "sun_elevation", "\"sky\": {\"sun_elevation\": 30}", ""},
      {"own", "x",
       "\"own\": {\"type\": \"controls\", \"parameters\": {\"x\": {\"default\": 1, \"max\": 9}}}",
       "\"own\": {\"type\": \"controls\", \"parameters\": {\"y\": {\"default\": 1}}}"}};
  enum { NOTHING, RESTART, REWIND, BOTH };
  for (int i = 0; i < COUNT_OF(cases); i++) {
    for (int meanwhile = NOTHING; meanwhile <= BOTH; meanwhile++) {
      Stage stage;
      char *line = text_format("  --set '%s.%s=7'\n", cases[i].object, cases[i].param),
           *claim = text_format("assert(scene.%s.%s == 7)", cases[i].object, cases[i].param);
      begin(&stage, cases[i].present, "");
      assert_true(session_tick(&stage.session));
      act(&stage, ACTION_EDIT, cases[i].object, cases[i].param, 7);
      reload(&stage, cases[i].absent);
      if (meanwhile & RESTART) assert_true(session_load(&stage.session, LOAD_RESTART));
      if (meanwhile & REWIND) go_to(&stage, 2);
      reload(&stage, cases[i].absent);
      expect_unsaved(&stage, line);
      reload(&stage, cases[i].present);
      CHECK(stage_run(&stage, claim), "case %d, with %d meanwhile", i, meanwhile);
      go_to(&stage, 0);
      CHECK(stage_run(&stage, claim), "case %d, with %d meanwhile, gone back", i, meanwhile);
      expect_unsaved(&stage, line);
      free(save(&stage, 1));
      expect_unsaved(&stage, "");
      free(line);
      free(claim);
      stage_close(&stage);
    }
  }
}

TEST(a_value_outlasts_the_absence_of_the_script_line_that_makes_its_object) {
  Stage stage;
  begin(&stage, "", "scene.air = {type = 'wind'}");
  act(&stage, ACTION_EDIT, "air", "speed", 7);
  stage_write(&stage, "main.lua", "-- scene.air = {type = 'wind'}");
  reload(&stage, "");
  stage_write(&stage, "main.lua", "scene.air = {type = 'wind'}");
  reload(&stage, "");
  EXPECT(&stage, "scene.air.speed == 7");
  stage_close(&stage);
}

TEST(the_file_wins_where_the_object_comes_back_changed) {
  Stage stage;
  begin(&stage, AIR, "");
  act(&stage, ACTION_EDIT, "air", "speed", 7);
  act(&stage, ACTION_EDIT, "air", "direction", 8);
  reload(&stage, "");
  reload(&stage, "\"air\": {\"type\": \"wind\", \"speed\": 4}");
  EXPECT(&stage, "scene.air.speed == 4 and scene.air.direction == 8");
  reload(&stage, AIR);
  expect_unsaved(&stage, "  --set 'air.direction=8'\n");
  reload(&stage, "\"air\": {\"type\": \"water\"}");
  expect_unsaved(&stage, "");
  stage_close(&stage);
}

TEST(a_value_that_now_breaks_a_rule_goes_alone) {
  Stage stage;
  begin(&stage, "\"fish\": {\"type\": \"flock\", \"count\": 1, \"max_speed\": 9}", "");
  act(&stage, ACTION_EDIT, "fish", "min_speed", 7);
  act(&stage, ACTION_EDIT, "fish", "count", 2);
  reload(&stage, "");
  reload(&stage, "\"fish\": {\"type\": \"flock\", \"count\": 1, \"max_speed\": 5}");
  expect_unsaved(&stage, "  --set 'fish.count=2'\n");
  stage_close(&stage);
}

TEST(a_waiting_value_is_named_by_save_and_can_be_forgotten) {
  Stage stage;
  begin(&stage, AIR, "");
  act(&stage, ACTION_EDIT, "air", "speed", 7);
  act(&stage, ACTION_EDIT, "gale", "speed", 8);
  reload(&stage, "");
  char *notes = save(&stage, 1);
  CHECK_HAS(notes, "air.speed = 7 is not saved");
  expect_unsaved(&stage, "  --set 'air.speed=7'\n");
  act(&stage, ACTION_RESET, "air", "speed", 0);
  expect_unsaved(&stage, "");
  reload(&stage, AIR);
  EXPECT(&stage, "scene.air.speed == 3");
  free(notes);
  stage_close(&stage);
}

TEST(save_names_each_edit_from_the_console) {
  const char *lines = "  --set 'air.speed=5'\n  \"puff\": {\"type\": \"wind\", \"speed\": 2}\n"
                      "  \"gale\": null\n";
  Stage stage;
  begin(&stage, AIR, "function on.update(dt) scene.camera.fov = 40 + player.time() end");
  type_line(&stage, "scene.air.speed = 5 scene.gale = nil scene.camera.fov = 20");
  type_line(&stage, "scene.puff = {type = 'wind'} scene.puff.speed = 2");
  assert_true(session_tick(&stage.session));
  expect_unsaved(&stage, lines);
  go_to(&stage, 2);
  reload(&stage, AIR);
  expect_unsaved(&stage, lines);
  char *notes = save(&stage, 0);
  CHECK_HAS(notes, "air.speed = 5 is not saved, because it was set in the console");
  CHECK_HAS(notes, "the console made \"puff\"");
  CHECK_HAS(notes, "the console removed \"gale\"");
  reload(&stage, "\"air\": {\"type\": \"wind\", \"speed\": 5}, \"gale\": null, "
                 "\"puff\": {\"type\": \"wind\", \"speed\": 2}");
  expect_unsaved(&stage, "");
  free(notes);
  stage_close(&stage);
}

TEST(a_line_that_leaves_the_scene_as_it_was_is_no_edit) {
  Stage stage;
  begin(&stage, AIR ", \"fish\": {\"type\": \"flock\", \"count\": 1}", "");
  assert_true(stage_run(&stage, "scene.air.direction = 9 scene.gale = nil"));
  type_line(&stage, "scene.air.direction");
  type_line(&stage, "scene.air.speed = -1");
  type_line(&stage, "scene.fish.min_speed = 9 scene.fish.max_speed = 1");
  type_line(&stage, "scene.air.speed = 5 scene.puff = {type = 'wind'}");
  type_line(&stage, "scene.air.speed = 3 scene.puff = nil");
  expect_unsaved(&stage, "");
  stage_close(&stage);
}

TEST(the_panel_can_save_what_the_console_began) {
  Stage stage;
  begin(&stage, AIR, "");
  type_line(&stage, "scene.air.speed = 5");
  act(&stage, ACTION_EDIT, "air", "speed", 5);
  char *notes = save(&stage, 1);
  assert_string_equal(notes, "");
  expect_unsaved(&stage, "");
  free(notes);
  stage_close(&stage);
}

RUN_TESTS(CASE(a_value_outlasts_each_kind_of_absence),
          CASE(a_value_outlasts_the_absence_of_the_script_line_that_makes_its_object),
          CASE(the_file_wins_where_the_object_comes_back_changed),
          CASE(a_value_that_now_breaks_a_rule_goes_alone),
          CASE(a_waiting_value_is_named_by_save_and_can_be_forgotten),
          CASE(save_names_each_edit_from_the_console),
          CASE(a_line_that_leaves_the_scene_as_it_was_is_no_edit),
          CASE(the_panel_can_save_what_the_console_began))
